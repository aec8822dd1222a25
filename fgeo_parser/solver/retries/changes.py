"""How a problem was changed on the way to its answer or its guess."""

from dataclasses import dataclass

from fgeo_parser.messages import message
from fgeo_parser.solver.explain import Explanation
from fgeo_parser.solver.proof import AuxiliaryLine


@dataclass(frozen=True)
class Change:
    """An auxiliary line has `points`. A change of reading has `statements`, in CDL."""

    kind: str
    points: tuple[str, ...] = ()
    statements: tuple[str, ...] = ()

    def worded(self, explanation: Explanation, language: str) -> str:
        if not self.statements:
            return explanation.construction([AuxiliaryLine(self.kind, self.points)])
        first, *rest = clauses = [explanation.statement(each) for each in self.statements]
        comma = message("list_separator", language)
        return message(
            f"change_{self.kind}", language, statements=comma.join(clauses), first=first, rest=comma.join(rest)
        )
