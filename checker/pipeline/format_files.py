"""Find and read the files of a format: ours by its id, an organiser's by path or as uploads."""

import difflib
import os
import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path, PureWindowsPath

import card_db
from card_db import Catalogue, CatalogueError, textfiles
from card_db.card_lists import content_of, from_contents
from checker.errors import UsageError
from checker.games import FORMAT_FILES
from checker.intake import limits, toml_tables
from checker.intake.documents import Document
from checker.intake.toml_tables import SettingError
from checker.model import Game
from checker.pipeline.format_names import with_matched_names
from checker.pipeline.format_tables import Table, built_from, tidied
from checker.pipeline.house_rules import fitted_together
from checker.rules import Format


@dataclass(frozen=True)
class OwnFormat:
    """An organiser's format file in memory, then the files that it names. Nothing on disk is looked for."""

    files: tuple[Document, ...]
    in_use: bool = False  # an event's copy, which nobody can edit, so a name that matches nothing is only noted

    @classmethod
    def from_uploads(cls, files: Sequence[Document]) -> "OwnFormat":
        """The format among uploaded `files`: the TOML file that no other extends."""
        tomls = [file for file in files if file.name.lower().endswith(".toml")]
        parents = {_base_name(str(_table(file).get("extends"))) for file in tomls}
        if not tomls:
            raise UsageError("A format file's name ends in .toml.")
        main = min(tomls, key=lambda file: _base_name(file.name) in parents)
        return cls((main, *(file for file in files if file is not main)))

    @classmethod
    def from_path(cls, path: Path) -> "OwnFormat":
        """The format file at `path`, with the files that it extends and its card list."""
        files: list[Document] = []
        visited: list[Path] = []
        while os.path.isfile(path) and path.resolve() not in visited:  # noqa: PTH113 - unlike Path.is_file, it never raises
            visited.append(path.resolve())
            files.append(_file(path))
            table = _table(files[-1])
            cards = table["game"].get("cards") if isinstance(table.get("game"), dict) else None
            if isinstance(cards, str) and os.path.isfile(path.parent / cards):  # noqa: PTH113
                files.append(Document(cards, content_of(path.parent / cards)))
            if not isinstance(table.get("extends"), str) or _built_in(table["extends"]):
                break
            path = path.parent / table["extends"]
        return cls(tuple(files))


FormatSource = str | os.PathLike[str] | OwnFormat


@cache
def formats() -> dict[str, str]:
    """The built-in formats' ids and names."""
    return {name: _table(_file(path))["name"] for name, path in FORMAT_FILES.items() if not name.startswith("_")}


def detached(source: FormatSource) -> str | OwnFormat:
    """A built-in format's id, or an organiser's format with all its files read, so that it needs the disk no more."""
    if isinstance(source, OwnFormat):
        return source
    if path := _built_in(os.fspath(source)):
        return path.stem
    try:
        own = OwnFormat.from_path(Path(source))
    except CatalogueError as error:
        raise UsageError(str(error)) from error
    if not own.files:
        near = difflib.get_close_matches(name := os.fspath(source), formats(), 1, 0.8)
        advice = f"Did you mean {near[0]}?" if near else f"Give a TOML file, or one of: {', '.join(formats())}."
        raise UsageError(f"There is no format {name!r}. {advice}")
    return own


def load_format(source: str | OwnFormat) -> tuple[Format, Catalogue]:
    """The format, and the catalogue that it is checked against."""
    main, *others = source.files if isinstance(source, OwnFormat) else [_file(FORMAT_FILES[source])]
    try:
        tables = _lineage(main, others)
        built = built_from(_stem(main), tables)
        game = built.game
        catalogue = _own_cards(game, others) if game.cards else card_db.load(game.id)
        inherited = _inherited(tables) if isinstance(source, OwnFormat) else None
        if isinstance(source, OwnFormat):
            built = with_matched_names(built, inherited, catalogue)
            built = _without_known_gaps(built, catalogue) if built.unmatched else built
            if built.unmatched and not source.in_use:
                raise SettingError("\n".join(built.unmatched))
        if game.copies_by == "number" and not any(card.number for card in catalogue):
            raise SettingError("game.copies_by: the game needs a card list with a Number column")
        for rule in built.rules:
            for key, problem in rule.mistakes(game, catalogue):
                raise SettingError(f"rules.{rule.id}.{key}: {problem}")
        built = fitted_together(built, inherited, catalogue)
    except SettingError as error:
        raise UsageError(f"{main.name}: {error}") from error
    except CatalogueError as error:
        raise UsageError(str(error)) from error
    return built, catalogue


def _own_cards(game: Game, files: Sequence[Document]) -> Catalogue:
    file = _named(game.cards, files)
    if file is None:
        raise SettingError(f"game.cards: there is no file {game.cards} beside the format file")
    try:
        return from_contents(game.id, [(Path(file.name), file.data)])
    except CatalogueError as error:
        raise SettingError(f"game.cards: {error}") from error


def _built_in(name: str) -> Path | None:
    # pokemon-limited-sealed is another name for pokemon-sealed.
    return FORMAT_FILES.get(name.lower().replace("-limited-", "-"))


def _base_name(name: str) -> str:
    return PureWindowsPath(name).name.lower()  # it takes either kind of slash


def _stem(file: Document) -> str:
    return PureWindowsPath(file.name).stem


def _named(name: str, files: Sequence[Document]) -> Document | None:
    return next((file for file in files if _base_name(file.name) == _base_name(name)), None)


def _file(path: Path) -> Document:
    try:
        with path.open("rb") as file:
            return Document(str(path), file.read(limits.TEXT_BYTES + 1))
    except OSError as error:
        raise UsageError(f"Could not read {path}: {error.strerror}.") from error


def _table(file: Document) -> Table:
    if len(file.data) > limits.TEXT_BYTES:
        raise UsageError(f"{file.name} is over the limit of 1 MB for a format file.")
    try:
        return tomllib.loads(textfiles.decode(file.data))
    except (ValueError, CatalogueError, RecursionError) as error:
        raise UsageError(f"{file.name} is not valid TOML: {error}{_pasted_sign(error, file)}") from error


def _pasted_sign(error: Exception, file: Document) -> str:
    """Advice, if the error points at a sign that looks right on the screen."""
    if not (place := re.search(r"at line (\d+), column (\d+)", str(error))):
        return ""
    sign = textfiles.decode(file.data).split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1]
    if sign and sign in "“”„‘’":
        return '. That is a curly quotation mark. Type a straight one: "'
    return ". That is a no-break space. Type a plain one." if sign == "\N{NO-BREAK SPACE}" else ""


def _lineage(file: Document, others: Sequence[Document]) -> list[Table]:
    """The tables of the files that this one extends, the furthest first, and then its own."""
    own = tidied({"name": _stem(file)} | _table(file))
    if "extends" not in own:
        return [own]
    name = toml_tables.build(str, own["extends"], "extends")
    parent = _file(path) if (path := _built_in(name)) else _named(name, others)
    if parent is None:
        problem = f"{name!r} is missing, or leads back to this file. The built-in formats are {', '.join(formats())}"
        raise SettingError(f"extends: {problem}")
    return [*_lineage(parent, [other for other in others if other is not parent]), own]


def _inherited(lineage: Sequence[Table]) -> Format | None:
    """The built-in format that an organiser's files extend, if any."""
    paths = [path for table in lineage if (path := _built_in(table.get("extends", "")))]
    return _built_in_format(paths[-1]) if paths else None


def _built_in_format(path: Path) -> Format:
    return built_from(path.stem, _lineage(_file(path), ()))


def _without_known_gaps(own: Format, catalogue: Catalogue) -> Format:
    """The format, forgiven what it copied from a built-in one: those name sets that an old catalogue lacks."""
    ours = [built for name in formats() if (built := _built_in_format(FORMAT_FILES[name])).game == own.game]
    gaps = {problem for built in ours for problem in with_matched_names(built, None, catalogue).unmatched}
    return replace(own, unmatched=tuple(problem for problem in own.unmatched if problem not in gaps))
