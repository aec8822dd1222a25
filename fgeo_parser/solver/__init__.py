"""Solves a problem in CDL by applying theorems until the goal is known."""

from fgeo_parser.solver.engine.prover import prove
from fgeo_parser.solver.proof import Application, Proof, Step

__all__ = ["Application", "Proof", "Step", "prove"]
