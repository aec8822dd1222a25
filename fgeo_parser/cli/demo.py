"""Parse and solve a built-in picture."""

import argparse

from fgeo_parser.cdl import Problem
from fgeo_parser.cli.common import print_problem
from fgeo_parser.parsing.pipeline import parse
from fgeo_parser.paths import EXAMPLES_DIR


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The demo takes none."""


def run(args: argparse.Namespace) -> int:
    from fgeo_parser.solver.solve import solve

    picture = EXAMPLES_DIR / "altitude.png"
    text = Problem.load(picture.with_suffix(".json")).extra["problem_text_en"]
    print(f"Picture: {picture}\nText: {text}\n", flush=True)
    problem = parse(picture, text)
    print_problem(problem)
    solution = solve(problem)
    print(f"\n{solution.explain()}")
    return 0 if solution.status == "solved" else 1
