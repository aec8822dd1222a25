"""Parse and solve a built-in picture."""

import argparse

from fgeo_parser.cdl import Problem
from fgeo_parser.cli.common import print_problem
from fgeo_parser.config import EXAMPLES_DIR
from fgeo_parser.pipeline import parse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The demo takes none."""


def run(args: argparse.Namespace) -> int:
    from fgeo_parser.solving import solve

    picture = EXAMPLES_DIR / "altitude.png"
    text = Problem.load(picture.with_suffix(".json")).extra["problem_text_en"]
    print(f"Picture: {picture}\nText: {text}\n", flush=True)
    problem = parse(picture, text)
    print_problem(problem)
    solution = solve(problem)
    print(f"\n{solution.explain()}")
    return 0 if solution.status == "solved" else 1
