"""What is on a synthetic picture but is not its figure: ruled paper, shading, clip art and watermarks."""

from cmath import rect
from math import pi

import cv2
import numpy as np

from fgeo_parser.figure.drawing.styles import Colour
from fgeo_parser.training.examples.detector.synthetic import typefaces
from fgeo_parser.training.examples.detector.synthetic.lettering import Type, typeset
from fgeo_parser.training.examples.detector.synthetic.sheet import Sheet
from fgeo_parser.training.examples.detector.synthetic.style import WHITE, colour, fill_colour, grey, mixed
from fgeo_parser.training.examples.detector.synthetic.texts import random_watermark
from fgeo_parser.training.examples.detector.targets import SHIFT, fixed

_ICONS = range(0xF000, 0xF2E0)
_LARGE_FACES = ("DejaVuSans", "DejaVuSans-Bold", "STIXGeneral", "LiberationSans-Bold.ttf", "LiberationSans-Regular.ttf")


def rule_paper(sheet: Sheet) -> None:
    rng = sheet.rng
    step, turn = sheet.em * rng.uniform(0.7, 3), rng.choice([0, 0, rng.gauss(0, 0.03)])
    ink = mixed(WHITE, rng.choice([grey(0), (0, 70, 200), (0, 130, 190), colour(rng)]), rng.uniform(0.08, 0.36))
    for way in rng.choice([[0.0], [0.0, pi / 2], [0.0, pi / 2]]):
        _parallels(sheet, sheet.pixels, way + turn, step, ink, 1)


def shade(sheet: Sheet, face: list[np.ndarray], fill: Colour) -> None:
    sheet.fill(face, fill)
    cv2.polylines(sheet.pixels, [fixed(outline) for outline in face], True, fill, 1, cv2.LINE_AA, SHIFT)
    sheet.targets.shaded.append(face)


def hatch(sheet: Sheet, faces: list[list[np.ndarray]]) -> None:
    """With slanted lines, a mesh or specks."""
    rng, pattern = sheet.rng, sheet.pixels.copy()
    step = max(sheet.em * rng.uniform(0.2, 0.7), 3)
    way = rng.choice([pi / 4, -pi / 4, -pi / 4, rng.uniform(0, pi)])
    ink = mixed(sheet.style.ink, WHITE, rng.choice([0, 0, rng.uniform(0, 0.5)]))
    if rng.random() < 0.15:
        grid = np.mgrid[0 : sheet.side : step * 0.8, 0 : sheet.side : step * 0.8].reshape(2, -1)
        grid += np.random.default_rng(rng.getrandbits(32)).uniform(0, rng.choice([0, step]), grid.shape)
        rows, columns = grid.astype(int) % (sheet.side - 1)
        for offset in (0, 1) if sheet.em > 16 else (0,):
            pattern[rows + offset, columns] = pattern[rows, columns + offset] = ink
    else:
        for turn in [0] if rng.random() < 0.85 else [0, pi / 2]:
            _parallels(sheet, pattern, way + turn, step, ink, rng.choice([1, 1, 2]) if step > 8 else 1)
    mask = np.zeros(pattern.shape[:2], np.uint8)
    for face in faces:
        cv2.fillPoly(mask, [fixed(outline) for outline in face], (1,), cv2.LINE_8, SHIFT)
    cv2.copyTo(pattern, mask, sheet.pixels)
    sheet.targets.shaded += faces


def clip_art(sheet: Sheet, middle: complex) -> None:
    """Icons and scribbles on top of each other stand for an illustration."""
    rng = sheet.rng
    has_icons = typefaces.installed(typefaces.ICONS)
    for _ in range(rng.choice([0, 1, 1, 2, 3]) if has_icons else 0):
        icon = typefaces.glyph(chr(rng.choice(_ICONS)), typefaces.ICONS, 64, True)[0]
        if icon.size and icon.mean() < 150:  # else it is a plain square or disc
            size = [round(sheet.em * rng.uniform(2, 5.5)) for _ in "xy"]
            corner = middle - complex(*size) * complex(rng.uniform(0.3, 0.7))
            sheet.stamp(cv2.resize(icon, size), corner, rng.choice([colour(rng), fill_colour(rng), sheet.style.ink]))
    draws = np.random.default_rng(rng.getrandbits(32))
    for _ in range(rng.randint(0, 6)):
        steps = np.exp(1j * np.cumsum(draws.normal(0, rng.uniform(0.5, 1.6), rng.randint(4, 22))))
        path = middle + sheet.em * (complex(*draws.normal(0, 0.9, 2)) + np.cumsum(steps) * rng.uniform(0.15, 0.5))
        ink = rng.choice([sheet.style.ink, colour(rng), fill_colour(rng)])
        if rng.random() < 0.4:
            sheet.fill([path], ink)
        else:
            sheet.stroke(path, ink)


def watermark(sheet: Sheet) -> None:
    """Pale writing, once or tiled, over the figure or under it."""
    rng = sheet.rng
    face = rng.choice([face for face in (*_LARGE_FACES, sheet.style.type.faces[1]) if typefaces.installed(face)])
    tilt = rng.choice([0, 0, -pi / 6, -pi / 4, rng.uniform(-0.9, 0.9)])
    height = sheet.em * rng.choice([rng.uniform(0.7, 1.6), rng.uniform(1, 2.5), rng.uniform(2, 5)])
    drawn = rng.choice([12, 24, 24]) if height < 24 else 32  # few sizes, so that their glyphs are kept
    ink, _ = typeset(random_watermark(rng), Type((face, face), drawn, tilt=tilt), rng)
    ink = cv2.resize(ink, [max(round(side * height / drawn), 1) for side in ink.shape[::-1]])
    size = complex(*ink.shape[::-1])
    corners = [sheet.side * complex(rng.uniform(0.2, 0.8), rng.uniform(0.2, 0.8)) - size / 2]
    if height < 2.5 * sheet.em and rng.random() < 0.45:
        across, down = rect(abs(size) * 1.25, tilt), rect(height * rng.uniform(2.5, 6), tilt + pi / 2)
        corners = [corners[0] + across * (x + y % 2 / 2) + down * y for x in (-1, 0, 1) for y in range(-2, 3)]
    base, strength = rng.choice([grey(0), grey(0), grey(0), (220, 0, 0), colour(rng)]), rng.uniform(0.05, 0.33)
    over = rng.random() < 0.6
    for corner in corners:
        if over:  # as half-grey ink, it also fades the lines that it crosses
            sheet.stamp(cv2.convertScaleAbs(ink, alpha=1.6 * strength), corner, mixed(WHITE, base, 1 / 1.6))
        else:
            sheet.stamp(ink, corner, mixed(WHITE, base, strength), darkens=True)


def _parallels(sheet: Sheet, pixels: np.ndarray, way: float, step: float, ink: Colour, width: int) -> None:
    along, reach = rect(1, way), 0.71 * sheet.side
    offsets = np.arange(-reach + sheet.rng.random() * step, reach, step)
    ends = sheet.side * (0.5 + 0.5j) + along * (1j * offsets[:, None] + np.array([-reach, reach]))
    edges = cv2.LINE_AA if sheet.style.smooth else cv2.LINE_8
    cv2.polylines(pixels, list(fixed(ends.ravel()).reshape(-1, 2, 2)), False, ink, width, edges, SHIFT)
