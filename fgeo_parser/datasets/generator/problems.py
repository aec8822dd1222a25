"""One random problem: a figure, what it shows, what its text says, and the answer."""

import random
from cmath import rect
from dataclasses import replace
from math import radians
from string import ascii_uppercase

from fgeo_parser.cdl import Construction, Problem, Term, parse_statement
from fgeo_parser.cdl.checks import misfits
from fgeo_parser.cdl.normal import distinct
from fgeo_parser.cdl.wording import problem_text
from fgeo_parser.datasets.generator import circles, straight
from fgeo_parser.datasets.generator.question import Question, pose
from fgeo_parser.datasets.generator.sketch import Sketch
from fgeo_parser.figure.annotation import annotated
from fgeo_parser.figure.arrangement import Arrangement
from fgeo_parser.figure.formalise import formalise
from fgeo_parser.figure.model import Figure
from fgeo_parser.figure.placing.legibility import clearance
from fgeo_parser.figure.plane import sweep

# In percent. As in FormalGeo7K, 37% have a circle.
_MIX = {
    straight.triangle: 28,
    straight.two_triangles: 6,
    straight.quadrilateral: 20,
    straight.parallels: 7,
    straight.pencil: 2,
    circles.chords: 18,
    circles.bisected_chord: 4,
    circles.tangents: 8,
    circles.secants: 3,
    circles.incircle: 2,
    circles.two_circles: 2,
}
_CLEARANCE = 0.035
_LETTERS = "".join(letter for letter in ascii_uppercase if letter not in "IOP")


def generate(seed: int | str, max_points: int | None = None) -> tuple[Figure, Problem]:
    """The same seed gives the same problem. Its `extra` has FormalGeo's keys for the texts and the answer.

    `max_points`, from 3 up, keeps the figure simple. Crossings are not counted.
    """
    rng = random.Random(seed)
    [family] = rng.choices(list(_MIX), list(_MIX.values()))
    while True:
        start = rng.choice([0, 0, 0, rng.randrange(len(_LETTERS))])
        letters = _LETTERS[start:] + _LETTERS[:start]
        sketch = Sketch(rng, "".join(rng.sample(letters, len(letters))) if rng.random() < 0.2 else letters)
        family(sketch)
        if max_points and len(sketch.at) > max_points:
            [family] = rng.choices(list(_MIX), list(_MIX.values()))
        elif found := _finished(sketch):
            found[1].extra["source"] = f"generated-{family.__name__}"
            return found


def _finished(sketch: Sketch) -> tuple[Figure, Problem] | None:
    rng, figure = sketch.rng, sketch.figure
    if clearance(figure) < _CLEARANCE:
        return None
    turn = rng.choice([0, 0, 0, 180, 90, rng.uniform(0, 360)])
    figure = figure.transformed(rect(rng.choice([8, 10, 12, 16, 24, 40]) / figure.size, radians(turn)))
    arrangement = Arrangement(figure)
    figure = replace(figure, points=arrangement.at)
    statements = arrangement.statements()
    construction, facts = Construction(statements), distinct(sketch.facts)
    if clearance(figure) < _CLEARANCE or any(misfits(parse_statement(fact), construction) for fact in facts):
        return None
    question = next(filter(None, (pose(figure, construction, facts, rng) for _ in range(3))), None)
    if question is None or clearance(question.figure) < _CLEARANCE:
        return None
    givens, goal, answer = _statements(question, rng)
    shown = map(parse_statement, facts + givens if rng.random() < 0.6 or goal == "Value(x)" else [])
    figure = annotated(question.figure, [fact for fact in shown if not _spans_a_ray(fact, figure, construction)])
    problem = formalise(figure)
    if problem.construction_cdl != statements or problem.warnings:
        return None
    problem.text_cdl, problem.goal_cdl = distinct(givens + facts + problem.image_cdl), goal
    problem.extra = {
        "problem_text_cn": problem_text(problem.text_cdl, goal, "zh"),
        "problem_text_en": problem_text(problem.text_cdl, goal, "en"),
        "problem_answer": answer,
    }
    return figure, problem


def _spans_a_ray(fact: Term, figure: Figure, construction: Construction) -> bool:
    """A label on an angle that another line cuts would be misread, so such a fact is left to the text."""
    angle = fact.args[0]
    if not isinstance(angle, Term) or angle.name != "MeasureOfAngle":
        return False
    end, vertex, start = (figure.points[name] for name in angle.runs[0])
    turns = (sweep(start, vertex, figure.points[ray[0]]) for ray in construction.rays(angle.runs[0][1]))
    return any(1e-6 < turn < sweep(start, vertex, end) - 1e-6 for turn in turns)


def _statements(question: Question, rng: random.Random) -> tuple[list[str], str, str]:
    """The givens, the goal and the answer. Sometimes the goal is written on the figure, in terms of x."""
    givens = [f"Equal({measure},{number})" for measure, number in question.givens.items()]
    goal = question.goal
    if goal.name not in ("LengthOfLine", "MeasureOfAngle", "MeasureOfArc") or rng.random() < 0.7:
        return givens, f"Value({goal})", question.answer
    expression, answer = "x", question.answer
    if answer.isdecimal() and int(answer) > 5 and rng.random() < 0.6:
        slope = rng.randint(2, 5)
        x = max(int(answer) // slope + rng.randint(-3, 3), 1)
        expression, answer = f"{slope}*x{int(answer) - slope * x:+}".removesuffix("+0"), str(x)
    return [*givens, f"Equal({goal},{expression})"], "Value(x)", answer
