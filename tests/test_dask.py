"""A Dask cluster of worker processes, on loopback, as the executor."""

import subprocess
import sys

import pytest

from checker import Checker, Document, to_dict
from checker.event import Event
from tests.helpers import DAY, ROOT, SAMPLES, deck_of
from tests.test_manual import blocks

pytestmark = pytest.mark.slow
RULES = ("pokemon-standard", DAY)


def test_a_cluster_gives_the_same_results_in_the_same_order(tmp_path, monkeypatch):
    from distributed import Client, LocalCluster

    typed = [Document.from_text(deck_of(size), f"{size}.txt") for size in (59, 60, 60, 61)]
    sources = [*typed[:2], SAMPLES / "pokemon-legal.jpg", Document("bad.jpg", b"\xff\xd8\xff"), *typed[2:]]
    rules, event = Checker(*RULES), Event.create(tmp_path / "event", *RULES)
    expected = [to_dict(result) for result in rules.check_each(sources)]
    assert [item["verdict"] for item in expected] == ["illegal", "legal", "legal", "error", "legal", "illegal"]
    local = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **local) as cluster, Client(cluster) as client:
        with monkeypatch.context() as here:
            # Or a cluster that failed on every list would pass, since they would be checked in this process.
            here.setattr(Checker, "read", lambda *_, **__: pytest.fail("A list was read outside the cluster."))
            assert [to_dict(result) for result in rules.check_each(sources, executor=client.get_executor())] == expected
            event.add(typed, executor=client.get_executor())
        assert [stored.status for stored in event.lists] == ["illegal", "legal", "illegal"]
        executor = client.get_executor()
    assert [result.total for result in rules.check_each(typed, executor=executor)] == [59, 60, 60, 61]  # it is closed


def test_the_recipe_runs_as_printed(tmp_path):
    (recipe,) = [block for block in blocks(ROOT / "docs" / "library.md", "python") if "distributed" in block]
    (script := tmp_path / "recipe.py").write_text(recipe, encoding="utf-8")
    done = subprocess.run([sys.executable, script], cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout) == (0, "legal\n"), done.stderr
