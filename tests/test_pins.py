"""The pins against pyproject.toml on every platform, and the script that resolves them. No test asks an index."""

import tomllib

import pytest
from packaging.requirements import Requirement

from launcher.support import PYTHONS, dotted
from scripts import check_pins
from scripts.check_pins import PIN_FILES, TARGETS, Unresolved, applying, check_cell
from tests.helpers import ROOT

SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
BY_NAME = {target.name: target for target in TARGETS}


def pins(file, target, python):
    pairs = [pin.split("==") for pin in applying((ROOT / file).read_text("utf-8").splitlines(), target, python)]
    assert len(dict(pairs)) == len(pairs), "A package is pinned twice."
    return dict(pairs)


def unmet(requirements, pinned, target, python):
    wanted = map(Requirement, applying(requirements, target, python))
    return [str(each) for each in wanted if each.name not in pinned or pinned[each.name] not in each.specifier]


@pytest.mark.parametrize("target", TARGETS, ids=lambda target: target.name)
def test_the_pins_meet_the_bounds_and_give_one_model_runtime(target):
    for python in map(dotted, PYTHONS):
        for_the_app, for_tests = (pins(file, target, python) for file in PIN_FILES)
        tools = SETTINGS["project"]["optional-dependencies"]["dev"] + SETTINGS["build-system"]["requires"]
        assert unmet(SETTINGS["project"]["dependencies"], for_the_app, target, python) == []
        assert unmet(tools, for_tests, target, python) == []
        assert for_the_app.items() <= for_tests.items()
        assert len(for_the_app.keys() & {"onnxruntime", "tract"}) == 1


def test_markers_are_those_of_the_target():
    lines = ["a ; os_name == 'nt'", "b ; 'Kernel Version 22.' in platform_version", "c ; python_version > '3.13'"]
    assert applying(lines, BY_NAME["Windows, x64"], "3.14") == ["a", "c"]
    assert applying(lines, BY_NAME["macOS 13, Apple"], "3.11") == ["b"]
    assert applying(lines, BY_NAME["macOS 14, Apple"], "3.11") == []


def test_a_package_that_the_resolver_adds_fails_the_cell(monkeypatch):
    monkeypatch.setattr(check_pins, "resolve", lambda *cell: ["numpy-helper==1"])
    with pytest.raises(Unresolved, match=r"requirements\.txt lacks numpy-helper==1"):
        check_cell(ROOT, TARGETS[0], "3.11")
