"""An event keeps photos at the size that reading needs."""

import io
from functools import cache

import numpy as np
import pytest
from PIL import Image

from checker import Document
from checker.event import Event
from tests.helpers import DAY, zipped

ORIENTATION, GPS = 0x112, 0x8825


@pytest.fixture
def event(tmp_path):
    return Event.create(tmp_path / "cup.sqlite", "pokemon-standard", DAY)


def grainy(width, height):
    """Grey paper with a black corner at the top left."""
    pixels = np.random.default_rng(1).integers(170, 200, (height, width), np.uint8)
    pixels[:200, :200] = 0
    return Image.fromarray(pixels)


def saved(image, kind, **options):
    image.save(buffer := io.BytesIO(), kind, **options)
    return buffer.getvalue()


@cache
def phone_photo():
    exif = Image.Exif()
    exif[ORIENTATION], exif[GPS] = 6, {1: "N"}
    return saved(grainy(3200, 2400), "JPEG", quality=90, exif=exif)


def stored(event, name, data):
    return event.lists.originals(event.uploads.store_as_one([Document(name, data)]).list)


@pytest.mark.parametrize("way", ["import", "zip", "page"])
def test_a_phones_photo_is_stored_small_upright_and_without_its_position(event, way):
    photo = Document("list.jpeg", phone_photo())
    if way == "import":
        assert [added.new for added in event.uploads.store([photo, photo])] == [True, False]
    elif way == "zip":
        stored(event, "list.zip", zipped({photo.name: photo.data}))
    else:
        stored(event, "list.txt", b"4 Iono")
        assert [event.uploads.add_page(1, photo, "Jo").new for _ in range(2)] == [True, False]
    file = event.lists.originals(1)[-1]
    image = Image.open(io.BytesIO(file.data))
    assert len(file.data) <= 650_000 < len(photo.data) and 3_000_000 < image.width * image.height <= 5_000_000
    assert image.height > image.width and image.convert("L").getpixel((image.width - 20, 20)) < 20
    assert not image.getexif() and file.name == "list.jpg"


@pytest.mark.parametrize("kind", ["small", "cut off", "plain screenshot"])
def test_what_cannot_gain_is_stored_as_it_is(event, kind):
    data = {
        "small": lambda: saved(grainy(600, 800), "JPEG"),
        "cut off": lambda: phone_photo()[:900_000],
        "plain screenshot": lambda: saved(Image.new("1", (1200, 4400), 1), "PNG"),
    }[kind]()
    assert stored(event, "list", data) == (Document("list", data),)


def test_a_long_screenshot_keeps_its_width(event):
    (file,) = stored(event, "long.bmp", saved(Image.new("L", (1000, 8000), 250), "BMP"))
    assert Image.open(io.BytesIO(file.data)).size == (1000, 8000) and file.name == "long.jpg"


@pytest.mark.parametrize("kind", ["PDF", "TIFF"])
def test_a_large_scan_becomes_a_picture_for_each_page(event, kind):
    page = grainy(1400, 1900)
    options = {"quality": 95} if kind == "PDF" else {}
    files = stored(event, "scan.x", saved(page, kind, save_all=True, append_images=[page], **options))
    assert [file.name for file in files] == ["scan-1.jpg", "scan-2.jpg"]
    assert all(len(file.data) <= 650_000 and file.kind() == "picture" for file in files)
