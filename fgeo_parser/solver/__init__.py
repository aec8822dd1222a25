"""Solves a problem in CDL by applying theorems until the goal is known."""

from fgeo_parser.solver.proof import Application, Proof, Step
from fgeo_parser.solver.prover import prove

__all__ = ["Application", "Proof", "Step", "prove"]
