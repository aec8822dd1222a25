"""Turn one problem's picture, text or both into CDL."""

import argparse

from fgeo_parser.cli.common import add_model_options, print_problem
from fgeo_parser.pipeline import parse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("diagram", nargs="?", metavar="DIAGRAM", help="the problem's picture, or a GeoGebra .ggb file")
    parser.add_argument("--text", help="the problem's text, in English or Chinese")
    parser.add_argument("--json", action="store_true", help="print the problem as JSON")
    add_model_options(parser)


def run(args: argparse.Namespace) -> int:
    problem = parse(args.diagram or None, args.text, diagram_model=args.diagram_model, text_model=args.text_model)
    print_problem(problem, args.json)
    return 0
