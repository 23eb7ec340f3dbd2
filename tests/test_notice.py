"""NOTICE.md against what the installed run-time packages bundle. It fails when a new pin brings a new library."""

import re
import sys
from importlib import metadata

import pytest
from packaging.requirements import Requirement

from tests.helpers import ROOT

# Bundled libraries whose licences are neither the LGPL nor the GPL. Read a new one's licence before you add it here.
PERMISSIVE = {
    *("libaom", "libavif", "libbrotlicommon", "libbrotlidec", "libdav1d", "libfreetype", "libharfbuzz", "libjpeg"),
    *("liblcms2", "liblzma", "libopenblasp", "libopenjp2", "libpng16", "libscipy_openblas", "libscipy_openblas64_"),
    *("libsharpyuv", "libtiff", "libvpx", "libwebp", "libwebpdemux", "libwebpmux", "libXau", "libxcb", "libzstd"),
}
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="other systems' wheels bundle other libraries")


def run_time_packages():
    pins = map(Requirement, (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines())
    return {pin.name: metadata.distribution(pin.name) for pin in pins if not pin.marker or pin.marker.evaluate()}


def bundled_files():
    for name, package in run_time_packages().items():
        yield from ((name, file) for file in package.files if file.parent.name.endswith(".libs"))


def named_for_linux():
    rows = re.findall(r"(?m)^\| `(.+)` \| (?:All|Linux).*? \| (.+?) \|", (ROOT / "NOTICE.md").read_text("utf-8"))
    return {(package, library) for package, libraries in rows for library in re.findall(r"\blib\w+", libraries)}


@on_linux
def test_the_notice_names_just_the_copyleft_libraries_that_are_installed():
    bundled = {(package, re.match(r"\w+", file.name)[0]) for package, file in bundled_files()}
    assert {(package, library) for package, library in bundled if library not in PERMISSIVE} == named_for_linux()


@on_linux
def test_ffmpeg_is_an_lgpl_build():
    (codecs,) = [file for _, file in bundled_files() if file.name.startswith("libavcodec")]
    assert b"libavcodec license: LGPL version 2.1 or later" in codecs.read_binary()


def test_no_package_is_itself_under_the_gpl():
    def licences(package):
        fields = package.metadata
        own = [fields.get("License-Expression", ""), fields.get("License", "").partition("\n")[0]]
        return " ".join([*own, *(line for line in fields.get_all("Classifier", []) if line.startswith("License"))])

    assert [name for name, package in run_time_packages().items() if re.search(r"\bA?GPL", licences(package))] == []
