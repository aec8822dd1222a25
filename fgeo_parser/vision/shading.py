"""Which faces of a figure are filled or hatched."""

from dataclasses import replace

import cv2
import numpy as np

from fgeo_parser.figure import Figure
from fgeo_parser.figure.colours import colour_word
from fgeo_parser.figure.model import Region
from fgeo_parser.figure.regions import find_regions, outlines
from fgeo_parser.vision.detections import CELL, LETTER_HEIGHT, Detections
from fgeo_parser.vision.ink import Ink
from fgeo_parser.vision.preprocess import Page, darkness

_RIM = 7  # pixels across the strokes round a face, which say nothing about it
_THIN_RIM = 3
_LEAST_FACE = 12  # pixels within that rim
_TINT = 9  # the least darkness of a fill
_HATCH_GAP = round(0.8 * LETTER_HEIGHT)  # the widest gap between hatching lines
_LEAST_HATCHED = 4  # pixels across; a lone stroke is thinner
_HATCH_INK = 0.13  # the least share of a hatched face that is ink
_OTHER_GREY = 45  # a grey that is so much darker than another is called black
_MOSTLY, _PARTLY = 0.7, 0.4  # of a shaded face is paint or ink, and paint
_INKED = 45
_SURE, _ON_A_LINE = 0.5, 0.4  # in the detector's scores and maps
_STRAY = 0.25  # the most shading, as a share of it all, that may lie in no shaded face
_MARK_AREA = (4 * LETTER_HEIGHT) ** 2  # a filled wedge or square in an angle is no larger


def with_shading(figure: Figure, page: Page, detections: Detections, keep: set[str]) -> tuple[Figure, bool]:
    """The figure, which is in the page's pixels, with its regions. Also whether there is shading that fits no face."""
    filled = np.zeros(page.pixels.shape[:2], bool)
    if page.painted is not None:
        filled = darkness(page.painted).astype(int) - darkness(page.pixels) > _TINT
    ink = (Ink(page.pixels).without(detections.of("glyph", _SURE)).darkness > _INKED).astype(np.uint8)
    hatched = _hatching(ink, detections) & ~filled
    if not filled.any() and not hatched.any():
        return figure, False
    named, faces = find_regions(figure, keep)
    greys: dict[Region, float] = {}
    regions, explained = [], np.zeros(filled.shape, np.uint8)
    for face in faces:
        whole = np.zeros(filled.shape, np.uint8)
        corners = [np.stack([rim.real, rim.imag], 1).round().astype(np.int32) for rim in outlines(named, face)]
        cv2.fillPoly(whole, corners, (1,))
        inside = next((mask for rim in (_RIM, _THIN_RIM) if (mask := _eroded(whole, rim)).sum() >= _LEAST_FACE), None)
        if inside is None:
            continue
        if (
            page.painted is not None
            and (filled | (ink > 0))[inside].mean() > _MOSTLY
            and filled[inside].mean() > _PARTLY
        ):
            paint = np.median(page.painted[inside & filled], 0)
            regions.append(replace(face, colour=colour_word(*paint)))
            greys |= {regions[-1]: paint.mean()} if regions[-1].colour == "grey" else {}
        elif _dilated(hatched, _RIM)[inside].mean() > _MOSTLY and ink[inside].mean() > _HATCH_INK:
            regions.append(replace(face, colour="hatched"))
        else:
            continue
        explained |= whole
    stray = ((filled | hatched) & ~_dilated(explained, _RIM)).astype(np.uint8)
    patches = cv2.connectedComponentsWithStats(stray)[2][1:, cv2.CC_STAT_AREA]
    if patches[patches > _MARK_AREA].sum() > _STRAY * (filled | hatched).sum():
        return figure, True
    darker = [each for each, level in greys.items() if level < max(greys.values()) - _OTHER_GREY]
    regions = [replace(each, colour="black") if each in darker else each for each in regions]
    return replace(named, regions=regions) if regions else figure, False


def _hatching(ink: np.ndarray, detections: Detections) -> np.ndarray:
    """Where the detector sees shading or, if it has no such map, where stray strokes lie close together."""
    if (seen := detections.overlays.get("shading")) is not None:
        return cv2.resize(seen, None, fx=CELL, fy=CELL) > _SURE
    figure = cv2.resize(detections.maps.max(0), None, fx=CELL, fy=CELL) > _ON_A_LINE
    loose = (ink & ~_dilated(figure, _THIN_RIM)).astype(np.uint8)
    closed = cv2.morphologyEx(loose, cv2.MORPH_CLOSE, np.ones((_HATCH_GAP,) * 2, np.uint8))
    count, patches, stats, _ = cv2.connectedComponentsWithStats(
        cv2.morphologyEx(closed, cv2.MORPH_OPEN, np.ones((_LEAST_HATCHED,) * 2))
    )
    is_large = (stats[:, cv2.CC_STAT_AREA] > LETTER_HEIGHT**2) & (np.arange(count) > 0)
    return is_large[np.asarray(patches, np.int32)]


def _eroded(mask: np.ndarray, width: int) -> np.ndarray:
    return cv2.erode(mask, np.ones((width, width), np.uint8)) > 0


def _dilated(mask: np.ndarray, width: int) -> np.ndarray:
    return cv2.dilate(mask.astype(np.uint8), np.ones((width, width), np.uint8)) > 0
