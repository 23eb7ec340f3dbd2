"""The form for house rules, and the format file that it stands for."""

import re
from datetime import date
from typing import Any

import tomli_w

from checker import Checker, RuleId, UsageError, formats
from checker.ui.browser.forms import Field, Values
from checker.ui.checkers import checker_for
from checker.ui.house_files import HouseRules
from checker.ui.parts.format_choice import choice_of_format

_LIMIT = re.compile(r"(?P<most>\d{1,3})\s*[x×]?\s+(?P<card>.+)")
_KEY_AT_FAULT = re.compile(r"rules\.(?P<key>[\w-]+\.\w+)\S*(?: [^:\n]+)?: ")
_BY_NAME, _ANY_WORDING = "by name", "Old Trainer and Energy cards count in any print, however it is worded"
_OF_CLASS = "most of "
# The fields that a message about a key of the file should name.
_LABELS = {
    "allowed.sets": "Only these sets",
    "allowed.newest": "Cards and bans as on this day",
    "allowed.cards": "Only these cards",
    "allowed.also": "These cards too",
    "banned.cards": "Banned cards",
    "banned.classes": "Banned classes",
    "card-limit.cards": "Limited cards",
    "card-limit.total": "Limited classes",
    "deck-size.exactly": "Cards in a deck",
    "copy-limit.max": "Copies of a card",
}


def base_field() -> Field:
    return choice_of_format("base", "Based on", formats())


def fields(entered: dict[str, Any]) -> list[Field]:
    """The fields for the format and the classes that have been `entered`. Only those that its game can use."""
    base = base_field()
    checker = checker_for(base.read(entered.get("base")), date.today())
    classes, catalogue = _classes(checker), checker.catalogue
    limited = _field("card-limit.total", "several", value=[], options=classes, live=True)
    rules = {rule.id: rule for rule in checker.format.rules}
    has_one_size = bool(getattr(rules.get(RuleId.DECK_SIZE), "exactly", None))
    offered = [
        (True, Field("name", "Name", placeholder="Friday league", narrow=True)),
        (True, base),
        (catalogue.sets, _field("allowed.sets", placeholder=_example_of_sets(checker))),
        (hasattr(rules.get(RuleId.NOT_IN_FORMAT), "reprints"), Field(_BY_NAME, _ANY_WORDING, "check")),
        (catalogue.newest_set, _field("allowed.newest", "date")),
        (True, _field("allowed.cards", "lines", placeholder="One a line. With sets above, both are allowed.")),
        (True, _field("allowed.also", "lines", placeholder="One a line. No set, date or ban shuts them out.")),
        (True, _field("banned.cards", "lines", placeholder="One a line: a name, or a name, set and number.")),
        (classes, _field("banned.classes", "several", value=[], options=classes)),
        (True, _field("card-limit.cards", "lines", placeholder="One a line: the most copies, then the name.")),
        (classes, limited),
        *(
            (True, Field(f"{_OF_CLASS}{name}", f"{classes[name]}: at most", "number"))
            for name in limited.read(entered.get(limited.name))
        ),
        (has_one_size, _field("deck-size.exactly", "number", placeholder="As usual", narrow=True)),
        (RuleId.COPY_LIMIT in rules, _field("copy-limit.max", "number", placeholder="As usual", narrow=True)),
    ]
    return [field for is_of_use, field in offered if is_of_use]


def house_rules(values: Values) -> HouseRules:
    """The file for what the form holds. It has been loaded, so a mistake raises `UsageError`, which names its field."""
    if not values["name"]:
        raise UsageError("Give the house rules a name.")
    tables: dict[str, dict[str, Any]] = {}
    for key, value in _settings(values).items():
        rule, name = key.split(".")
        tables.setdefault(rule, {})[name] = value
    content = {"name": values["name"], "extends": values["base"], "rules": tables}
    rules = HouseRules(values["name"], tomli_w.dumps(content), dict(values))
    try:
        checker_for(rules.source, date.today())
    except UsageError as error:
        problems = str(error).removeprefix(f"{rules.file_name}: ")
        raise UsageError(_KEY_AT_FAULT.sub(lambda at: f"{_LABELS.get(at['key'], at['key'])}: ", problems)) from error
    return rules


def _field(key: str, kind: Any = "text", **more: Any) -> Field:
    return Field(key, _LABELS[key], kind, **more)


def _classes(checker: Checker) -> dict[str, str]:
    """What to call each class that is worth a house rule."""
    named = {key: own.name for key, own in checker.format.game.classes.items()}
    return named or {name: name for name in sorted({name for card in checker.catalogue for name in card.classes})}


def _example_of_sets(checker: Checker) -> str:
    dated = sorted(
        (own.released, own.name) for own in checker.catalogue.sets.values() if own.released and not own.promo
    )
    names = [name for _, name in dated]
    return f"{names[0]} to {names[2]}, {names[4]}" if names[4:] else "Codes or names, with commas"


def _settings(values: Values) -> dict[str, Any]:
    """The value for each key of the file whose field is filled."""
    sets = [name.strip() for name in re.split("[,;]", values.get("allowed.sets", "")) if name.strip()]
    settings = {
        "allowed.sets": sets,
        "not-in-format.reprints": {"same_by_name_from": date.min} if values.get(_BY_NAME) else None,
        "allowed.newest": _day(values.get("allowed.newest")),
        **{key: _cards(values[key]) for key in ("allowed.cards", "allowed.also", "banned.cards")},
        "banned.classes": values.get("banned.classes"),
        "card-limit.cards": _limits(values["card-limit.cards"]),
        "card-limit.total": {name: _most(values, name) for name in values.get("card-limit.total", ())},
        **{key: _above_zero(values, key) for key in ("deck-size.exactly", "copy-limit.max") if key in values},
    }
    return {key: value for key, value in settings.items() if value}


def _lines(text: str) -> list[str]:
    return list(dict.fromkeys(" ".join(line.split()) for line in text.splitlines() if line.strip()))


def _cards(text: str) -> list[str]:
    """A cube is pasted from a deck list, with its counts."""
    return list(dict.fromkeys(re.sub(r"^\d{1,2}[x×]? ", "", line) for line in _lines(text)))


def _day(text: str | None) -> date | None:
    try:
        return date.fromisoformat(text) if text else None
    except ValueError as error:
        raise UsageError(f"{_LABELS['allowed.newest']}: “{text}” is not a date.") from error


def _limits(text: str) -> dict[str, int]:
    label, limits = _LABELS["card-limit.cards"], {}
    for line in _lines(text):
        if not (found := _LIMIT.fullmatch(line)):
            raise UsageError(f"{label}: begin “{line}” with the most copies that a deck may have.")
        if found["card"] in limits:
            raise UsageError(f"{label}: {found['card']} has two limits.")
        limits[found["card"]] = int(found["most"])
    return limits


def _most(values: Values, name: str) -> int:
    most = values.number(f"{_OF_CLASS}{name}") if f"{_OF_CLASS}{name}" in values else None
    if most is None:
        raise UsageError(f"{_LABELS['card-limit.total']}: give a number for each class that you chose.")
    return most


def _above_zero(values: Values, key: str) -> int | None:
    if values.number(key) == 0:
        raise UsageError(f"{_LABELS[key]}: give 1 or more, or leave it empty.")
    return values.number(key)
