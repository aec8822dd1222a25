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
_LEAST_LETTER, _LEAST_LABEL = 0.3, 0.35
_BELOW = (-2, 5)  # where a caption's middle may be, from the foot of its figure
# The rest are not.
_REACH_SHARE = 0.15  # of a large figure's size, by which its labels may stand off
_FEW_MARKS, _MANY_MARKS = 3, 8  # a lettered line has more than the first, and a dashed figure than the second
_LINE_RATIO = 12  # of width to height
_EDGE = 3  # pixels
_CLOSED, _BROAD = 0.2, 0.25  # the shares of its box that a stroke's outline, and its hull, must hold


@dataclass(frozen=True, eq=False)
class Drawing:
    """A figure with its labels."""

    marks: tuple[int, ...]
    box: Box
    has_labels: bool
    caption: str = ""

    def is_over(self, box: Box, size: float) -> bool:
        x, y = boxes.middle(box)
        return self.box[0] < x < self.box[2] and _BELOW[0] < (y - self.box[3]) / size < _BELOW[1]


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
        elif (is_flat and (strokes[group].any() or len(group) > _MANY_MARKS)) or any(
            _is_line_art(marks, index) for index in group if strokes[index]
        ):  # faint or dashed lines are many small marks
            figures.append(group)
    for _ in range(2):  # a label may hang on a dimension line, which hangs on the figure
        loose = _attached(loose, figures, marks, size)
    is_letter = (marks.extent > _LEAST_LETTER * size) & ~strokes & ~rules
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
    is_line = strokes[group] & (marks.width[group] > _LINE_RATIO * marks.height[group])
    return bool(is_line.any()) and len(group) > _FEW_MARKS


def _is_line_art(marks: Marks, index: int) -> bool:
    """As the edge of a page, a shadow and a thing on the desk are not: those run off the photo, or are solid."""
    height, width = marks.labels.shape
    left, top, right, bottom = marks.box(index)
    edges = (left < _EDGE) + (top < _EDGE) + (right > width - _EDGE) + (bottom > height - _EDGE)
    shape = marks.shape(index).view(np.uint8)
    outline = max(cv2.findContours(shape, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], key=cv2.contourArea)
    is_closed = cv2.contourArea(outline) > max(2 * marks.area[index], _CLOSED * shape.size)
    is_broad = cv2.contourArea(cv2.convexHull(outline)) > _BROAD * shape.size
    return is_closed or (not edges and is_broad)


def _attached(loose: list[list[int]], figures: list[list[int]], marks: Marks, size: float) -> list[list[int]]:
    """Add each group to a figure that it is near. Returns the others."""
    frames = [marks.box_of(figure) for figure in figures]
    rest = []
    for group in loose if figures else ():
        box = marks.box_of(group)
        nearest = int(np.argmin([boxes.distance(box, frame) for frame in frames]))
        reach = max(LABEL_REACH * size, _REACH_SHARE * boxes.extent(frames[nearest]))
        fits = boxes.encloses(boxes.grown(frames[nearest], 2 * reach), box) and boxes.extent(box) > _LEAST_LABEL * size
        if fits and boxes.distance(box, frames[nearest]) < reach:
            figures[nearest] += group
        else:
            rest.append(group)
    return rest
