"""GeoGebra's .ggb files, in and out."""

from fgeo_parser.figure.geogebra.archive import is_ggb
from fgeo_parser.figure.geogebra.reader import read_ggb
from fgeo_parser.figure.geogebra.writer import write_ggb

__all__ = ["is_ggb", "read_ggb", "write_ggb"]
