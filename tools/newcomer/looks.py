"""Drawing a scene with tools that training never used: matplotlib, SVG in Chromium, and OpenCV."""

import html
import io
import shutil
from functools import partial
from pathlib import Path

import cv2
import matplotlib
import numpy as np
from matplotlib.figure import Figure
from matplotlib.font_manager import findSystemFonts
from PIL import Image
from playwright.sync_api import sync_playwright

from newcomer.scene import EM, Scene


def _handwriting() -> Path:
    """Matplotlib's own list of fonts is cached, and lacks those that were installed later."""
    found = [Path(path) for path in findSystemFonts() if Path(path).name.lower() == "breip.ttf"]
    if not found:
        raise SystemExit("error: The font Breip is not installed. Debian has it as fonts-breip.")
    return found[0]


def plot(scene: Scene, question: str, by_hand: bool = False) -> Image.Image:
    with matplotlib.rc_context({"path.sketch": (1.6, 110, 3) if by_hand else None}):
        figure = Figure(figsize=(scene.width / 100, scene.height / 100))
        axes = figure.add_axes((0, 0, 1, 1), xlim=(0, scene.width), ylim=(scene.height, 0))
        axes.set_axis_off()
        for lines, colour in ((scene.strokes, "C0"), (scene.marks, "C3")):
            for line in lines:
                axes.plot(line.real, line.imag, color="#1b2a6b" if by_hand else colour)
        axes.plot(np.real(scene.dots), np.imag(scene.dots), "k.")
        tilts = np.random.default_rng(0).uniform(-9, 9, len(scene.texts)) * by_hand
        pen = {"color": "#1b2a6b", "font": _handwriting(), "size": 24} if by_hand else {"size": 14}
        for (centre, text), tilt in zip(scene.texts, tilts, strict=True):
            axes.text(centre.real, centre.imag, text, ha="center", va="center", rotation=tilt, **pen)
        figure.savefig(buffer := io.BytesIO(), dpi=130)
    return Image.open(buffer).convert("RGB")


def photographed(scene: Scene, question: str) -> Image.Image:
    """Drawn by hand on tinted paper, and seen a little askew, in uneven light."""
    page = np.asarray(plot(scene, question, by_hand=True))
    height, width = page.shape[:2]
    askew = np.array([[1.7, 0.06, 70], [-0.04, 1.7, 90], [3e-5, 5e-5, 1]])
    photo = cv2.warpPerspective(page, askew, (2 * width, 2 * height), borderValue=(255, 255, 255))
    light = np.linspace(0.95, 0.62, 2 * width)[None, :, None] * np.array([1, 0.96, 0.85])
    grain = np.random.default_rng(0).normal(0, 4, (2 * height, 2 * width, 1))
    return Image.fromarray((cv2.GaussianBlur(photo, (0, 0), 1.2) * light + grain).clip(0, 255).astype(np.uint8))


def plotter(scene: Scene, question: str) -> Image.Image:
    """Jagged lines, as a paint program draws them."""
    page = np.full((scene.height, scene.width), 255, np.uint8)
    lines = [np.c_[line.real, line.imag].round().astype(np.int32) for line in scene.strokes + scene.marks]
    cv2.polylines(page, lines, False, 0, 2)
    for centre, text in scene.texts:
        (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, 0.75, 2)
        corner = round(centre.real - width / 2), round(centre.imag + height / 2)
        cv2.putText(page, text, corner, cv2.FONT_HERSHEY_SIMPLEX, 0.75, 0, 2)
    return Image.fromarray(page)


def web(scene: Scene, question: str, paper: str, ink: str, font: str, with_text: bool = False) -> Image.Image:
    def polylines(lines: list[np.ndarray], paint: str) -> str:
        runs = (" ".join(f"{at.real:.1f},{at.imag:.1f}" for at in line) for line in lines)
        return "".join(f'<polyline points="{run}" fill="none" stroke-linecap="round" {paint}/>' for run in runs)

    svg = polylines(scene.strokes, f'stroke="{ink}" stroke-width="2"') + polylines(scene.marks, 'stroke="#e07d10"')
    svg += "".join(f'<circle cx="{at.real}" cy="{at.imag}" r="3"/>' for at in scene.dots)
    svg += "".join(f'<text x="{at.real}" y="{at.imag + EM / 3}">{text}</text>' for at, text in scene.texts)
    heading = f'<p style="margin: 16px; width: 640px; font-size: 18px">{html.escape(question)}</p>' * with_text
    content = (
        f'<meta charset="utf-8"><div style="display: inline-block; background: {paper}; font: {EM}px {font}">{heading}'
        f'<svg width="{scene.width}" height="{scene.height}" fill="{ink}" text-anchor="middle">{svg}</svg></div>'
    )
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        page = browser.new_page(device_scale_factor=2 if with_text else 1)
        page.set_content(content)
        return Image.open(io.BytesIO(page.locator("div").screenshot())).convert("RGB")


LOOKS = {
    "plot": plot,
    "web": partial(web, paper="white", ink="#21242c", font="Lato, Carlito, sans-serif"),
    "dark": partial(web, paper="#1e1f24", ink="#e8e8e8", font="P052, Palatino, serif"),
    "screenshot": partial(web, paper="#f7f8fa", ink="black", font="Arial, sans-serif", with_text=True),
    "hand": partial(plot, by_hand=True),
    "hand photo": photographed,
    "plotter": plotter,
}
