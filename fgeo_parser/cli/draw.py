"""Draw a figure as a PNG picture, or save it as an editable GeoGebra file."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from fgeo_parser.cli.common import positive_integer, refuse_overwriting
from fgeo_parser.errors import InputError
from fgeo_parser.files import atomic_path

STYLE_NAMES = ("textbook", "geogebra", "colour", "scan")
_SIZES = range(64, 4097)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a .ggb, or the JSON of a figure or of a problem")
    parser.add_argument("--out", type=Path, required=True, metavar="PATH", help="a .png or a .ggb")
    parser.add_argument("--style", choices=STYLE_NAMES, default="textbook", help="default: %(default)s")
    parser.add_argument("--size", type=positive_integer, metavar="PIXELS", help="of the picture's longer side")


def run(args: argparse.Namespace) -> int:
    from fgeo_parser.figure.drawing import STYLES, render
    from fgeo_parser.figure.geogebra import write_ggb
    from fgeo_parser.figure.loading import load_figure

    style = replace(STYLES[args.style], size=args.size or STYLES[args.style].size)
    if args.out.suffix.lower() not in (".png", ".ggb"):
        raise InputError(f"{args.out} must end in .png or .ggb.")
    if style.size not in _SIZES:
        raise InputError(f"--size must be from {_SIZES[0]} to {_SIZES[-1]} pixels.")
    figure, warnings = load_figure(args.file)
    refuse_overwriting(args.file, args.out)
    if args.out.suffix.lower() == ".ggb":
        write_ggb(figure, args.out)
    else:
        with atomic_path(args.out) as temporary:
            render(figure, style).image.save(temporary)
    for warning in warnings:
        print(f"warning: {warning}", file=sys.stderr)
    return 0
