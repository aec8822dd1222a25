"""Sharing a page's prose and figures among its numbered problems."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from fgeo_parser.cdl.notes import Box
from fgeo_parser.page import boxes, cues
from fgeo_parser.page.drawings import Drawing
from fgeo_parser.page.glyphs import Piece
from fgeo_parser.page.heads import Head, anchor
from fgeo_parser.page.sentences import LINE_GAP

_COLUMN_SLACK = 3  # capitals by which the numbers of one column may be out of line
_INSTRUCTION_GAP = 5  # the most capitals between an instruction and the number under it
_NAMES_FIGURE = re.compile(r"(?i)图|figure|diagram|shown|below")


@dataclass(eq=False)
class Cell:
    """What belongs to one problem. The cell with no number holds what comes before the first."""

    number: str | None = None
    rank: int = 0
    anchor: Box = (0, 0, 0, 0)  # the line that the number begins
    column: int = 0
    pieces: list[Piece] = field(default_factory=list)
    drawings: list[Drawing] = field(default_factory=list)
    instruction: list[Piece] = field(default_factory=list)  # what stands over it, and serves those after it too

    @property
    def text(self) -> str:
        return " ".join(piece.text for piece in self.pieces)


def share_out(whole: Cell, heads: dict[Piece, Head], size: float) -> tuple[Cell, list[Cell]]:
    """What precedes the first number, and the numbered cells in the order of their numbers' printing."""
    opening = Cell()
    cells = [Cell(head.name, head.rank, anchor(piece, head, whole.pieces, size)) for piece, head in heads.items()]
    edges = _column_edges([piece.box for piece in heads], size)
    for cell in cells:
        cell.column = sum(edge <= cell.anchor[0] for edge in edges) - 1
    sheet = _Sheet(opening, _ordered(cells), edges, size)
    for cell, (piece, head) in zip(cells, heads.items(), strict=True):
        if rest := piece.glyphs[head.length :]:
            cell.pieces.append(replace(piece, glyphs=rest, box=(rest[0].box[0], *piece.box[1:])))
    for piece in sorted(whole.pieces, key=lambda piece: piece.box[0]):
        if piece not in heads:
            sheet.owner(piece.box[0], boxes.middle(piece.box)[1]).pieces.append(piece)
    sheet.lift_instructions()
    sheet.place(whole.drawings)
    return opening, sheet.cells


def _column_edges(lines: list[Box], size: float) -> list[float]:
    """From the numbered lines. Numbers that most of the lines to their left run past are only indented."""
    lefts = sorted(line[0] for line in lines)
    edges = lefts[:1]
    for before, left in pairwise(lefts):
        runs_past = [line[2] > left + size for line in lines if edges[-1] <= line[0] < left]
        is_beside = any(a[0] < left <= b[0] and boxes.gap_down(a, b) < 0 for a in lines for b in lines)
        if left - before > 2 * _COLUMN_SLACK * size and (is_beside or 2 * sum(runs_past) <= len(runs_past)):
            edges.append(left)
    return edges


def _ordered(cells: list[Cell]) -> list[Cell]:
    """Down the columns or along the rows, whichever makes the numbers rise."""
    down = sorted(cells, key=lambda cell: (cell.column, cell.anchor[1]))
    numbers = [cell.rank for cell in down]
    return down if len(set(numbers)) < len(numbers) else sorted(down, key=lambda cell: cell.rank)


@dataclass
class _Sheet:
    opening: Cell
    cells: list[Cell]
    edges: list[float]  # the left of each column
    size: float

    def column(self, x: float) -> int:
        return max(sum(edge - self.size <= x for edge in self.edges) - 1, 0)

    def owner(self, x: float, y: float) -> Cell:
        column = self.column(x)
        above = [cell for cell in self.cells if cell.anchor[1] - 0.3 * self.size < y]
        # A problem may run across the columns to its right.
        reaching = [
            cell
            for cell in above
            if cell.column == column
            or any(self.column(p.box[0]) < column <= self.column(p.box[2] - 2 * self.size) for p in cell.pieces)
        ]
        if reaching:
            return max(reaching, key=lambda cell: cell.anchor[1])
        first = next((at for at, cell in enumerate(self.cells) if cell.column == column), 0)
        is_flowing = first > 0 and all(cell.column >= column for cell in self.cells[first:])
        if is_flowing and y > min(cell.anchor[1] for cell in self.cells) - 3 * self.size:
            return self.cells[first - 1]  # the top of a column carries on from the foot of the last
        return self.opening

    def lift_instructions(self) -> None:
        """A line in the margin, just over a problem that asks nothing, begins a section and ends no problem."""
        for last, cell in reversed(list(pairwise(cell for cell in self.cells if cell.column == 0))):
            top = cell.anchor[1]
            lines: list[Piece] = []
            for piece in sorted(last.pieces, key=lambda piece: -piece.box[1]):
                is_near = top - piece.box[3] < (LINE_GAP if lines else _INSTRUCTION_GAP) * self.size
                if is_near and last.anchor[3] < piece.box[1] < top and piece.box[0] < cell.anchor[0] + self.size / 2:
                    top, lines = piece.box[1], [piece, *lines]
            text = " ".join(piece.text for piece in lines)
            is_apart = all(top - piece.box[3] > self.size for piece in last.pieces if piece not in lines)
            if is_apart and cues.ASKS.search(text) and not cues.GIVEN.search(text) and not cues.ASKS.search(cell.text):
                cell.instruction, last.pieces = lines, [piece for piece in last.pieces if piece not in lines]

    def place(self, drawings: list[Drawing]) -> None:
        for drawing in sorted(drawings, key=lambda drawing: drawing.box[1]):
            cell = self._captioned(drawing) or self._beside(drawing) or self.owner(*boxes.middle(drawing.box))
            cell.drawings.append(drawing)
        if len(self.cells) > 1:
            self._move_down()
            self._move_right()
            self._deal_rows()

    def _captioned(self, drawing: Drawing) -> Cell | None:
        """The problem that its caption names, or the only one that cites it."""
        number, names = cues.captioned_number(drawing.caption), set(cues.FIGURE_NAME.findall(drawing.caption))
        owners = [c for c in self.cells if c.number == number or names & set(cues.FIGURE_NAME.findall(c.text))]
        return owners[0] if len(owners) == 1 else None

    def _beside(self, drawing: Drawing) -> Cell | None:
        """The first problem with no figure yet whose number is level with the drawing."""
        column = self.column(boxes.middle(drawing.box)[0])
        level = [
            cell
            for cell in self.cells
            if cell.column == column
            and drawing.box[1] - self.size < cell.anchor[3]
            and cell.anchor[1] < drawing.box[3] + (0 if cell.pieces else 1.5 * self.size)
        ]
        top = self.owner(boxes.middle(drawing.box)[0], drawing.box[1] + self.size)
        # A tall figure that begins beside one problem's text may hang down beside the next.
        if not top.drawings and top.number and any(boxes.gap_down(p.box, drawing.box) < 0 for p in top.pieces):
            return top
        return next((cell for cell in level if not cell.drawings), level[0] if level else None)

    def _move_down(self) -> None:
        """Where each figure is printed above its problem, the first has no owner and the last problem has none."""
        if not any(drawing.has_labels for drawing in self.opening.drawings) or self.cells[-1].drawings:
            return
        if sum(bool(cell.drawings) for cell in self.cells[:-1]) * 2 < len(self.cells) - 1:
            return
        drawings = [drawing for cell in (self.opening, *self.cells) for drawing in cell.drawings]
        for cell in (self.opening, *self.cells):
            cell.drawings = []
        for drawing in drawings:
            x, y = boxes.middle(drawing.box)
            below = [cell for cell in self.cells if cell.column == self.column(x) and cell.anchor[1] > y]
            min(below, key=lambda cell: cell.anchor[1], default=self.opening).drawings.append(drawing)

    def _move_right(self) -> None:
        """A figure that stands to the left of its number has been taken for the last column's."""
        for cell in sorted(self.cells, key=lambda cell: -cell.column):
            for other in self.cells:
                if cell.drawings or other.column != cell.column - 1 or len(other.drawings) < 2:
                    continue
                drawing = max(other.drawings, key=lambda drawing: drawing.box[0])
                is_level = boxes.gap_down(drawing.box, cell.anchor) < self.size
                if is_level and all(piece.box[2] < drawing.box[0] for piece in other.pieces):
                    other.drawings.remove(drawing)
                    cell.drawings.append(drawing)

    def _deal_rows(self) -> None:
        """A row of figures after several problems holds one for each, in order."""
        for at, cell in enumerate(self.cells):
            takers = self.cells[max(at + 1 - len(cell.drawings), 0) : at]
            if takers and all(not each.drawings and _NAMES_FIGURE.search(each.text) for each in takers):
                cell.drawings.sort(key=lambda drawing: drawing.box[0])
                for taker in takers:
                    taker.drawings.append(cell.drawings.pop(0))
