"""A figure to a picture, with the pixel position of everything in it."""

import io
from dataclasses import dataclass
from math import ceil

import numpy as np
from PIL import Image, ImageFilter

from fgeo_parser.figure.arrangement import Arrangement
from fgeo_parser.figure.curves import Ring
from fgeo_parser.figure.drawing.canvas import Box, Canvas
from fgeo_parser.figure.drawing.notes import Notes
from fgeo_parser.figure.drawing.styles import STYLES, Style
from fgeo_parser.figure.model import Circle, Figure, Segment
from fgeo_parser.figure.plane import TURN, sweep, unit
from fgeo_parser.figure.regions import outlines

Pixel = tuple[float, float]


@dataclass
class Drawing:
    """Positions are in pixels from the top left corner, y downwards. Lists follow those of the figure."""

    image: Image.Image
    points: dict[str, Pixel]
    segments: list[tuple[Pixel, Pixel]]  # rays and lines end at the picture's edge
    circles: list[tuple[float, float, float]]  # x, y, radius
    marks: list[Pixel]
    labels: list[Box]
    letters: dict[str, Box]


def render(figure: Figure, style: Style = STYLES["textbook"]) -> Drawing:
    placed, canvas = _fitted(figure, style)
    for region in placed.regions:
        canvas.shade(outlines(placed, region), region.colour)
    if style.shade and not placed.regions:
        canvas.fill(_face_outline(placed, style.seed) or [0j, 0j], style.shade)
    strokes = [_stroke(segment, placed, canvas) for segment in placed.segments]
    for segment, stroke in zip(placed.segments, strokes, strict=True):
        canvas.line(*stroke, style.ink, segment.dashed)
    for circle in placed.circles:
        for start, turn in _spans(circle, placed):
            canvas.arc(circle.centre, start, turn, style.ink, circle.dashed)
    notes = Notes(placed, canvas)
    marks = [_pixel(notes.mark(mark)) for mark in placed.marks]
    lettered = [name for name in placed.points if name not in placed.unlabelled]
    ends = "".join(segment.ends for segment in placed.segments if segment.kind == "segment")
    for name in lettered:  # a point where no segment ends would be lost without a dot
        radius = style.dot or (name not in ends) * 1.5 * style.stroke
        canvas.dot(placed.points[name], radius * style.size, style.letter_ink if radius else style.ink)
    # Whatever has the least choice of place is written first.
    boxes = {label: notes.label(label) for label in placed.labels if label.kind == "angle"}
    letters = {name: notes.letter(name) for name in lettered}
    boxes |= {label: notes.label(label) for label in placed.labels if label.kind != "angle"}
    return Drawing(
        image=_worn(canvas.picture(), style),
        points={name: _pixel(at) for name, at in placed.points.items()},
        segments=[(_pixel(start), _pixel(end)) for start, end in strokes],
        circles=[(*_pixel(circle.centre), circle.radius) for circle in placed.circles],
        marks=marks,
        labels=[boxes[label] for label in placed.labels],
        letters=letters,
    )


def _pixel(at: complex) -> Pixel:
    return float(at.real), float(-at.imag)


def _spans(circle: Circle, figure: Figure) -> list[tuple[complex, float]]:
    ends = ([figure.points[name] for name in arc] for arc in circle.arcs)
    spans = [(circle.centre + unit(a - circle.centre) * circle.radius, sweep(a, circle.centre, b)) for a, b in ends]
    return spans or [(circle.centre + circle.radius, TURN)]


def _arc_path(centre: complex, start: complex, turn: float) -> np.ndarray:
    return centre + (start - centre) * np.exp(1j * turn * np.arange(33) / 32)


def _fitted(figure: Figure, style: Style) -> tuple[Figure, Canvas]:
    """The figure in pixels, and a canvas with room round it for writing."""
    paths = [_arc_path(circle.centre, *span) for circle in figure.circles for span in _spans(circle, figure)]
    outline = np.concatenate([np.array([*figure.points.values()], complex), *paths])
    low, high = (complex(pick(outline.real), pick(outline.imag)) if outline.size else 0j for pick in (np.min, np.max))
    longest = max((len(label.text) for label in figure.labels if label.kind != "angle" or label.reflex), default=0)
    margin = style.size * min(style.text * (1.5 + 0.9 * bool(longest) + 0.3 * max(longest - 2, 0)), 0.2)
    extent = high - low
    factor = (style.size - 2 * margin) / (max(extent.real, extent.imag) or 1)
    width, height = (
        style.size if style.square else ceil(side * factor + 2 * margin - 1e-6) for side in (extent.real, extent.imag)
    )
    shift = complex(width, -height) / 2 - factor * (low + high) / 2
    return figure.transformed(factor, shift), Canvas(width, height, style)


def _stroke(segment: Segment, figure: Figure, canvas: Canvas) -> tuple[complex, complex]:
    def edge(start: complex, step: complex) -> complex:
        axes = ((start.real, step.real, canvas.width), (-start.imag, -step.imag, canvas.height))
        return start + step * min(((side if speed > 0 else 0) - at) / speed for at, speed, side in axes if speed)

    a, b = (figure.points[name] for name in segment.ends)
    return edge(a, a - b) if segment.kind == "line" else a, b if segment.kind == "segment" else edge(b, b - a)


def _face_outline(figure: Figure, seed: int) -> list[complex]:
    arrangement = Arrangement(figure)
    faces, outline = arrangement.faces.closed, []
    for edge in faces[seed % len(faces)] if faces else ():
        outline.append(tail := arrangement.at[edge.tail])
        if isinstance(edge.curve, Ring):
            centre, sense = edge.curve.circle.centre, 1 if edge.curvature > 0 else -1
            turn = sweep(*(tail, centre, arrangement.at[edge.head])[::sense]) or TURN
            outline.extend(_arc_path(centre, tail, sense * turn))
    return outline


def _worn(image: Image.Image, style: Style) -> Image.Image:
    if style.blur:
        image = image.filter(ImageFilter.GaussianBlur(style.blur * style.size))
    if style.noise:
        grain = np.random.default_rng(style.seed).standard_normal((image.height, image.width, 1), np.float32)
        image = Image.fromarray((np.asarray(image) + style.noise * grain).clip(0, 255).astype(np.uint8))
    if style.jpeg_quality:
        image.save(buffer := io.BytesIO(), "JPEG", quality=style.jpeg_quality)
        image = Image.open(buffer).convert("RGB")
    return image
