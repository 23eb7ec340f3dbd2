import os
import subprocess
import sys
import zipfile

from tests.helpers import ROOT

CODE = """
import checker
from checker.resources import bundled
from checker.samples import samples
print(checker.__file__, bundled("app.py").exists())
print(all(checker.check(s.path, s.format, date=s.date).verdict == s.verdict for s in samples() if s.verdict == "legal"))
"""


def test_the_wheel_carries_all_data_and_the_app(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    output = subprocess.check_output([sys.executable, "-c", CODE], cwd=tmp_path, env=environment, text=True)
    assert output.startswith(str(tmp_path / "site")) and output.split()[-2:] == ["True", "True"]
