"""Options and output that several subcommands share."""

import argparse
import json
import math
import os
import sys
from pathlib import Path

from fgeo_parser.cdl import Problem
from fgeo_parser.cdl.problem import CDL_KEYS
from fgeo_parser.config import DEFAULT_TIMEOUT
from fgeo_parser.errors import InputError


def add_model_options(parser: argparse.ArgumentParser) -> None:
    kinds = "a training run's folder, a checkpoint or a weights folder"
    parser.add_argument("--diagram-model", metavar="PATH", help=f"{kinds} (default: the shipped model)")
    parser.add_argument("--text-model", metavar="PATH", help=f"{kinds} (default: the shipped model)")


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


def print_problem(problem: Problem, as_json: bool = False) -> None:
    """JSON holds its warnings. Otherwise they go to standard error."""
    if as_json:
        print(json.dumps(problem.to_dict(), indent=2))
        return
    for key in CDL_KEYS:
        print(f"{key}:", *(problem.statements(key) or ["(none)"]), sep="\n  ", flush=True)
    for warning in problem.warnings:
        print(f"warning: {warning}", file=sys.stderr)


def refuse_overwriting(source: Path, target: Path) -> None:
    if os.path.exists(source) and os.path.exists(target) and os.path.samefile(source, target):
        raise InputError(f"{target} is the input. Write to another file.")
