"""The faster ways of working on pixels, each against the plain way."""

import cv2
import numpy as np
import pytest
from PIL import Image

from checker.model import Picture
from checker.vision.images import open_gray
from checker.vision.page.region import Region
from checker.vision.pixels import components, percentile, resized
from scripts.simulate import encoded


def blobs(height, width):
    return cv2.GaussianBlur(np.random.default_rng(0).random((height, width), np.float32), (0, 0), 2)


@pytest.mark.parametrize("connectivity", [4, 8])
@pytest.mark.parametrize("level", [0, 0.5, 1])
@pytest.mark.parametrize("shape", [(20, 30), (300, 201)])
def test_components_have_opencvs_statistics(shape, level, connectivity):
    mask = blobs(*shape)[:, ::-1] > level
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8), connectivity=connectivity)
    own_labels, own = components(mask, connectivity)
    assert (own_labels == labels).all() and own.tolist() == [[0] * 5, *stats[1:].tolist()]


@pytest.mark.parametrize("size", [1, 2, 37])
@pytest.mark.parametrize("percent", [0, 1, 50, 97, 100])
def test_a_percentile_is_numpys(size, percent):
    values = np.random.default_rng(size).integers(256, size=(size, 3)).astype(np.uint8)
    assert percentile(values, percent) == pytest.approx(np.percentile(values, percent))


def test_shrinking_by_halves_keeps_things_in_their_places():
    image = cv2.resize((255 * blobs(40, 30)).astype(np.uint8), (1203, 1601))
    at_once = cv2.resize(image, (140, 186), interpolation=cv2.INTER_AREA)
    assert cv2.absdiff(resized(image, 140, 186), at_once).max() <= 2


@pytest.mark.parametrize("corner", [(100, 150), (-60, -60), (300, 420)])
def test_a_shrunk_region_is_as_if_the_whole_photo_were_blurred(corner):
    source = np.random.default_rng(0).integers(256, size=(500, 400)).astype(np.uint8)
    region = Region(source, lambda points: 3 * points + corner, 50, 40)
    x, y = np.meshgrid(*(3 * np.arange(side, dtype=np.float32) + at for side, at in zip((50, 40), corner, strict=True)))
    expected = cv2.remap(cv2.GaussianBlur(source, (0, 0), 1.05), x, y, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    assert cv2.absdiff(region.image, expected).max() <= 2


@pytest.mark.parametrize(("file_format", "mode"), [("JPEG", "RGB"), ("JPEG", "CMYK"), ("PNG", "RGB")])
def test_the_grey_picture_and_its_colour_copy_are_turned_alike(file_format, mode):
    image = Image.new("RGB", (1600, 1200), "white")
    image.paste("red", (0, 0, 400, 400))
    exif = Image.Exif()
    exif[0x0112] = 6  # to be turned clockwise
    gray, in_colour, scale = open_gray(
        Picture(encoded(image.convert(mode), file_format, exif=exif)), 6_000_000, 100_000
    )
    colour = in_colour()
    assert (gray.shape, colour.shape, scale) == ((1600, 1200), (400, 300, 3), 1)
    assert (gray[50, -50], gray[50, 50]) == pytest.approx((76, 255), abs=4)
    assert colour[10, -10].tolist() == pytest.approx([255, 0, 0], abs=4)
