"""The whole solution of one question in words: what is asked, the cases, the steps, the answer and its doubts."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence

from fgeo_parser.cdl import Term
from fgeo_parser.cdl.notes import Note
from fgeo_parser.cdl.terms import Expression
from fgeo_parser.figure.placing.measures import edges_of
from fgeo_parser.messages import message
from fgeo_parser.solver.answer import Number, readable, shown
from fgeo_parser.solver.explain import Explanation
from fgeo_parser.solver.judge import Verdict, prefers_decimals
from fgeo_parser.solver.measured import Measured
from fgeo_parser.solver.result import Case
from fgeo_parser.solver.two_ways import FALSE

_IN_WORDS = re.compile("^the |的")
_MOST_MEASURES = 6  # that describe a counter-example
_LETTERS = re.compile(r"[A-Z]+(?![a-z])")
_HOLD_CDL = {"givens", "goal", "known", "statement"}  # among the values of the prover's notes


def worded(note: Note, verdict: Verdict, language: str) -> str:
    """The prover quotes CDL in its notes. A reader gets words, unless it is the CDL itself that is at fault."""
    if not note.code.startswith("prover_") or verdict.answer.status == "invalid":
        return note.worded(language)
    values, say = dict(note.values), WriteUp(verdict, language).explanation.statement
    for name in values.keys() & _HOLD_CDL:
        values[name] = message("clause_separator", language).join(map(say, values[name].split("; ")))
    return message(note.code, language, **values)


class WriteUp:
    def __init__(self, verdict: Verdict, language: str = "en", markdown: bool = False) -> None:
        self.verdict, self.language, self.markdown = verdict, language, markdown
        self.task, self.result = verdict.task, verdict.result
        attempt = self.result.attempt
        self.problem = attempt.problem if attempt else self.task.as_problem()
        self.explanation = Explanation(self.problem, attempt.proof if attempt else None, language, markdown)

    @property
    def changes(self) -> list[str]:
        return [change.worded(self.explanation, self.language) for change in self.result.changes]

    def text(self) -> str:
        blocks = [*self._opening(), *self._working(), *self._conclusion(), *self._doubts()]
        return ("\n\n" if self.markdown else "\n").join(filter(None, blocks))

    def headline(self) -> str:
        """The answer, or why there is none."""
        return self._sentences(list(self._conclusion()))

    def _say(self, code: str, **values: object) -> str:
        return message(code, self.language, **values)

    def _sentences(self, sentences: Sequence[str]) -> str:
        return self._say("sentence_separator").join(sentences)

    def _clauses(self, terms: Sequence[Term]) -> str:
        return self._say("clause_separator").join(dict.fromkeys(map(self.explanation.statement, terms)))

    def _note(self, note: Note) -> str:
        return self.explanation.quoted(worded(note, self.verdict, self.language))

    def _opening(self) -> Iterator[str]:
        if part := self.task.question.part:
            yield self._say("part", part=self.explanation.quoted(part))
        if self.task.question.doubt and self.verdict.answer.guess is None:  # its goal is only the model's proposal
            return
        if self.result.basis == "construction":
            givens = [each.term for each in self.result.support.needed if each.cdl and each.origin != "drawing"]
            if givens := [term for term in givens if term.name not in ("Either", "IsCentreOfCircle")]:
                yield self._say("given", statements=self._clauses(givens))
        yield from self.explanation.header

    def _working(self) -> Iterator[str]:
        if self.verdict.answer.status == "solved" or self.result.cases:
            for chosen, reason in self.result.rejected:
                yield self._say("case_rejected", statements=self._clauses(chosen), reason=self._note(reason))
        yield self._sentences(self.changes)
        yield self._steps(self.explanation)
        for place, (case, number) in enumerate(zip(self.result.cases, self.verdict.numbers, strict=False), 1):
            yield from self._case(place, case, number)
        if self.verdict.answer.status == "solved":
            yield self._sentences(list(self._conversions()))
        if self.result.choice:
            yield self._say("choice_holds", letter=self.result.choice)
        elif self.result.basis == "construction" and self.result.status == "solved":
            yield self._say(
                "measured_claim" if self.result.number and self.result.number.exact == "True" else "measured"
            )

    def _conversions(self) -> Iterator[str]:
        draft, question = self.task.draft, self.task.question
        if draft.pi:
            yield self._say("stated_pi", value=draft.pi)
        if question.scale != "1" and question.unit and draft.unit:
            units = {"unit": self.explanation.quoted(draft.unit), "asked": self.explanation.quoted(question.unit)}
            yield self._say("converted", **units, scale=self.explanation.quoted(readable(question.scale)))

    @staticmethod
    def _steps(explanation: Explanation) -> str:
        return explanation.body()

    def _case(self, place: int, case: Case, number: Number) -> Iterator[str]:
        if case.figure is None:
            return
        yield self._say("case", place=place, statements=self._clauses(self._setting(case.figure)))
        if case.attempt:
            explanation = Explanation(case.attempt.problem, case.attempt.proof, self.language, self.markdown)
            yield explanation.construction(case.attempt.lines)
            yield self._steps(explanation)
        yield self._say("case_gives", answer=self._equation(number))

    def _setting(self, figure: Measured) -> list[Term]:
        others = [case.figure for case in self.result.cases if case.figure and case.figure is not figure]
        return figure.set_apart_from(others) or self._measurements(figure)

    def _conclusion(self) -> Iterator[str]:
        verdict, answer = self.verdict, self.verdict.answer
        if answer.status == "solved":
            yield self._answer()
        elif answer.values:
            equations = [self._equation(number) for number in verdict.numbers]
            yield self._say("answers", answers=self._say("or_separator").join(equations))
        elif answer.answer == FALSE.exact:
            figure = self.result.support.constructed.figures[0]
            yield self._say("counter_example", statements=self._clauses(self._measurements(figure)))
        elif answer.status in ("invalid", "contradiction") and self.result.attempt:
            yield self.explanation.conclusion()
            if answer.status == "contradiction" and self.task.picture:
                yield self._say("check_the_reading")
        else:
            yield self._sentences([self._say(f"status_{answer.status}"), *map(self._note, verdict.reasons)])
            if answer.guess is not None:
                yield self._say("guess", number=f"{answer.guess:.6g}")

    def _answer(self) -> str:
        answer, [number] = self.verdict.answer, self.verdict.numbers
        if self.result.choice:
            return self._say("answer", answer=self.result.choice)
        if number.exact == "True":
            return self.explanation.conclusion() if self.result.attempt else self._say("claim_holds")
        text = self._equation(number)
        return (
            self._say("answer_with_choice", answer=text, letter=answer.choice)
            if answer.choice
            else self._say("answer", answer=text)
        )

    def _equation(self, number: Number) -> str:
        """Such as "AC = 3√2 cm ≈ 4.24 cm"."""
        question, goal = self.task.question, self.task.goal
        assert goal is not None
        forms = "".join(self._forms(number))
        users_letters = set("".join(_LETTERS.findall(self.task.draft.text)))
        is_users = goal.points <= users_letters if goal.points else _is_written(goal.variables, question.name or "")
        if question.name and not is_users:  # the letters are only ours
            return forms.removeprefix(" = ").lstrip()
        asked = self.explanation.statement(goal)
        if _IN_WORDS.search(asked) and forms.startswith(" = "):
            return self._say("value_is", asked=asked, value=forms.removeprefix(" = "))
        return (asked + forms).replace("$ = $", " = ")  # one formula, where it is LaTeX

    def _forms(self, number: Number) -> Iterator[str]:
        """The exact form if it is plain, and then the decimal if it says more, each after its sign."""
        question, unit = self.task.question, self.verdict.answer.unit
        suffix = "" if unit is None else unit if unit == "°" else f" {self.explanation.quoted(unit)}"
        asked = shown(number, question, prefers_decimals(self.task))
        is_exact = number.is_plain and asked == readable(number.text)
        if question.form != "number" and not is_exact:
            yield f" = {asked}"
            return
        decimal = shown(Number(number.value), question, True) if is_exact and number.value is not None else asked
        is_equal = number.value is not None and math.isclose(float(decimal), number.value, rel_tol=1e-9)
        if is_exact or (number.is_plain and not is_equal and not self.task.draft.pi):
            exact = self.explanation.number(number.text, degrees=unit == "°")
            is_sum = suffix and re.search(r" [+-] (?![^()]*\))", number.text)
            yield f" = {exact}" if unit == "°" else f" = ({exact}){suffix}" if is_sum else f" = {exact}{suffix}"
        if number.value is not None and not (is_exact and number.text.lstrip("-").isdigit()):
            yield f" {'=' if is_equal else '≈'} {decimal}{suffix}"

    def _doubts(self) -> Iterator[str]:
        """A doubt stands beside the answer."""
        if self.verdict.answer.status == "solved":
            notes = [note for note in (*self.task.draft.notes, *self.verdict.notes) if note.severity == "doubt"]
            yield from (self._say("doubt", note=self._note(note)) for note in dict.fromkeys(notes))

    def _measurements(self, figure: Measured) -> list[Term]:
        """What the goal speaks of, as it is on this figure."""
        assert self.task.goal is not None
        quantities: list[Term] = []
        for term in self.task.goal.walk():
            if term.name in ("LengthOfLine", "Angle", "MeasureOfAngle", "Area", "Perimeter"):
                quantities.append(term)
            elif len(term.runs) == 2 and all(len(run) == 2 for run in term.runs):
                quantities.append(Term("AngleBetweenLines", term.runs))
            else:
                polygons = [run for run in term.runs if len(set(run)) == len(run) > 2 and "Arc" not in term.name]
                quantities += [Term("LengthOfLine", (edge,)) for run in polygons for edge in edges_of(run)]
                quantities += [Term("Angle", (run[:3],)) for run in polygons]
        known = [term for term in quantities if term.points <= set(figure.case.system.points)][:_MOST_MEASURES]
        return [Term("Equal", (term, Expression(f"{figure.measure(term):.4g}"))) for term in known]


def _is_written(variables: Iterable[str], words: str) -> bool:
    return bool(names := set(variables)) and names <= set(re.findall(r"(?<![A-Za-z])[b-zα-ω](?![A-Za-z])", words))
