"""Gathering the ink that is not prose into figures."""

from dataclasses import dataclass

import cv2
import numpy as np

from fgeo_parser.cdl.notes import Box
from fgeo_parser.page import boxes
from fgeo_parser.page.ink import Marks, chosen_in, spread

# All lengths are in capitals of the page's text.
_LINKING = 0.8  # marks within twice this of each other belong to one figure
_LEAST_SIDE = 2.2
LABEL_REACH = 3.5


@dataclass(frozen=True, eq=False)
class Drawing:
    """A figure with its labels."""

    marks: tuple[int, ...]
    box: Box
    has_labels: bool
    caption: str = ""

    def is_over(self, box: Box, size: float) -> bool:
        x, y = boxes.middle(box)
        return self.box[0] < x < self.box[2] and -2 < (y - self.box[3]) / size < 5


def find_drawings(
    marks: Marks, free: np.ndarray, strokes: np.ndarray, rules: np.ndarray, size: float, is_flat: bool
) -> list[Drawing]:
    """`free`, `strokes` and `rules` choose marks: the usable, the large, and the long level or upright ones."""
    groups = _clusters(marks, free & ~rules, size) + [[int(rule)] for rule in chosen_in(free & rules)]
    figures: list[list[int]] = []
    loose = []
    for group in sorted(groups, key=lambda group: -boxes.extent(marks.box_of(group))):
        box = marks.box_of(group)
        is_narrow = min(boxes.width(box), boxes.height(box)) < _LEAST_SIDE * size
        if host := next((each for each in figures if boxes.holds(marks.box_of(each), boxes.middle(box))), None):
            host += group
        elif is_narrow and not _is_lettered_line(marks, group, strokes):
            loose.append(group)
        elif (is_flat and (strokes[group].any() or len(group) > 8)) or any(
            _is_line_art(marks, index) for index in group if strokes[index]
        ):  # faint or dashed lines are many small marks
            figures.append(group)
    for _ in range(2):  # a label may hang on a dimension line, which hangs on the figure
        loose = _attached(loose, figures, marks, size)
    is_letter = (marks.extent > 0.3 * size) & ~strokes & ~rules
    return [Drawing(tuple(figure), marks.box_of(figure), bool(is_letter[figure].any())) for figure in figures]


def _clusters(marks: Marks, chosen: np.ndarray, size: float) -> list[list[int]]:
    step = max(round(size / 5), 1)
    mask = marks.mask(chosen)
    _, patches = cv2.connectedComponents(spread(spread(mask, step)[::step, ::step], _LINKING * size / step - 1))
    groups: dict[int, list[int]] = {}
    for index in chosen_in(chosen):
        top = marks.top[index]
        left = marks.left[index] + (marks.labels[top, marks.left[index] : marks.right[index]] == index).argmax()
        groups.setdefault(patches[top // step, left // step], []).append(index)
    return list(groups.values())


def _is_lettered_line(marks: Marks, group: list[int], strokes: np.ndarray) -> bool:
    is_line = strokes[group] & (marks.width[group] > 12 * marks.height[group])
    return bool(is_line.any()) and len(group) > 3


def _is_line_art(marks: Marks, index: int) -> bool:
    """As the edge of a page, a shadow and a thing on the desk are not: those run off the photo, or are solid."""
    height, width = marks.labels.shape
    left, top, right, bottom = marks.box(index)
    edges = (left < 3) + (top < 3) + (right > width - 3) + (bottom > height - 3)
    shape = marks.shape(index).view(np.uint8)
    outline = max(cv2.findContours(shape, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], key=cv2.contourArea)
    is_closed = cv2.contourArea(outline) > max(2 * marks.area[index], 0.2 * shape.size)
    is_broad = cv2.contourArea(cv2.convexHull(outline)) > 0.25 * shape.size
    return is_closed or (not edges and is_broad)


def _attached(loose: list[list[int]], figures: list[list[int]], marks: Marks, size: float) -> list[list[int]]:
    """Add each group to a figure that it is near. Returns the others."""
    frames = [marks.box_of(figure) for figure in figures]
    rest = []
    for group in loose if figures else ():
        box = marks.box_of(group)
        nearest = int(np.argmin([boxes.distance(box, frame) for frame in frames]))
        reach = max(LABEL_REACH * size, 0.15 * boxes.extent(frames[nearest]))
        fits = boxes.encloses(boxes.grown(frames[nearest], 2 * reach), box) and boxes.extent(box) > 0.35 * size
        if fits and boxes.distance(box, frames[nearest]) < reach:
            figures[nearest] += group
        else:
            rest.append(group)
    return rest
