"""FormalGeo's condition declaration language."""

from fgeo_parser.cdl.checks import Finding, check_problem
from fgeo_parser.cdl.construction import Construction
from fgeo_parser.cdl.normal import normal_form
from fgeo_parser.cdl.predicates import PREDICATES
from fgeo_parser.cdl.problem import Problem
from fgeo_parser.cdl.spellings import respell
from fgeo_parser.cdl.statements import parse_statement
from fgeo_parser.cdl.terms import CDLError, Term

__all__ = [
    "PREDICATES",
    "CDLError",
    "Construction",
    "Finding",
    "Problem",
    "Term",
    "check_problem",
    "normal_form",
    "parse_statement",
    "respell",
]
