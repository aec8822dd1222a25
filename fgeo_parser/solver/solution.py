"""What `solve` returns."""

from dataclasses import asdict
from functools import cached_property
from typing import Any

from fgeo_parser.cdl import Problem
from fgeo_parser.cdl.problem import CDL_KEYS
from fgeo_parser.solver import Proof
from fgeo_parser.solver.explain import Explanation, Step
from fgeo_parser.solver.retries.changes import Variant

FORMAT_VERSION = 1


class Solution:
    """`status` is "solved", "unsolved", "timeout", "invalid" or "contradiction".

    `answer` is exact, in SymPy's syntax, and `value` is its float. Both are None unless the problem was solved.
    `problem` is the problem as it was solved: with the reading that was taken, and any lines that were added.
    """

    def __init__(self, variant: Variant, proof: Proof) -> None:
        self._proof, self._changes = proof, variant.changes
        self.problem: Problem = variant.problem
        self.status: str = proof.status
        self.answer = proof.answer if proof.status == "solved" else None
        self.value = proof.value if proof.status == "solved" else None
        self.theorem_seqs = proof.theorem_seqs if proof.status == "solved" else []
        self.warnings = list(proof.warnings)

    @cached_property
    def steps(self) -> list[Step]:
        """In English. With no answer, they lead to the contradiction, or to what is known about the goal."""
        return Explanation(self.problem, self._proof).steps

    def explain(self, language: str = "en", markdown: bool = False) -> str:
        """The worded solution in "en" or "zh", as plain text or as Markdown with LaTeX."""
        explanation = Explanation(self.problem, self._proof, language, markdown)
        return explanation.text([(" ", "")[language == "zh"].join(self._worded_changes(explanation, language))])

    def to_row(self) -> dict[str, Any]:
        """The keys that `batch --solve` adds to a row."""
        row: dict[str, Any] = {
            "status": self.status,
            "answer": self.answer,
            "value": self.value,
            "theorem_seqs": self.theorem_seqs,
        }
        if self.status != "solved":
            row["reason"] = self._proof.message
        if self._changes:
            row["solved_as"] = {key: getattr(self.problem, key) for key in CDL_KEYS}
        return row

    def to_dict(self, language: str = "en") -> dict[str, Any]:
        explanation = Explanation(self.problem, self._proof, language)
        worded = self._worded_changes(explanation, language)
        return {
            "format_version": FORMAT_VERSION,
            **{key: value for key, value in self.to_row().items() if key != "solved_as"},
            "candidates": list(self._proof.candidates),
            "culprits": list(self._proof.culprits),
            "changes": [
                {"kind": change.kind, "text": text} for change, text in zip(self._changes, worded, strict=True)
            ],
            "steps": [
                asdict(step) | {"theorems": list(step.theorems), "uses": list(step.uses)} for step in explanation.steps
            ],
            "explanation": self.explain(language),
            "warnings": list(dict.fromkeys(self.problem.warnings + self.warnings)),
            "problem": self.problem.to_dict(),
        }

    def _worded_changes(self, explanation: Explanation, language: str) -> list[str]:
        return [change.worded(explanation, language == "zh") for change in self._changes]

    def _repr_markdown_(self) -> str:
        return self.explain(markdown=True)

    def __str__(self) -> str:
        return self.explain()

    def __repr__(self) -> str:
        return f"Solution(status={self.status!r}, answer={self.answer!r})"
