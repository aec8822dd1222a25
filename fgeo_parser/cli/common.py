"""Options and output that several subcommands share."""

import argparse
import math
import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from fgeo_parser.cdl import Problem
from fgeo_parser.cdl.problem import CDL_KEYS
from fgeo_parser.errors import InputError
from fgeo_parser.paths import DEFAULT_TIMEOUT


def add_model_options(parser: argparse.ArgumentParser) -> None:
    kinds = "a training run's folder, a checkpoint or a weights folder"
    parser.add_argument("--diagram-model", metavar="PATH", help=f"{kinds} (default: the shipped model)")
    parser.add_argument("--text-model", metavar="PATH", help=f"{kinds} (default: the shipped model)")


def add_result_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--solve", action="store_true", help="add the solver's status and answer")
    add_timeout_option(parser)
    forms = "intergps gives the diagram as Inter-GPS's logic forms (default: cdl)"
    parser.add_argument("--format", type=str.lower, choices=("cdl", "intergps"), default="cdl", help=forms)


def add_timeout_option(parser: argparse.ArgumentParser) -> None:
    described = f"the solver's time limit for a problem, in seconds (default: {DEFAULT_TIMEOUT:g})"
    parser.add_argument("--timeout", type=_seconds, default=DEFAULT_TIMEOUT, metavar="S", help=described)


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise argparse.ArgumentTypeError(f"expected a number of seconds above 0, got {text!r}")
    return seconds


def positive_integer(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number of at least 1, got {text!r}")
    return int(text)


def print_problem(problem: Problem) -> None:
    print_lists({key: problem.statements(key) for key in CDL_KEYS}, problem.warnings)


def print_lists(lists: Mapping[str, Sequence[str]], warnings: Sequence[str]) -> None:
    for heading, items in lists.items():
        print(f"{heading}:", *(items or ["(none)"]), sep="\n  ", flush=True)
    for warning in warnings:
        print(f"warning: {warning}", file=sys.stderr)


def refuse_overwriting(source: Path, target: Path) -> None:
    if os.path.exists(source) and os.path.exists(target) and os.path.samefile(source, target):
        raise InputError(f"{target} is the input. Write to another file.")
