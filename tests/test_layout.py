"""What docs/architecture.md says of the code, where import-linter cannot see it."""

import ast
import graphlib
import importlib
import pkgutil
from functools import cache

import pytest

from checker.games import ANY_GAME, BUILT_IN_GAMES
from checker.vision.engines import ENGINES
from checker.vision.worker import Job
from tests.helpers import ROOT

PACKAGE = ROOT / "checker"
DOCUMENTED_WITHOUT_ALL = {"card_db.pokemon.update.update"}


@cache
def imports_and_constants(path):
    tree = ast.parse(path.read_text(encoding="utf-8"))
    return [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom | ast.Constant)]


def nodes(*folders):
    for path in (path for folder in folders for path in folder.rglob("*.py")):
        name = path.relative_to(ROOT).as_posix()
        yield from ((name, node) for node in imports_and_constants(path))


def imports(*folders):
    """Each file with a module that it imports, and the name that it takes from it, if any."""
    for path, node in nodes(*folders):
        if isinstance(node, ast.ImportFrom):
            yield from ((path, node.module, alias.name) for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from ((path, alias.name, None) for alias in node.names)


def test_the_top_of_the_package_holds_only_its_entry_points():
    assert {path.stem for path in PACKAGE.glob("*.py")} == {"__init__", "__main__", "api", "errors", "resources"}


def test_the_map_and_the_import_contract_name_every_package():
    manual, settings = ((ROOT / name).read_text("utf-8") for name in ("docs/architecture.md", "pyproject.toml"))
    packages = [path.parent.relative_to(PACKAGE).as_posix() for path in PACKAGE.glob("*/**/__init__.py")]
    assert [name for name in packages if f"`{name}/`" not in manual] == []
    assert [name for name in packages if "/" not in name and f"checker.{name}" not in settings] == []


def test_only_the_games_name_a_game():
    ids = {game.id for game in BUILT_IN_GAMES}
    found = [
        (path, node.value) for path, node in nodes(PACKAGE) if isinstance(node, ast.Constant) and node.value in ids
    ]
    # `db export --game` and `db add --game` have a default.
    assert [place for place in found if not place[0].startswith("checker/games/")] == [("checker/cli/db.py", "pokemon")]
    packages = tuple(f"checker.games.{game}" for game in ids)
    importers = {path for path, module, name in imports(PACKAGE) if f"{module}.{name}".startswith(packages)}
    assert importers and all(path.startswith("checker/games/") for path in importers)


@pytest.mark.parametrize("part", ["cli", "ui"])
def test_the_command_line_and_the_app_use_only_public_names(part):
    ours = [
        (path, module, name)
        for path, module, name in imports(PACKAGE / part)
        if module.startswith(("checker", "card_db")) and not module.startswith(f"checker.{part}")
    ]
    private = [
        (path, module, name)
        for path, module, name in ours
        if f"{module}.{name}" not in DOCUMENTED_WITHOUT_ALL
        and name not in (None, *getattr(importlib.import_module(module), "__all__", ()))
    ]
    assert ours and private == []


def test_rules_matching_and_typed_lists_touch_no_pixels():
    folders = [PACKAGE / name for name in ("rules", "matching", "lists", "games", "model")]
    assert not {module.split(".")[0] for _, module, _ in imports(*folders)} & {"cv2", "onnxruntime", "PIL", "streamlit"}


def test_only_the_catalogue_update_can_reach_the_network():
    clients = {"httpx", "requests", "urllib"}
    found = [(path, module) for path, module, _ in imports(PACKAGE, ROOT / "card_db") if module != "urllib.parse"]
    assert {path for path, module in found if module.split(".")[0] in clients} == {"card_db/pokemon/servers.py"}


def test_no_module_of_the_rules_imports_itself_by_way_of_others():
    needs = {}
    for path, module, _ in imports(PACKAGE / "rules"):
        needs.setdefault(path.removesuffix(".py").removesuffix("/__init__").replace("/", "."), set()).add(module)
    assert "checker.rules.base" in graphlib.TopologicalSorter(needs).static_order()  # which raises on a circle


@pytest.mark.parametrize("name", [*Job, *ENGINES.values(), *(game.face_reader for game in BUILT_IN_GAMES)])
def test_what_is_named_in_text_exists(name):
    assert callable(pkgutil.resolve_name(name))


def test_each_of_our_sheets_has_its_own_markers():
    numbers = {game.id: game.sheet.number for game in (ANY_GAME, *BUILT_IN_GAMES)}
    # Printed sheets bear these numbers.
    assert {"": 0, "pokemon": 1, "veefriends": 2, "eve": 3}.items() <= numbers.items()
    assert len(set(numbers.values())) == len({game.sheet_file for game in (ANY_GAME, *BUILT_IN_GAMES)})
