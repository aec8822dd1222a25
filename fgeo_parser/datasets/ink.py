"""Where a picture's ink is, to test and fit labels against it. Positions are pixels, x + yj with y downwards."""

import cv2
import numpy as np
from PIL import Image
from scipy.ndimage import map_coordinates
from scipy.optimize import least_squares

_INK_BELOW = 200  # in the darkest channel
_ON_INK_SHARE = 0.85  # of a stroke's length, which leaves room for dashes and gaps
_SAMPLES = np.linspace(0, 1, 40)
ROUND = np.exp(2j * np.pi * np.arange(90) / 90)


class Ink:
    """`reach` is how far from ink, in pixels, a place still counts as on it."""

    def __init__(self, picture: Image.Image, reach: float) -> None:
        self.mask = np.asarray(picture).min(axis=2) < _INK_BELOW
        self.reach = reach
        self._distances = cv2.distanceTransform((~self.mask).astype(np.uint8), cv2.DIST_L2, 5)

    def distance(self, places: np.ndarray) -> np.ndarray:
        height, width = self.mask.shape
        inside = places.real.clip(0, width - 1) + 1j * places.imag.clip(0, height - 1)
        return map_coordinates(self._distances, [inside.imag, inside.real], float, order=1) + abs(places - inside)

    def covers(self, places: np.ndarray) -> bool:
        return bool((self.distance(places) <= self.reach).mean() >= _ON_INK_SHARE)

    def fit_circle(self, centre: complex, radius: float) -> tuple[complex, float]:
        """The nearby circle that lies best on ink."""
        x, y, fitted = least_squares(
            lambda v: self.distance(v[0] + 1j * v[1] + v[2] * ROUND),
            [centre.real, centre.imag, radius],
            loss="cauchy",
            f_scale=self.reach,
        ).x
        return complex(x, y), float(fitted)


def along(start: complex, end: complex) -> np.ndarray:
    return start + (end - start) * _SAMPLES
