"""Read formats from TOML files: ours by id, an organiser's by path."""

import os
import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import card_db
from card_db import Catalogue, CatalogueError, storage, textfiles
from card_db.card_lists import read_card_lists
from checker import settings
from checker.errors import UsageError
from checker.game import Game
from checker.intake import limits
from checker.model import Severity
from checker.rules import RULES, Format
from checker.rules.format import Penalty
from checker.settings import SettingError

BUILT_IN = Path(__file__).parent / "rules" / "formats"
_KEYS = ("name", "extends", "game", "rules", "penalties")
_SIZE_KEYS = {"exactly", "min", "max", "one_of"}
Table = dict[str, Any]


@cache
def formats() -> dict[str, str]:
    """The built-in formats' ids and names."""
    paths = sorted(path for path in BUILT_IN.glob("*.toml") if not path.name.startswith("_"))
    return {path.stem: _read(path)["name"] for path in paths}


def load_format(name: str | os.PathLike[str]) -> tuple[Format, Catalogue]:
    """The format, and the catalogue that it is checked against."""
    path = _locate(os.fspath(name), Path())
    if path is None:
        raise UsageError(
            f"There is no format {os.fspath(name)!r}. Give a TOML file, or one of: {', '.join(formats())}."
        )
    try:
        built = _build(path.stem, _with_parents(path, ()))
        game = built.game
        catalogue = _own_cards(game) if game.cards else card_db.load(game.id)
        for rule in built.rules:
            for key, problem in rule.mistakes(game, catalogue):
                raise SettingError(f"rules.{rule.id}.{key}", problem)
    except SettingError as error:
        raise UsageError(f"{path}: {error}") from error
    except CatalogueError as error:
        raise UsageError(str(error)) from error
    return built, catalogue


def _own_cards(game: Game) -> Catalogue:
    if game.id == "pokemon":
        raise SettingError("game.cards", "a card list lacks the marks and dates that Pokémon rules need")
    try:
        return read_card_lists(game.id, [Path(game.cards)])
    except CatalogueError as error:
        raise SettingError("game.cards", str(error)) from error


def _locate(name: str, folder: Path) -> Path | None:
    # pokemon-limited-sealed is another name for pokemon-sealed.
    for path in (BUILT_IN / f"{name.lower().replace('-limited-', '-')}.toml", folder / name):
        if os.path.isfile(path):  # noqa: PTH113 - unlike Path.is_file, it never raises
            return path
    return None


def _read(path: Path) -> Table:
    try:
        if path.stat().st_size > limits.TEXT_BYTES:
            raise UsageError(f"{path} is over the limit of 1 MB for a format file.")
        return tomllib.loads(textfiles.decode(path.read_bytes()))
    except (tomllib.TOMLDecodeError, CatalogueError, RecursionError) as error:
        raise UsageError(f"{path} is not valid TOML: {error}") from error
    except OSError as error:
        raise UsageError(f"Could not read {path}: {error.strerror}.") from error


def _with_parents(path: Path, children: tuple[Path, ...]) -> Table:
    own = _read(path)
    for key in own:
        if key not in _KEYS:
            raise settings.unknown_key(key, _KEYS)
    game = settings.table(own.get("game", {}), "game")
    if "cards" in game:
        game["cards"] = str(path.parent / settings.build(str, game["cards"], "game.cards"))
    own.setdefault("name", path.stem)
    if "extends" not in own:
        return own
    parent = _locate(settings.build(str, own["extends"], "extends"), path.parent)
    if parent is None:
        raise SettingError("extends", f"there is no format {own['extends']!r}; there are {', '.join(formats())}")
    if parent.resolve() in children:
        raise SettingError("extends", "the files extend one another in a circle")
    return _merged(_with_parents(parent, (*children, path.resolve())), own, "")


def _merged(parent: Table, child: Table, key: str) -> Table:
    """Tables merge and values replace. Bans add up, so that a house ban does not lift the official ones."""
    if key.startswith(".rules.deck-size") and child.keys() & _SIZE_KEYS:
        parent = {name: value for name, value in parent.items() if name not in _SIZE_KEYS}
    merged = parent | child
    for name in parent.keys() & child.keys():
        if isinstance(parent[name], dict) and isinstance(child[name], dict):
            merged[name] = _merged(parent[name], child[name], f"{key}.{name}")
        elif f"{key}.{name}" == ".rules.banned.cards" and isinstance(child[name], list):
            merged[name] = [*child[name], *parent[name]]
    return merged


def _build(format_id: str, content: Table) -> Format:
    if "game" not in content:
        raise SettingError("game", 'is missing; add a [game] table, or a line such as extends = "veefriends"')
    game: Game = settings.build(Game, content["game"], "game")
    if not storage.GAME_ID.fullmatch(game.id):
        raise SettingError("game.id", "use lower-case letters, digits and hyphens")
    if game.default_rarity and game.default_rarity not in game.rarities:
        raise SettingError("game.default_rarity", "is not in game.rarities")
    tables: Table = {"legible": {}, "deck-mismatch": {}, "marked-cards": {}} | settings.table(
        content.get("rules", {}), "rules"
    )
    rules = {}
    for name, value in tables.items():
        if name not in RULES:
            raise settings.unknown_key(f"rules.{name}", RULES)
        keys = dict(settings.table(value, f"rules.{name}"))
        if settings.build(bool, keys.pop("enabled", True), f"rules.{name}.enabled"):
            rules[name] = settings.build(RULES[name], keys, f"rules.{name}")
        elif name in ("legible", "deck-mismatch"):
            raise SettingError(f"rules.{name}.enabled", "this rule cannot be turned off")
    return Format(
        format_id,
        settings.build(str, content["name"], "name"),
        replace(game, name=game.name or game.id),
        tuple(rules[name] for name in RULES if name in rules),
        settings.build(dict[Severity, Penalty], content.get("penalties", {}), "penalties"),
    )
