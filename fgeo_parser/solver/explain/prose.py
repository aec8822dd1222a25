"""A whole solution: the question, the steps and the conclusion."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from fgeo_parser.cdl import PREDICATES, CDLError, Problem, Term, parse_statement
from fgeo_parser.cdl.statements import well_formed
from fgeo_parser.cdl.terms import Expression
from fgeo_parser.cdl.wording import LANGUAGES
from fgeo_parser.errors import InputError
from fgeo_parser.solver import proof as proofs
from fgeo_parser.solver.engine.printing import parse_number
from fgeo_parser.solver.explain.formulas import in_degrees, leaves
from fgeo_parser.solver.explain.labels import Labels
from fgeo_parser.solver.explain.phrasebook import Phrasebook
from fgeo_parser.solver.explain.sentences import StepWriter
from fgeo_parser.solver.explain.step import pair_conditions
from fgeo_parser.solver.explain.table import two_columns
from fgeo_parser.solver.explain.typesetting import marked


class Explanation:
    """A proof's wording in one language. With `markdown`, mathematics is LaTeX between dollar signs.

    `header` holds the lines that say what is given and asked.
    """

    def __init__(
        self,
        problem: Problem,
        proof: proofs.Proof | None = None,
        language: str = "en",
        markdown: bool = False,
    ) -> None:
        if language not in LANGUAGES:
            raise InputError(f"The language must be one of {', '.join(LANGUAGES)}, not {language!r:.20}.")
        self._proof = proof = proof or proofs.Proof("unsolved")
        self._language, self._markdown = language, markdown
        self._goal = proof.goal or next(iter(well_formed(problem.statements("goal_cdl"))), None)
        self._constructed = frozenset(proof.constructed)
        self._places = {line: place for place, line in enumerate(problem.text_cdl + problem.image_cdl)}
        labels = Labels(problem)
        stated = [step.statement for step in proof.steps if step.kind == "given"]
        stated += [condition for step in proof.steps for condition in pair_conditions(step, labels)]
        stated += [step.statement for step in proof.steps]
        self._phrases = phrases = Phrasebook(
            labels, [self._goal, *stated] if self._goal else stated, language == "zh", markdown
        )
        self.words, self.quoted = phrases.words, phrases.typesetter.prose
        self.header = list(filter(None, self._question()))
        is_claim = self._goal is not None and self._goal.name != "Value" and proof.status == "solved"
        self._is_table = is_claim and language == "en"
        self.steps = (
            two_columns(proof.steps, phrases, self._constructed)
            if self._is_table
            else StepWriter(proof.steps, phrases).steps()
        )

    def text(self, preface: Sequence[str] = ()) -> str:
        """The whole solution. `preface` is sentences that come before its steps."""
        blocks = [*self.header, *preface, self.body(), self.conclusion()]
        return ("\n\n" if self._markdown else "\n").join(filter(None, blocks))

    def body(self) -> str:
        """The numbered steps. In Markdown, an English proof is a table of statements and reasons."""
        if self._is_table and self._markdown and not self._phrases.names.letters:
            cells = ((step.claim.replace("|", r"\vert "), step.reason) for step in self.steps)
            rows = (f"| {number} | {claim} | {reason} |" for number, (claim, reason) in enumerate(cells, 1))
            return "\n".join(["| | Statement | Reason |", "|---|---|---|", *rows])
        line_end = "；" + "  " * self._markdown + "\n   "  # as in a textbook, each inference has a line
        return "\n".join(f"{step.number}. {re.sub('；(?!即)', line_end, step.text)}" for step in self.steps)

    def construction(self, lines: Sequence[proofs.AuxiliaryLine]) -> str:
        """The sentences that draw auxiliary lines."""
        phrases, sentences = self._phrases, []
        spoken = {point for step in self._proof.steps for point in step.statement.points}
        lines = [
            line for line in lines if line.kind not in ("crossing", "point") or line.points[0] in spoken or not spoken
        ]
        for kind, group in groupby(lines, key=lambda line: line.kind):
            if kind == "join":
                segments = [phrases.labels.segment(line.points[0]) for line in group]
                listed = "、".join(segments) if phrases.zh else phrases.listed(segments)
                sentences.append(phrases.about(kind, listed))
            else:
                sentences += [phrases.about(kind, *line.points) for line in group]
        return phrases.joined(sentences)

    def number(self, exact: str, degrees: bool = False) -> str:
        """An answer in SymPy's syntax, such as "3*sqrt(2)/2" or "2*s", as a textbook prints it."""
        return self._phrases.maths(self._phrases.quantities.formula(parse_number(exact), degrees))

    def statement(self, statement: str | Term) -> str:
        """Any statement, goal or quantity as a clause. Malformed CDL is shown as it stands."""
        try:
            term = parse_statement(statement) if isinstance(statement, str) else statement
        except CDLError:
            return self._phrases.typesetter.quoted(str(statement))
        is_quantity = PREDICATES[term.name].role in ("measure", "operator")
        return self._phrases.given(Term("Value", (term,)) if is_quantity else term)

    def conclusion(self) -> str:
        proof, goal, phrases = self._proof, self._goal, self._phrases
        if proof.status == "solved" and goal:
            if goal.name != "Value":
                return phrases.say("proved", phrases.clause(goal))
            return phrases.say("solved", phrases.answer(goal, str(proof.answer)) + self._approximation(goal))
        if proof.candidates and goal:
            return phrases.say("ambiguous", phrases.listed([phrases.answer(goal, value) for value in proof.candidates]))
        if proof.status == "contradiction" and proof.culprits:
            culprits = phrases.listed([self.statement(culprit) for culprit in proof.culprits])
            return phrases.say("contradiction" if self.steps else "clash", culprits)
        if proof.status in ("invalid", "contradiction"):
            cause = proof.cause.worded(self._language) if proof.cause else proof.message
            return phrases.say("invalid", phrases.typesetter.quoted(cause))
        known = [phrases.say("known", phrases.clause(step.statement)) for step in proof.steps[-1:]]
        return phrases.joined([phrases.say(proof.status), *known])

    def _question(self) -> Iterator[str]:
        phrases = self._phrases
        yield self._names()
        givens = [step.statement for step in self._proof.steps if step.kind == "given"]
        givens = [given for given in givens if str(given) not in self._constructed and not _goes_without_saying(given)]
        givens.sort(key=lambda given: self._places.get(str(given), len(self._places)))
        if givens and self._proof.status != "unsolved":  # a part of them would pass for all that was read
            yield phrases.say("given", (", ", "，")[phrases.zh].join(dict.fromkeys(self._givens(givens))))
        if self._goal and self._proof.status != "invalid":
            is_claim = self._goal.name in ("Equal", "Relation")
            yield phrases.say("prove" if is_claim else "find", phrases.clause(self._goal))
        has_arcs = any(re.search("Of(Arc|Sector)", leaf) for formula in phrases.equations for leaf in leaves(formula))
        arcs = phrases.say("arcs") if has_arcs and not phrases.labels.has_arc_positions else ""
        yield phrases.joined([phrases.introductions(), arcs])

    def _names(self) -> str:
        """What our letters stand for in the problem's own words."""
        phrases, typesetter = self._phrases, self._phrases.typesetter
        statements = [step.statement for step in self._proof.steps] + ([self._goal] if self._goal else [])
        runs = {frozenset(run) for statement in statements for term in statement.walk() for run in term.runs}
        variables = {name for statement in statements for name in statement.variables}

        def sign(name: str) -> str:
            return "⊙" if name in phrases.labels.construction.circles else ""

        def with_article(words: str) -> str:
            return words if re.match(r"(?i)(the|an?|one|its|each)\b|[^a-z]", words) else phrases.say("the", words)

        clauses = [
            phrases.say(
                "stands_for", typesetter.maths(sign(name) + marked(name)), typesetter.prose(with_article(words))
            )
            for name, words in phrases.labels.names.items()
            if (name in variables or frozenset(name) in runs) and words.isascii() != phrases.zh
        ]
        measures = [term for statement in statements for term in statement.walk()]
        ends = (term.runs[0] for term in measures if term.name == "LengthOfLine")
        points = sorted(set().union(*ends, *(term.runs[0][1] for term in measures if term.name == "MeasureOfAngle")))
        crossings = [
            phrases.about("crossing", point, *lines) for point in points if (lines := phrases.labels.crossing(point))
        ]
        return phrases.joined([phrases.say("let", phrases.listed(clauses)) if clauses else "", *crossings])

    def _givens(self, givens: list[Term]) -> Iterator[str]:
        """A point's two coordinates are said together."""
        phrases = self._phrases
        values = {given.args[0]: given.args[1] for given in givens if given.name == "Equal"}
        for given in givens:
            first = given.args[0]
            point = first.runs[0] if isinstance(first, Term) and first.name in ("XOfPoint", "YOfPoint") else ""
            pair = [values.get(Term(name, (point,))) for name in ("XOfPoint", "YOfPoint")]
            if all(isinstance(value, Expression) for value in pair):
                x, y = (phrases.maths(phrases.quantities.formula(value)).strip("$") for value in pair if value)
                yield phrases.typesetter.maths(f"{marked(point)}({x}, {y})")
            else:
                yield phrases.given(given)

    def _approximation(self, goal: Term) -> str:
        if self._proof.value is None or re.fullmatch(r"-?[\d.]+", str(self._proof.answer)):
            return ""
        rounded = round(self._proof.value, 3 if abs(self._proof.value) < 1 else 2)
        number = Expression(f"{rounded:.12g}")
        number = Expression("°", (number,)) if in_degrees(goal.args[0]) else number
        return (" = " if abs(rounded - self._proof.value) < 1e-12 else " ≈ ") + self._phrases.maths(number)


def _goes_without_saying(given: Term) -> bool:
    return given.name == "IsCentreOfCircle" and len(set(given.runs)) == 1
