"""What a roster or a form says of a player that no report shows."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Contact:
    """A player's e-mail addresses, and their surname if it has a column of its own."""

    addresses: tuple[str, ...] = ()
    surname: str = ""

    def over(self, other: "Contact") -> "Contact":
        """These details, with the gaps filled from the other's."""
        return Contact(self.addresses or other.addresses, self.surname or other.surname)
