"""The markers in the corners of our own sheet. They say which sheet it is, and where it lies in the picture."""

from collections import Counter
from collections.abc import Sequence

import cv2
import numpy as np

from checker.model import sheet_template as form
from checker.model.sheet_template import OwnSheet
from checker.vision.images import Gray
from checker.vision.page.region import Points, Region, projection
from checker.vision.pixels import rescaled

SEARCH_SIDE = 1400  # pixels on the long side of the picture in which markers are searched for
MARKERS_NEEDED = 3


def find_markers(image: Gray) -> dict[int, Points]:
    """The four corners of each marker in the picture, by its number."""
    scale = min(SEARCH_SIDE / max(image.shape), 1)
    if min(image.shape) * scale < 100:
        return {}
    detector = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50))
    corners, ids, _ = detector.detectMarkers(rescaled(image, scale))
    found = zip([] if ids is None else ids.ravel().tolist(), corners, strict=True)
    return {int(marker): np.asarray((own.reshape(4, 2) + 0.5) / scale - 0.5, np.float64) for marker, own in found}


def locate_sheet(image: Gray, templates: Sequence[OwnSheet]) -> tuple[OwnSheet, Region] | None:
    """The template that the corner markers name, and the sheet as a region measured in millimetres."""
    if not templates or not (corners_of := find_markers(image)):
        return None
    # A marker's number is four times its sheet's number, plus its corner.
    number, count = Counter(marker // 4 for marker in corners_of).most_common(1)[0]
    layout = next((layout for layout in templates if layout.number == number), None)
    if layout is None or count < MARKERS_NEEDED:
        return None
    markers = [marker for marker in corners_of if marker // 4 == number]
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * form.MARKER
    on_form = np.vstack([square + form.MARKER_CORNERS[marker % 4] for marker in markers])
    in_picture = np.vstack([corners_of[marker] for marker in markers])
    matrix, _ = cv2.findHomography(on_form, in_picture)
    if matrix is None:
        return None
    return layout, Region(image, projection(np.asarray(matrix, np.float64)), round(form.WIDTH), round(form.HEIGHT))
