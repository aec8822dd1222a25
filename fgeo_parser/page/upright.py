"""Turning a page so that its lines run level and read from left to right."""

import math

import cv2
import numpy as np

from fgeo_parser.page.ink import Marks, chosen_in
from fgeo_parser.runtime.ocr import read_strip

_LEAST_SKEW = 0.8  # degrees. Less is left alone, since turning blurs
_SURE = 0.95  # a reading that needs no second look upside down
_SAMPLE_LENGTH = 7  # in the strip's heights


def turn_needed(grey: np.ndarray, cores: Marks, size: float) -> float:
    """Anticlockwise, in degrees."""
    lines = []
    for core in chosen_in(cores.is_ink & (cores.extent > min(4 * size, 0.9 * cores.extent[1:].max(initial=0)))):
        corner = cores.left[core], cores.top[core]
        points = cv2.findNonZero(cores.shape(core).view(np.uint8)).reshape(-1, 2) + corner
        dx, dy, x, y = cv2.fitLine(points[::5].astype(np.float32), cv2.DIST_L2, 0, 0.01, 0.01).ravel()
        angle = (math.degrees(math.atan2(dy, dx)) + 45) % 180 - 45
        lines.append((int(cores.extent[core]), angle, (float(x), float(y))))
    if not lines:
        return 0
    lines.sort(reverse=True)
    angle = float(np.median(np.repeat([line[1] for line in lines], [line[0] ** 2 // 100 + 1 for line in lines])))
    forwards = backwards = 0.0
    for _, own, middle in [line for line in lines if abs(line[1] - angle) < 20][:3]:
        strip = _strip(grey, middle, own, size)
        chances = _chances(strip)
        if len(chances) > 3 and np.mean(chances) > _SURE:
            forwards += math.inf
            break
        forwards += sum(chance**4 for chance in chances)
        backwards += sum(chance**4 for chance in _chances(strip[::-1, ::-1]))
    quarter = 90 * round(angle / 90)
    least = max(_LEAST_SKEW, math.degrees(0.6 * size / lines[0][0]))  # a short line tells its slope poorly
    return ((angle if abs(angle - quarter) > least else quarter) + (180 if backwards > forwards else 0)) % 360


def _strip(grey: np.ndarray, middle: tuple[float, float], angle: float, size: float) -> np.ndarray:
    height = round(1.9 * size)
    move = cv2.getRotationMatrix2D(middle, angle, 1)
    move[:, 2] += np.array([_SAMPLE_LENGTH * height, height]) / 2 - middle
    return cv2.warpAffine(grey, move, (_SAMPLE_LENGTH * height, height), borderValue=255)


def _chances(strip: np.ndarray) -> list[float]:
    """Of the letters and digits, but for the two that the strip's ends may cut."""
    best = [next(iter(guess.candidates.items())) for guess in read_strip(np.ascontiguousarray(strip))]
    return [chance for char, chance in best[1:-1] if char.isalnum()]


def turned(pixels: np.ndarray, angle: float, fill: tuple[int, ...]) -> np.ndarray:
    """On a canvas that is large enough to lose nothing."""
    if angle % 90 == 0:
        return np.ascontiguousarray(np.rot90(pixels, round(angle / 90)))
    height, width = pixels.shape[:2]
    move = cv2.getRotationMatrix2D((width / 2, height / 2), angle, 1)
    canvas = np.abs(move[:, :2]) @ (width, height)
    move[:, 2] += (canvas - (width, height)) / 2
    return cv2.warpAffine(pixels, move, canvas.round().astype(int).tolist(), flags=cv2.INTER_CUBIC, borderValue=fill)
