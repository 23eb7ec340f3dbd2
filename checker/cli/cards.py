"""`deckcheck cards`, `backs` and `checklist`."""

import io
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from checker import Checker, InputError, Picture, UsageError, expand_folders, formats, support_for
from checker.cli.files import write_file
from checker.cli.options import Format
from checker.output import backs_to_dict, plural, scan_to_dict

if TYPE_CHECKING:
    from checker.vision.drawing import Outline

Photos = Annotated[list[str], typer.Argument(metavar="PHOTO...", help="The photos or scans, or folders of them.")]
Json = Annotated[bool, typer.Option("--json", help="Print one line of JSON for each photo.")]
OutlineFolder = Annotated[
    Path | None,
    typer.Option(metavar="FOLDER", help="Also write each photo to this folder, with what was found outlined."),
]
_Outcome = tuple[dict[str, Any], list[str], bool]  # of one photo: JSON fields, lines of text, and whether to review it


def cards(
    photos: Photos,
    game: Annotated[str, typer.Option(help="The cards' game: pokemon, veefriends, eve, or the TOML file of another.")],
    as_json: Json = False,
    outline: OutlineFolder = None,
) -> None:
    """Name every card in photos of cards.

    It exits with 3 if any card is unsure, and with 2 if a photo shows none.
    """
    support = support_for(game)
    checker = Checker(support.widest_format or support.main_format or game)

    def read(photo: str) -> _Outcome:
        from checker.vision.drawing import card_marks

        scan = checker.scan(photo)
        lines = [
            f"{len(places):3} {scanned.card.label or '?'}{'' if scanned.card.sure else '  (unsure)'}"
            for scanned, places in scan.grouped()
        ]
        lines += [f"    slab label: {label.grader or 'service not read'}" for label in scan.labels]
        _outline(outline, photo, scan.pictures, partial(card_marks, scan))
        unsure = not all(scanned.card.sure for scanned in scan.cards)
        return scan_to_dict(scan), [plural(len(scan.cards), "card"), *lines], unsure

    _run(photos, read, as_json)


def backs(photos: Photos, as_json: Json = False, outline: OutlineFolder = None) -> None:
    """Count the backs in photos of a deck laid out face down, and point to odd ones.

    It exits with 3 if a back is odd, and with 2 if a photo shows none.
    """
    checker = Checker(next(iter(formats())))  # any will do, since backs are compared only with each other

    def read(photo: str) -> _Outcome:
        from checker.vision.drawing import back_marks

        scanned = checker.scan_backs(photo)
        lines = [f"    back {number} differs in: {back.reason}" for number, back in enumerate(scanned, 1) if back.odd]
        if sum(back.art_to_edge for back in scanned) > len(scanned) / 2:
            lines.append("    the art seems to reach the edges")
        _outline(outline, photo, checker.pictures(photo), partial(back_marks, scanned))
        return backs_to_dict(scanned), [plural(len(scanned), "back"), *lines], bool(lines)

    _run(photos, read, as_json)


def checklist(
    format: Format,
    protectors: Annotated[
        str | None, typer.Option(help="What the cards are kept in. By default it is sleeves.")
    ] = None,
) -> None:
    """Show what a judge has to check by hand in a deck.

    Give the answers to `check` as --answer ID=yes or --answer ID=no.
    """
    for key, question in Checker(format, protectors=protectors).checklist.items():
        print(f"{key:<16}{question.question} ({question.section})")


def _run(photos: list[str], read: Callable[[str], _Outcome], as_json: bool) -> None:
    statuses = []
    for photo in map(str, expand_folders(photos)):
        try:
            fields, lines, to_review = read(photo)
            statuses.append(3 if to_review else 0)
        except InputError as error:
            fields, lines = {"verdict": "error", "message": str(error)}, [str(error)]
            statuses.append(2)
        print(json.dumps({"source": photo} | fields) if as_json else f"{photo}: " + "\n".join(lines), flush=True)
    raise typer.Exit(2 if 2 in statuses else max(statuses))


def _outline(
    folder: Path | None, photo: str, pictures: tuple[Picture, ...], marks: "Callable[[int], list[Outline]]"
) -> None:
    """Save each picture in `folder`, if one is given, with the `marks` for its index drawn on it."""
    from checker.vision.drawing import ShownPicture

    if not folder:
        return
    for index, picture in enumerate(pictures):
        path = folder / f"{Path(photo).name}{f'-{picture.page}' if picture.page else ''}-outlined.jpg"
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UsageError(f"Could not write {path}: {error.strerror}.") from error
        ShownPicture(picture).outlined(marks(index), below=True).save(buffer := io.BytesIO(), "JPEG")
        write_file(path, buffer.getvalue())
