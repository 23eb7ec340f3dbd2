"""The fields that say what the cards are kept in."""

from checker import UsageError
from checker.rules import GRADERS, PROTECTOR_KINDS, parse_protectors
from checker.ui.browser.forms import Field, Values

_MIX = "mix"
_COMMON_GRADERS = GRADERS[:6]


def fields(declared: str = "", live: bool = True) -> list[Field]:
    """The fields, starting from a declaration as `Checker` takes it."""
    parts = parse_protectors(declared)
    is_plain = len(parts) == 1 and parts[0].count is None
    kinds = {kind: label[0].upper() + label[1:] for kind, label in PROTECTOR_KINDS.items()}
    counts = {f"{part.kind}:{part.grader}" if part.grader else part.kind: part.count for part in parts}
    graders = dict.fromkeys([*_COMMON_GRADERS, *(part.grader for part in parts if part.grader)])
    counted = kinds | {"slabs": "Slabs, service not known"}
    counted |= {f"slabs:{grader}": f"{grader} slabs" for grader in graders}
    kinds = {"": "Not declared"} | kinds | {_MIX: "A mix"}
    services = {"": "Not known, or not listed"} | {grader: grader for grader in GRADERS}
    kind, grader = (parts[0].kind, parts[0].grader or "") if is_plain else (_MIX if parts else "", "")
    return [
        Field("protectors", "What the cards are in", "select", kind, kinds, live=live),
        Field("grader", "Grading service", "select", grader, services, live=live, when=("protectors", ["slabs"])),
        *(
            Field(f"in {key}", label, "number", counts.get(key), live=live, narrow=True, when=("protectors", [_MIX]))
            for key, label in counted.items()
        ),
    ]


def declared(values: Values) -> str:
    """What the `fields` hold, as `Checker` takes it. Raises `UsageError` while a mix has no counts."""
    kind: str = values["protectors"]
    if kind != _MIX:
        return f"slabs:{values['grader']}" if values["grader"] else kind
    counts = {name.removeprefix("in "): values.number(name) for name in values if name.startswith("in ")}
    if not any(counts.values()):
        raise UsageError("Say how many cards are in each kind of protector.")
    return ",".join(f"{key}={count}" for key, count in counts.items() if count)
