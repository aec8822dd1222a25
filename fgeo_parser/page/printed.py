"""One problem as it was found on a page."""

from dataclasses import dataclass, field

from PIL import Image

from fgeo_parser.cdl.notes import Box, Note
from fgeo_parser.page.glyphs import Glyph, text_of
from fgeo_parser.vision.picture import Source


@dataclass(frozen=True, eq=False)
class PrintedProblem:
    picture: Source  # the whole page, which boxes refer to: what the user gave, unless it had to be turned
    figure: Image.Image | None  # a part of it, with the prose rubbed out
    offset: tuple[int, int] = (0, 0)  # of the figure's top left corner, in the figure's pixels
    reduction: float = 1.0  # pixels of `picture` to one of `figure`
    glyphs: tuple[Glyph, ...] = ()
    number: str | None = None
    page: int = 1
    notes: tuple[Note, ...] = ()
    figure_doubt: Note | None = None  # why the figure's labels may not all be printed ones
    is_photo: bool = False
    has_smudged_prose: bool = False

    @property
    def text(self) -> str:
        return text_of(self.glyphs)

    def on_page(self, box: Box) -> Box:
        """A box of the figure."""
        x, y = self.offset
        left, top, right, bottom = (
            round((side + shift) * self.reduction, 1) for side, shift in zip(box, (x, y, x, y), strict=True)
        )
        return left, top, right, bottom


@dataclass
class Carried:
    """What a page hands on to the next."""

    instruction: list[Glyph] = field(default_factory=list)
    is_bracketed: bool | None = None  # whether (1) numbers a problem, and not a part. None until a number is seen
