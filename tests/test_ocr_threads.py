"""How many threads the OCR models take."""

import os

import pytest

from checker.vision.engines.runtime import open_model

EVERY_CORE = 0


@pytest.mark.parametrize(
    ("allowed", "asked", "taken"),
    [("2", 0, 2), ("2", 1, 1), ("", 0, EVERY_CORE), ("4,2", 0, EVERY_CORE), ("9999", 0, EVERY_CORE)],
)
def test_a_model_keeps_to_the_threads_that_the_environment_allows(allowed, asked, taken, monkeypatch):
    pytest.importorskip("onnxruntime", reason="this Mac runs the models with tract")
    monkeypatch.setattr(os, "cpu_count", lambda: 8)
    monkeypatch.setenv("OMP_NUM_THREADS", allowed)
    assert open_model("digits", asked).get_session_options().intra_op_num_threads == taken
