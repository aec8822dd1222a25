"""Every rule, on random figures that are pulled into shape until its premises hold.

What statements mean on coordinates comes from `figure.facts`, which shares no code with the solver.
"""

import json
import re
import zlib
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from fgeo_parser.cdl import PREDICATES, Term
from fgeo_parser.figure.placing.facts import residuals
from fgeo_parser.figure.placing.measures import value
from fgeo_parser.figure.placing.placement import Placement
from fgeo_parser.solver.engine.formulas import relettered
from fgeo_parser.solver.engine.stages import STAGES, TOPICS
from fgeo_parser.solver.theorems import DEFINITIONS, FORMALGEO_THEOREMS, IMPLICATIONS, THEOREMS
from fgeo_parser.solver.theorems.notation import read_theorems

RULES = [*(rule for theorem in THEOREMS.values() for rule in theorem.rules), *DEFINITIONS, *IMPLICATIONS]
STARTS, FIGURES, MARGIN = 24, 8, 0.05


def sine(a, v, b):
    """Positive when angle avb is under 180°."""
    product = (a - v) * np.conj(b - v)
    return product.imag / (abs(product) + 1e-12)


def cosine(first, second):
    return (first * np.conj(second)).real / (abs(first * second) + 1e-12)


class Meaning:
    """Statements as numbers that must be zero, and numbers that must be positive."""

    def __init__(self, terms, placement):
        self.placement, self.zeros, self.positives = placement, [], []
        for term in terms:
            self.add(term)

    def add(self, term):
        letters = "".join(term.runs)
        if term.name in ("Equal", "Unequal"):
            left, right = (value(side, self.placement) for side in term.args)
            scale = 57 if "MeasureOf" in str(term.args[0]).partition("(")[0] or "180" in str(term) else 1
            difference = (left - right) / scale
            self.zeros.append(difference) if term.name == "Equal" else self.positives.append(abs(difference))
        elif term.name.startswith("Ring"):
            self.ring(letters)
        elif term.name == "ShortArcs":
            arcs = (Term("MeasureOfArc", (letters[0] + ends,)) for ends in (letters[1:3], letters[3:]))
            self.ring(letters[:3])
            self.ring(letters[0] + letters[3:])
            self.positives.append((360 - sum(value(arc, self.placement) for arc in arcs)) / 57)
        elif term.name == "Inside":
            v, a, p, b = letters
            whole, part = (value(Term("MeasureOfAngle", (a + v + end,)), self.placement) for end in (b, p))
            self.positives += [(whole - part) / 57, part / 57]
        elif term.name in PREDICATES and term.name != "Angle":
            self.fact(term)
        elif term.name not in ("Line", "Angle", "Known"):
            {"Between": self.between, "Convex": self.polygon}.get(term.name, self.polygon)(letters)

    def at(self, letters):
        return [self.placement.at[letter] for letter in letters]

    def on_line(self, letters):
        a, m, b = self.at(letters)
        self.zeros.append(((m - a) * np.conj(b - a)).imag / abs(b - a))

    def between(self, letters):
        a, m, b = self.at(letters)
        self.on_line(letters)
        self.positives += [((m - a) / (b - a)).real, ((b - m) / (b - a)).real]

    def polygon(self, letters):
        corners = self.at(letters * 2)
        turns = [sine(*corners[n : n + 3]) for n in range(len(letters))]
        # A quadrilateral may be concave: one of its diagonals cuts it into two counter-clockwise triangles.
        halves = [turns[0]] if len(letters) == 3 else [np.minimum(*turns[::2]), np.minimum(*turns[1::2])]
        self.positives += [np.max(halves, axis=0), *(abs(turn) for turn in turns if len(letters) == 4)]

    def ring(self, letters):
        circle, points = letters[0], letters[1:]
        centre = self.placement.at[circle.lower()]
        self.zeros += [abs(point - centre) - self.placement.radii[circle] for point in self.at(points)]
        for n in range(len(points) - 2):
            self.polygon(points[0] + points[n + 1 : n + 3])

    def fact(self, term):
        name, predicate = term.name, PREDICATES[term.name]
        bound = str.maketrans("".join(predicate.pattern), "".join(term.runs))
        if name != "SimilarBetweenArc":  # which any two arcs of a circle are
            self.zeros += residuals(term, self.placement)
        for kind, run in zip(predicate.kinds, term.runs, strict=True):
            {"polygon": self.polygon, "arc": self.ring}.get(kind, len)(run)
        for line in predicate.collinear:
            self.between(line.translate(bound))
        if predicate.cocircular:
            self.ring(predicate.cocircular.translate(bound))
        sides = {"ParallelBetweenLine": "BAC", "PerpendicularBetweenLine": "AVB", "IsBisectorOfAngle": "AVP"}
        sides |= {"IsPerpendicularBisectorOfLine": "AMP", "IsIncenterOfQuadrilateral": "ABP BCP CDP DAP"}
        for angle in sides.get(name, "").split():
            self.polygon(angle.translate(bound))
        for line in {"IsAltitudeOfTriangle": "BHC", "IsAltitudeOfQuadrilateral": "BHC APD"}.get(name, "").split():
            self.on_line(line.translate(bound))
        if name == "ParallelBetweenLine":
            a, b, c, d = self.at("".join(term.runs))
            self.positives.append(cosine(b - a, d - c))
        if "Trapezoid" in name or name == "IsAltitudeOfQuadrilateral":
            a, b, c, d = self.at(term.runs[-1])
            self.zeros.append(cosine(1j * (d - a), c - b))
            self.positives += [abs(abs(d - a) - abs(c - b))] * ("Trapezoid" in name)


@cache
def figures_for(rule):
    """Placements that meet the premises, by damped Gauss-Newton steps from random ones."""
    letters = set().union(*(term.points for term in rule.premises))
    circles = sorted(letters & ({"O", "Q"} if "QCD" in rule.parameters else {"O"}))
    points = sorted(letters - set(circles))
    names = points + [circle.lower() for circle in circles]
    size = 2 * len(names) + len(circles)
    rng = np.random.default_rng(zlib.crc32(rule.name.encode()))

    def place(x):
        at = {name: x[..., 2 * n] + 1j * x[..., 2 * n + 1] for n, name in enumerate(names)}
        return Placement(at, {circle: abs(x[..., -1 - n]) + 0.5 for n, circle in enumerate(circles)})

    def errors(x):
        meaning = Meaning(rule.premises, placement := place(x))
        gaps = [abs(placement.at[p] - placement.at[q]) for p in points for q in points if p < q]
        short = [np.minimum(number - 3 * MARGIN, 0) for number in meaning.positives + gaps]
        return np.stack([0 * x[..., 0], *meaning.zeros, *short], axis=-1), len(meaning.zeros) + 1

    found = np.zeros((0, size))
    for _ in range(40):
        x = rng.normal(size=(STARTS, size))
        for _ in range(25):
            error, zeros = errors(x[:, None] + 1e-7 * np.eye(size + 1, size, -1))
            here, slopes = error[:, 0], (error[:, 1:] - error[:, :1]) / 1e-7
            met = (abs(here[:, :zeros]).max(axis=1) < 1e-11) & (here.min(axis=1) > -2 * MARGIN)
            if met.sum() + len(found) >= FIGURES:
                break
            damping = (0.1 * (here**2).sum(axis=1) + 1e-12)[:, None, None] * np.eye(size)
            step = np.linalg.solve(slopes @ slopes.transpose(0, 2, 1) + damping, slopes @ here[..., None])
            x = np.where(met[:, None], x, x - step[..., 0])
        found = np.concatenate([found, x[met]])
        if len(found) >= FIGURES:
            return place(found)
    pytest.fail(f"the premises of {rule.name} were met in only {len(found)} figures")


def holds(rule):
    meaning = Meaning(rule.conclusions, figures_for(rule))
    assert meaning.zeros or meaning.positives
    return is_true(meaning)


def is_true(meaning):
    return all(np.all(abs(zero) < 1e-4) for zero in meaning.zeros) and all(np.all(p > 0) for p in meaning.positives)


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: f"{rule.name}-{rule.branch}")
def test_where_the_premises_hold_so_do_the_conclusions(rule):
    assert holds(rule)


@pytest.mark.parametrize(
    ("name", "side_condition"),
    [
        ("angle_addition", "Inside"),
        ("adjacent_complementary_angle", "Convex"),
        ("tangent_of_circle_property_perpendicular", "Convex"),
        ("congruent_arc_judgment_chord_equal", "ShortArcs"),
        ("circle_property_circular_power_tangent_and_segment_angle", "IsTangentOfCircle"),
        ("midsegment_of_quadrilateral_property_length", "ParallelBetweenLine"),
        ("similar_arc_property_chord_ratio", "Equal"),
    ],
)
def test_a_theorem_is_false_without_its_side_condition(name, side_condition):
    rule = THEOREMS[name].rules[0]
    weaker = [Term("Line", ("".join(sorted(t.points)),)) if t.name == side_condition else t for t in rule.premises]
    on_circle = [Term("Ring2", (arc,)) for arc in rule.parameters if side_condition == "ShortArcs"]
    assert not holds(replace(rule, premises=(*weaker, *on_circle)))


def test_premises_that_no_figure_meets_are_a_failure():
    [theorem] = read_theorems("none(ABC)\n    if    ABC is a triangle; ∠ABC = 200°\n    then  AB = AC")
    with pytest.raises(pytest.fail.Exception, match="only 0 figures"):
        holds(theorem.rules[0])


def test_a_phrase_must_repeat_its_letters():
    with pytest.raises(ValueError, match="must repeat"):
        list(read_theorems("wrong(AB)\n    if    AB ⊥ CD\n    then  AB = CD"))


def test_every_theorem_has_reasons_in_both_languages_and_a_known_stage():
    assert len(FORMALGEO_THEOREMS) == 196
    for theorem in THEOREMS.values():
        for branch in {rule.branch for rule in theorem.rules} or {1}:
            english, chinese = (theorem.reason(branch, theorem.parameters, language) for language in ("en", "zh"))
            assert not re.search("[一-鿿]", english) and not re.search("[a-z]{2}", chinese), theorem.name
        assert all(stage in STAGES and topics <= TOPICS.keys() for stage, topics in theorem.stages), theorem.name


@pytest.mark.parametrize("name", [name for name, theorem in THEOREMS.items() if theorem.via and theorem.rules])
def test_formalgeos_equivalents_apply_wherever_our_theorem_does(name):
    for rule in THEOREMS[name].rules:
        figures = figures_for(rule)
        for other, branch, arguments in THEOREMS[name].via[rule.branch]:
            theirs = next(each for each in FORMALGEO_THEOREMS[other].rules if each.branch == branch)
            premises = [relettered(term, "".join(theirs.parameters), "".join(arguments)) for term in theirs.premises]
            assert is_true(Meaning(premises, figures)), other


def test_names_arguments_and_branches_are_formalgeos(dataset, engine):
    headings = json.loads((dataset.folder / "gdl" / "theorem_GDL.json").read_text(encoding="utf-8"))
    theirs = {name: list(map(len, rest[:-1].split(","))) for name, rest in (heading.split("(") for heading in headings)}
    ours = {name: list(map(len, theorem.parameters)) for name, theorem in FORMALGEO_THEOREMS.items()}
    assert ours.keys() == theirs.keys()
    # FormalGeo gives this one nine points, by a slip.
    assert [name for name in ours if ours[name] != theirs[name]] == ["mirror_congruent_quadrilateral_property_exchange"]
    branches = {name: len(engine.parsed_theorem_GDL[name]["body"]) for name in ours}
    fewer = [name for name, theorem in FORMALGEO_THEOREMS.items() if theorem.rules[-1].branch != branches[name]]
    assert fewer == ["midsegment_of_quadrilateral_judgment_parallel"]  # its last branch is false
