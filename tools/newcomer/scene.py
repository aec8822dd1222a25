"""An exercise as polylines and texts, in pixels with y downwards. None of the project's drawing code is used."""

from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from fgeo_parser.figure.plane import segment_distance, unit
from newcomer.problems import Exercise

SIDE, MARGIN, EM = 400, 70, 22


@dataclass
class Scene:
    width: int
    height: int
    strokes: list[np.ndarray] = field(default_factory=list)
    marks: list[np.ndarray] = field(default_factory=list)
    dots: list[complex] = field(default_factory=list)
    texts: list[tuple[complex, str]] = field(default_factory=list)  # by their centres


def scene_of(exercise: Exercise) -> Scene:
    circle = exercise.radius * np.exp(2j * np.pi * np.linspace(0, 1, 181))
    outline = np.conj([*exercise.points.values(), *(circle if exercise.radius else ())]).astype(complex)
    corner, extent = complex(outline.real.min(), outline.imag.min()), (np.ptp(outline.real), np.ptp(outline.imag))
    scale = SIDE / max(extent)

    def placed(position):
        return (np.conj(position) - corner) * scale + MARGIN * (1 + 1j)

    at = {name: placed(position) for name, position in exercise.points.items()}
    scene = Scene(*(round(side * scale) + 2 * MARGIN for side in extent))
    scene.strokes = [np.array([at[a], at[b]]) for path in exercise.paths.split() for a, b in pairwise(path)]
    scene.strokes += [placed(circle)] * bool(exercise.radius)
    scene.dots = [at["O"]] if "O" in at else []
    middle = np.mean(list(at.values()))
    for names, note in exercise.notes.items():
        (_on_segment if len(names) == 2 else _in_angle)(scene, [at[name] for name in names], note, middle)
    for name in filter(str.isupper, at):
        scene.texts.append((_clearest(scene, at[name]), name))
    return scene


def _on_segment(scene: Scene, ends: list[complex], note: str, middle: complex) -> None:
    centre, along = sum(ends) / 2, unit(ends[1] - ends[0])
    outward = max(1j * along, -1j * along, key=lambda side: abs(centre + side - middle))
    if note == "|":
        scene.marks.append(centre + outward * np.array([-8, 8]))
    else:
        scene.texts.append((centre + outward * EM * (0.8 + 0.25 * (len(note) - 1) * abs(outward.real)), note))


def _in_angle(scene: Scene, corners: list[complex], note: str, middle: complex) -> None:
    vertex = corners[1]
    first, second = unit(corners[0] - vertex), unit(corners[2] - vertex)
    if note == "right":
        scene.marks.append(vertex + 16 * np.array([first, first + second, second]))
        return
    turn = np.angle(second / first)
    scene.marks.append(vertex + (22 + 3 * len(scene.marks)) * first * np.exp(1j * turn * np.linspace(0, 1, 20)))
    scene.texts.append((vertex + unit(first + second) * (24 + 22 / abs(turn) + 4.5 * len(note)), note))


def _clearest(scene: Scene, point: complex) -> complex:
    spots = point + EM * np.exp(2j * np.pi * np.arange(24) / 24)
    gaps = [segment_distance(spots, a, b) for line in scene.strokes + scene.marks for a, b in pairwise(line)]
    gaps += [abs(spots - centre) - EM for centre, _ in scene.texts]
    return spots[np.argmax(np.min(gaps, axis=0))]
