"""What differs on Windows and macOS once deckcheck is installed: hotspots, the firewall, DLLs and the model runtime."""

import os
import subprocess
import sys
from importlib.util import find_spec

import ifaddr
import numpy as np
import pytest

from checker.ui import startup
from checker.ui.addresses import network_addresses
from checker.vision.engines import runtime
from tests.drawn_cards import printed_strip
from tests.helpers import ROOT, SAMPLES, deckcheck_process

PHOTO = SAMPLES / "veefriends-legal.jpg"


def connect(monkeypatch, adapters):
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)


@pytest.mark.parametrize(
    ("adapter", "address", "place"),
    [
        ("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1", 0),
        ("Microsoft Wi-Fi Direct Virtual Adapter", "192.168.173.1", 0),
        ("Realtek PCIe GbE Family Controller", "192.168.137.1", 0),
        ("bridge100", "192.168.2.1", 0),
        ("wlp2s0", "10.42.0.1", 0),
        ("Hyper-V Virtual Ethernet Adapter", "192.168.137.1", 1),
        ("VirtualBox Host-Only Ethernet Adapter", "10.0.0.1", 1),
        ("bridge100", "10.0.2.1", 1),
        ("docker0", "10.0.0.1", 1),
    ],
)
def test_a_hotspot_comes_before_the_venues_network_and_a_virtual_one_after(adapter, address, place, monkeypatch):
    connect(monkeypatch, {"lo": "127.0.0.1", "Wi-Fi": "10.1.2.3", "Bluetooth": "169.254.0.9", adapter: address})
    expected = ["10.1.2.3"]
    expected.insert(place, address)
    assert network_addresses() == expected


@pytest.mark.parametrize(
    ("system", "lan", "told"), [("win32", True, True), ("win32", False, False), ("linux", True, False)]
)
def test_the_firewall_is_mentioned_where_it_will_ask(system, lan, told, monkeypatch, capsys):
    connect(monkeypatch, {"Wi-Fi": "10.1.2.3", "Microsoft Wi-Fi Direct Virtual Adapter": "192.168.137.1"})
    coded = []
    monkeypatch.setattr(startup.segno.QRCode, "terminal", lambda code, compact: coded.append(code))
    monkeypatch.setattr(startup, "_free_port", lambda host, port: port)
    monkeypatch.setattr(startup, "_run_streamlit", lambda flags: None)
    for name in (startup.ADDRESSES, startup.gate.PASSCODE):
        monkeypatch.setenv(name, "")  # so that it is put back
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(sys, "platform", system)
        startup.start_app(8501, lan, "passcode", None, None, None, browser=False)
    assert ("Windows Firewall" in capsys.readouterr().out) == told
    assert coded == ([startup.segno.make("http://192.168.137.1:8501", micro=False)] if lan else [])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("library", "command"),
    [("cv2", ["check", PHOTO]), ("onnxruntime", ["check", PHOTO]), ("cv2", ["sheet"])],
    ids=["OpenCV", "onnxruntime", "sheet"],
)
def test_a_dll_that_fails_to_load_names_the_visual_cpp_runtime(library, command, tmp_path, monkeypatch):
    failure = f"DLL load failed while importing {library}: The specified module could not be found."
    (tmp_path / f"{library}.py").write_text(f"raise ImportError({failure!r})")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, [tmp_path, ROOT])))
    done = deckcheck_process(*command, "--format", "veefriends", cwd=tmp_path)
    printed = " ".join((done.stdout + done.stderr).split())
    assert done.returncode == 2
    assert f"{failure} Windows probably lacks the Microsoft Visual C++ runtime" in printed


def test_the_app_starts_without_the_libraries_that_need_that_runtime():
    program = "import sys; sys.modules.update(cv2=None, onnxruntime=None); import checker.ui.app, checker.ui.server"
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT).returncode == 0


def with_both_runtimes(model, monkeypatch):
    if not (find_spec("onnxruntime") and find_spec("tract")):
        pytest.skip("needs both onnxruntime and tract")
    usual = runtime.open_model(model)
    monkeypatch.setattr(runtime, "find_spec", lambda name: name != "onnxruntime" and find_spec(name))
    other = runtime.open_model(model)
    assert type(other).__name__ == "TractSession"
    assert other.get_modelmeta().custom_metadata_map == usual.get_modelmeta().custom_metadata_map
    return usual, other


@pytest.mark.parametrize(
    ("model", "shapes"), [("digits", [(1, 1, 32, 40), (5, 1, 32, 40)]), ("strikes", [(1, 1, 32, 8), (1, 1, 32, 160)])]
)
def test_without_onnxruntime_tract_gives_the_same_answers(model, shapes, monkeypatch):
    usual, other = with_both_runtimes(model, monkeypatch)
    for shape in shapes:
        inputs = {"x": np.random.default_rng(0).random(shape, np.float32)}
        np.testing.assert_allclose(other.run(None, inputs)[0], usual.run(None, inputs)[0], rtol=0.01, atol=1e-4)


@pytest.mark.parametrize(("model", "height"), [("detector", 64), ("recogniser", 48), ("float-recogniser", 48)])
def test_tract_finds_and_reads_the_same_writing(model, height, monkeypatch):
    """The two round some bytes differently, so the probabilities are only close."""
    usual, other = with_both_runtimes(model, monkeypatch)
    for text, width in [("4 Iono", 160), ("2 Rare Candy SVI 191", 416)]:
        expected, given = (runtime.run_ppocr(session, printed_strip(text, width, height)) for session in (usual, other))
        assert np.abs(given - expected).sum() < 0.1 * expected.sum()
