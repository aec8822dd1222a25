"""Solve one problem, and explain the solution. The exit status is 1 if the problem is invalid."""

from __future__ import annotations

import argparse
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from fgeo_parser.cdl import Problem
from fgeo_parser.cdl.wording import LANGUAGES
from fgeo_parser.cli.common import add_model_options, add_timeout_option
from fgeo_parser.cli.worksheets import DIAGRAM_HELP, add_worksheet_options, parse_one, run_all, show_printed_text
from fgeo_parser.errors import InputError
from fgeo_parser.files import atomic_path

if TYPE_CHECKING:
    from fgeo_parser.solver.solution import Solution


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("diagram", nargs="?", metavar="DIAGRAM", help=DIAGRAM_HELP)
    parser.add_argument("--text", help="the problem's text, in English or Chinese")
    parser.add_argument("--cdl", metavar="FILE", help="a problem's JSON file, in place of a diagram and a text")
    parser.add_argument("--lang", type=str.lower, choices=LANGUAGES, default="en", help="the solution's language")
    add_worksheet_options(parser)
    add_timeout_option(parser)
    parser.add_argument("--predictor", action="store_true", help="let the theorem predictor order the search")
    parser.add_argument(
        "--draw", type=Path, metavar="OUT.png", help="save the solution's lettered figure, or its counter-example"
    )
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print the answer, the steps and the problem as JSON")
    form.add_argument("--markdown", action="store_true", help="print the solution as Markdown with LaTeX")
    add_model_options(parser)


def run(args: argparse.Namespace) -> int:
    from fgeo_parser.solver.solve import solve

    if args.cdl and (args.diagram or args.text):
        raise InputError("--cdl holds a whole problem, so it goes with neither a diagram nor --text.")
    if not (args.cdl or args.diagram or args.text):
        raise InputError("There is nothing to solve. Give a diagram, --text or both, or else --cdl FILE.")

    def solved(problem: Problem) -> Solution:
        return solve(problem, args.timeout, predictor=args.predictor)

    if args.all and args.draw:
        raise InputError("--draw saves one figure, so it does not go with --all.")
    if args.all:
        return run_all(args, lambda each: solved(each).to_dict(args.lang), lambda each: _show(each, solved(each), args))
    problem = Problem.load(args.cdl) if args.cdl else parse_one(args)
    solution = solved(problem)
    if args.draw:
        with atomic_path(args.draw) as path:
            solution.draw().save(path, "PNG")
    if args.json:
        print(json.dumps(solution.to_dict(args.lang), indent=2))
    elif solution.status != "invalid":
        _show(problem, solution, args)
    else:
        show_printed_text(problem, args.lang)
    if solution.status == "invalid":
        raise InputError(f"The problem is invalid. {solution.to_row()['reason']}")
    return 0


def _show(problem: Problem, solution: Solution, args: argparse.Namespace) -> None:
    show_printed_text(problem, args.lang)
    print(solution.explain(args.lang, args.markdown), flush=True)
    noted = {note.message for note in solution.notes}  # the solution has said those that matter
    for warning in dict.fromkeys(problem.warnings + solution.warnings):
        if warning not in noted:
            print(f"warning: {warning}", file=sys.stderr)
