"""Make a `Format` of the TOML tables of a file, and of those that it extends."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import reduce
from typing import Any

from card_db import storage
from card_db.names import name_key
from checker.intake import toml_tables
from checker.intake.toml_tables import SettingError
from checker.model import Game, RuleId, Severity
from checker.rules import RULES, Format, Rule
from checker.rules.format import Penalty

TOP_KEYS = ("name", "extends", "game", "rules", "penalties", "renumbered")
_SIZE_KEYS = {"exactly", "min", "max", "one_of"}
_CASE_MAY_MATTER = (".rules.banned.classes", ".rules.card-limit.")  # ex and EX are two classes
_ADDING_UP = (".rules.banned.cards", ".rules.allowed.also")
_ALWAYS_ON = (RuleId.LEGIBLE, RuleId.DECK_MISMATCH)
_ON_BY_DEFAULT = (*_ALWAYS_ON, RuleId.MARKED_CARDS)
Table = dict[str, Any]


def tidied(table: Table) -> Table:
    """One file's table, ready to be merged. An unknown key at its top raises `SettingError`."""
    for key in table:
        if key not in TOP_KEYS:
            raise SettingError(toml_tables.unknown_key(key, TOP_KEYS))
    # A plain list of classes becomes a table with no reasons, so that it adds to the inherited ones.
    banned = table["rules"].get("banned") if isinstance(table.get("rules"), dict) else None
    if isinstance(banned, dict) and not isinstance(banned.get("classes", {}), dict):
        names = toml_tables.build(tuple[str, ...], banned["classes"], "rules.banned.classes")
        banned["classes"] = dict.fromkeys(names, "")
    return table


def built_from(format_id: str, lineage: Sequence[Table]) -> Format:
    """The format of these files' tables, each of which extends the one before it."""
    content = reduce(lambda parent, child: _merged(parent, child, ""), lineage)
    if "game" not in content:
        raise SettingError('game: is missing; add a [game] table, or a line such as extends = "veefriends"')
    game: Game = toml_tables.build(Game, content["game"], "game")
    if not storage.GAME_ID.fullmatch(game.id):
        raise SettingError("game.id: use lower-case letters, digits and hyphens")
    if game.default_rarity:
        if not (rarity := game.rarity_of_spelling.get(name_key(game.default_rarity))):
            raise SettingError(f"game.default_rarity: is not in game.rarities ({', '.join(game.rarities) or 'empty'})")
        game = replace(game, default_rarity=rarity)
    for key, zone in game.zones.items():
        if zone.after_blank_line and not (key == game.spare_zone and game.main_zone):
            raise SettingError(f"game.zones.{key}.after_blank_line: needs spare = true, and a zone with main = true")
    name = toml_tables.build(str, content["name"], "name")
    tables = toml_tables.build(dict, content.get("rules", {}), "rules")
    if RuleId.MATCH_LEADER in tables:  # a leader is one by its type, wherever it is written
        tables = {RuleId.CARD_TYPE: {}} | tables
        if "headings_decide" not in content["game"] and game.cards and not game.spare_zone:
            game = replace(game, headings_decide=not any(zone.kinds for zone in game.zones.values()))
    rules = _rules(tables)
    penalties = toml_tables.build(dict[Severity, Penalty], content.get("penalties", {}), "penalties")
    renumbered = toml_tables.build(dict[date, dict[str, dict[str, str]]], content.get("renumbered", {}), "renumbered")
    game = replace(game, name=game.name or game.id)
    return Format(format_id, name, game, rules, penalties, renumbered=renumbered)


def _merged(parent: Table, child: Table, key: str) -> Table:
    """The `child` over its `parent`. Tables merge and values replace, but a house ban adds to the official ones."""
    if key.startswith(".rules.") and not key.startswith(_CASE_MAY_MATTER):
        # Whatever its case and spacing, a zone, class or set that the parent has is that one, and no second.
        spelt = {name_key(name): name for name in parent}
        child = {spelt.get(name_key(name), name): value for name, value in child.items()}
    if key.startswith(".rules.deck-size") and child.keys() & _SIZE_KEYS:
        parent = {name: value for name, value in parent.items() if name not in _SIZE_KEYS}
    merged = parent | child
    for name in parent.keys() & child.keys():
        if isinstance(parent[name], dict) and isinstance(child[name], dict):
            merged[name] = _merged(parent[name], child[name], f"{key}.{name}")
        elif f"{key}.{name}" in _ADDING_UP and isinstance(child[name], list) and isinstance(parent[name], list):
            merged[name] = [*child[name], *parent[name]]
    return merged


def _rules(tables: Table) -> tuple[Rule, ...]:
    rules = {}
    for name in dict.fromkeys([*_ON_BY_DEFAULT, *tables]):
        if name not in RULES:
            raise SettingError(f"rules.{toml_tables.unknown_key(name, RULES)}")
        keys = dict(toml_tables.build(dict, tables.get(name, {}), f"rules.{name}"))
        if toml_tables.build(bool, keys.pop("enabled", True), f"rules.{name}.enabled"):
            rules[name] = toml_tables.build(RULES[name], keys, f"rules.{name}")
        elif name in _ALWAYS_ON:
            raise SettingError(f"rules.{name}.enabled: this rule cannot be turned off")
    return tuple(rules[name] for name in dict.fromkeys([*RuleId, *rules]) if name in rules)
