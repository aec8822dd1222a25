"""A typeset page as a phone would see it on a desk, after a pupil has written on it."""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageOps

from fgeo_parser.figure.drawing.styles import font
from fgeo_parser.vision.picture import load_picture

_PENS = ((30, 50, 170), (200, 30, 40))


def photograph(source, rng, path):
    """The pupil's answer is a random number, so a reader that believes it answers wrongly."""
    page = load_picture(source)
    page = ImageOps.expand(page.crop(ImageOps.invert(page).getbbox()), (50, 50, 50, 110), "white")
    if rng.random() < 0.5:
        at = (rng.uniform(50, page.width / 2), page.height - 90)
        ImageDraw.Draw(page).text(at, f"x = {rng.randint(2, 99)}", rng.choice(_PENS), font("DejaVuSans-Oblique", 36))
    width, height = page.size
    corners = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    angle = np.radians(rng.uniform(-6, 6))
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    seen = 1.3 * (corners + [[rng.uniform(-0.01, 0.01) * side for side in page.size] for _ in corners]) @ turn
    seen = np.float32(seen - seen.min(0) + 60)
    canvas = (seen.max(0) + 60).astype(int).tolist()
    desk = (rng.randint(70, 170), rng.randint(60, 120), rng.randint(40, 90))
    move = cv2.getPerspectiveTransform(corners, seen)
    pixels = cv2.warpPerspective(np.asarray(page), move, canvas, flags=cv2.INTER_CUBIC, borderValue=desk)
    across = np.linspace(0, 1, canvas[0]) + np.linspace(0, rng.uniform(-0.4, 0.4), canvas[1])[:, None]
    light = 0.9 - rng.uniform(0.1, 0.45) / (1 + np.exp((rng.random() - across) * 25))
    pixels = (cv2.GaussianBlur(pixels, (0, 0), 0.8) * 0.85 + 35) * light[..., None] * (1, 0.97, 0.9)
    pixels += np.random.default_rng(rng.randrange(1000)).normal(0, 3, pixels.shape)
    Image.fromarray(np.rot90(pixels.clip(0, 255).astype(np.uint8), rng.randrange(4))).save(path, quality=85)
