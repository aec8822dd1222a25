"""Finding the problems in a screenshot, a photo or a PDF: each one's number, figure and text."""

from fgeo_parser.page.printed import PrintedProblem
from fgeo_parser.page.splitting import read_page

__all__ = ["PrintedProblem", "read_page"]
