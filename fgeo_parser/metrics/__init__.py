"""Scoring predicted CDL against gold CDL."""

from fgeo_parser.metrics.evaluator import evaluate
from fgeo_parser.metrics.parts import DIAGRAM_PARTS, LANGUAGE_PARTS, PARTS
from fgeo_parser.metrics.scores import METRICS, Report

__all__ = ["DIAGRAM_PARTS", "LANGUAGE_PARTS", "METRICS", "PARTS", "Report", "evaluate"]
