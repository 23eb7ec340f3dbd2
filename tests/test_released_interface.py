"""A program written against a release keeps working. tests/interface.py makes the files that pin each release."""

import json

import pytest

from tests import interface
from tests.helpers import DATA

RELEASES = sorted(DATA.glob("interface-*.json"))
assert RELEASES, "with no release pinned, these tests would only be skipped"
BY_POSITION = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD", "VAR_POSITIONAL")


@pytest.fixture(params=RELEASES, ids=lambda path: path.stem)
def released(request):
    parts = {}
    for part, key, value in json.loads(request.param.read_text(encoding="utf-8")):
        parts.setdefault(part, {})[key] = value
    return parts


def still_takes(old, new):
    """Whether every call that fitted the old arguments means the same with the new ones."""
    old_places, new_places = ([name for name, kind, _ in own if kind in BY_POSITION] for own in (old, new))
    added = [argument for argument in new if argument not in old]
    return (
        all(argument in new for argument in old)
        and new_places[: len(old_places)] == old_places
        and all(default is not None or kind.startswith("VAR_") for _, kind, default in added)
    )


@pytest.mark.parametrize(
    ("new", "fits"),
    [
        (lambda deck, count=1, zone=None: 0, True),
        (lambda deck, zone=None, count=1: 0, False),
        (lambda cards, count=1: 0, False),
        (lambda deck, count=2: 0, False),
        (lambda deck, count=1, *, zone: 0, False),
    ],
)
def test_the_comparison_of_arguments_sees_each_kind_of_break(new, fits):
    assert still_takes(interface.arguments(lambda deck, count=1: 0), interface.arguments(new)) == fits


def test_names_and_their_arguments(released, tmp_path):
    today = interface.names(tmp_path)
    assert sorted(released["names"].keys() - today.keys()) == []
    assert [name for name, old in released["names"].items() if old and not still_takes(old, today[name] or [])] == []


def loosened(flag):
    """A flag as it was, and as it may become: no longer needed, or with one value taken several times."""
    if flag is None:
        return [None]
    takes, needed, *rest = flag
    return [flag, [takes, False, *rest], ["several" if takes == "one" else takes, needed, *rest]]


def test_commands_and_flags(released):
    today = interface.flags()
    assert [flag for flag, old in released["flags"].items() if today.get(flag, "gone") not in loosened(old)] == []
    newly_needed = [flag for flag, own in today.items() if own and own[1] and flag not in released["flags"]]
    assert [flag for flag in newly_needed if flag.rpartition(" ")[0] in released["flags"]] == []


def assert_same_outputs(old, today):
    for command, (status, fields) in old.items():
        assert (today[command][0], sorted(set(fields) - set(today[command][1]))) == (status, []), command


def test_exit_statuses_and_json_fields(released, tmp_path):
    assert_same_outputs(released["typed"], interface.typed_outputs(tmp_path))


@pytest.mark.slow
def test_exit_statuses_and_json_fields_of_photos(released, tmp_path):
    assert_same_outputs(released["photos"], interface.photo_outputs(tmp_path))


def test_the_addresses_of_the_app(released):
    assert released["addresses"].keys() <= set(interface.addresses())
