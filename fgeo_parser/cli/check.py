"""Validate a problem's JSON file. The exit status is 1 if it has an error."""

import argparse

from fgeo_parser.cdl import Problem, check_problem


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a JSON file with FormalGeo's CDL keys")


def run(args: argparse.Namespace) -> int:
    findings = check_problem(Problem.load(args.file))
    for finding in findings:
        print(f"{finding.severity}: {finding.message}")
    errors = sum(finding.severity == "error" for finding in findings)
    print(f"{args.file} has {errors} error{'s' if errors > 1 else ''}." if errors else f"{args.file} is valid.")
    return 1 if errors else 0
