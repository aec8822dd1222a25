"""Parse a built-in example."""

import argparse

from fgeo_parser.cli.common import print_problem
from fgeo_parser.pipeline import Pipeline, Request

TEXT = "In △ABC, D is the midpoint of BC, AD ⊥ BC, AB = 13 and BC = 10. Find the length of AD."
CONSTRUCTION = ["Shape(AB,BD,DA)", "Shape(AD,DC,CA)", "Collinear(BDC)"]
SKETCH = r"""
        A
       /|\
      / | \
     /  |  \
    B---D---C
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The demo takes none."""


def run(args: argparse.Namespace) -> int:
    print(TEXT, SKETCH, "The construction is given. The rest is read from the text.\n", sep="\n", flush=True)
    print_problem(Pipeline().parse(Request(text=TEXT, given={"construction_cdl": CONSTRUCTION})))
    return 0
