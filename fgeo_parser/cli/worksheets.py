"""The options by which `parse` and `solve` take one problem of a worksheet, or all of them."""

import argparse
import json
from collections.abc import Callable
from typing import Any

from fgeo_parser.cdl import Problem
from fgeo_parser.errors import InputError
from fgeo_parser.messages import message
from fgeo_parser.parsing.pipeline import parse
from fgeo_parser.parsing.worksheets import parse_all, pick

DIAGRAM_HELP = "a figure, a screenshot, a photo, a PDF, or a GeoGebra .ggb file"


def add_worksheet_options(parser: argparse.ArgumentParser) -> None:
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--all", action="store_true", help="every problem of a worksheet; --json then prints a list")
    which.add_argument("--number", metavar="N", help="only the worksheet's problem with this number")


def parse_one(args: argparse.Namespace) -> Problem:
    diagram = pick(_page(args), args.number, bool(args.text)) if args.number else args.diagram or None
    return parse(diagram, args.text, diagram_model=args.diagram_model, text_model=args.text_model)


def run_all(
    args: argparse.Namespace, as_json: Callable[[Problem], dict[str, Any]], show: Callable[[Problem], object]
) -> int:
    problems = parse_all(_page(args), args.text, diagram_model=args.diagram_model, text_model=args.text_model)
    if args.json:
        print(json.dumps([{"number": number} | as_json(problem) for number, problem in problems.items()], indent=2))
        return 0
    for place, (number, problem) in enumerate(problems.items()):
        if place:
            print()
        print(f"## {number}", flush=True)
        show(problem)
    return 0


def show_printed_text(problem: Problem, language: str = "en") -> None:
    """So that a misreading can be seen, and corrected with --text."""
    if problem.draft and problem.draft.text_from_picture:
        print(message("page_text_read", language, text=problem.draft.text), end="\n\n", flush=True)


def _page(args: argparse.Namespace) -> str:
    if not args.diagram:
        raise InputError("--all and --number choose among a page's problems. Give its picture or PDF.")
    return args.diagram
