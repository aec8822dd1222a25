import random
from collections import Counter

import pytest

from fgeo_parser.cdl import PREDICATES, Construction, Problem, Term, check_problem
from fgeo_parser.cdl.checks import misfits

# Triangle ABC in circle O, with M on AB and N on AC.
FIGURE = [
    *("Shape(AM,MN,NA)", "Shape(MB,BC,CN,NM)", "Shape(OAB,BM,MA)", "Shape(OBC,CB)", "Shape(OCA,AN,NC)"),
    *("Collinear(AMB)", "Collinear(ANC)", "Cocircular(O,ABC)"),
]


def errors(problem):
    return [finding.message for finding in check_problem(problem) if finding.severity == "error"]


def test_a_sound_problem_has_no_findings():
    facts = ["IsMidsegmentOfTriangle(MN,ABC)", "IsCentreOfCircle(M,O)", "IsMidpointOfArc(B,OAC)"]
    assert check_problem(Problem(FIGURE, [], facts, "Value(AreaOfQuadrilateral(MBCN))")) == []


@pytest.mark.parametrize(
    ("statement", "fault"),
    [
        ("Equal(LengthOfLine(AZ),1)", "no point Z"),
        ("Equal(LengthOfLine(BN),1)", "no line BN"),
        ("RightTriangle(ACB)", "goes clockwise: write ABC"),
        ("IsMidpointOfLine(N,AB)", "does not put N between A and B"),
        ("IsTangentOfCircle(NM,O)", "does not put M on circle O"),
        ("Equal(RadiusOfCircle(P),1)", "no circle P"),
        ("PerpendicularBetweenLine(AB,BC)", "must repeat as in"),
        ("ParallelBetweenLine(AB,BC)", "must differ as in"),
        ("SimilarBetweenTriangle(ABC,BCA)", "relates ABC to itself"),
        ("IsMidpointOfArc(C,OAB)", "does not go counter-clockwise"),
        ("Equal(LengthOfArc(OAA),1)", "ends where it starts"),
        ("Equal(MeasureOfAngle(MBA),1)", "the same ray"),
        ("Collinear(ABC)", "does not belong in text_cdl"),
    ],
)
def test_a_fault_is_named_with_its_place(statement, fault):
    [message] = errors(Problem(FIGURE, [], ["Equal(x,1)", statement], "Value(x)"))
    assert message.startswith(f"text_cdl 2, {statement}") and fault in message


def test_control_characters_are_shown_as_escapes():
    [message] = errors(Problem(FIGURE, [], ["\x1b[32mEqual(x,1)\nmore"]))
    assert message.isprintable() and r"\x1b[32mEqual(x,1)\nmore" in message


def test_what_could_not_be_checked_is_a_warning():
    findings = check_problem(Problem(text_cdl=["Equal(LengthOfLine(AB),2x)"]))
    assert [finding.severity for finding in findings] == ["warning"] * 3
    assert "needs the spelling Equal(LengthOfLine(AB),2*x)" in findings[0].message


def test_misfits_are_what_formalgeo_drops_over_the_whole_language(engine):
    engine.load_problem(Problem(FIGURE).to_formalgeo())
    construction, rng, outcomes = Construction(FIGURE), random.Random(0), Counter()
    polygons = {3: ["ABC", "BCA", "AMN", "NAM", "ACB", "AMB"], 4: ["MBCN", "CNMB", "MNCB", "AMBC"]}

    def run(kind, size):
        if kind == "polygon":
            return rng.choice(polygons[size])
        return "O" * (kind in ("arc", "circle")) + "".join(rng.choices("ABCMN", k=size - (kind in ("arc", "circle"))))

    for predicate in PREDICATES.values():
        for _ in range(200 if predicate.pattern else 0):
            term = Term(predicate.name, tuple(map(run, predicate.kinds, map(len, predicate.pattern))))
            points = tuple("".join(term.runs))
            kept = engine.problem.ee_check(term.name, points) and engine.problem.fv_check(term.name, points)
            assert kept == (not misfits(term, construction)), term
            outcomes[kept] += 1
    assert min(outcomes.values()) > 2000


def test_findings_agree_with_formalgeos_warnings_on_gold(dataset, gold_problems, load_in_formalgeo):
    outcomes = Counter()
    for problem in (gold_problems[problem_id] for problem_id in dataset.ids("val")):
        data = problem.to_formalgeo()
        if len(problem.construction_cdl) <= 10 and not data["warnings"]:
            outcomes[bool(errors(problem)), bool(load_in_formalgeo(data))] += 1
    assert outcomes[True, True] >= 10
    assert outcomes[False, True] == 0
    # Where the gold's faces overlap, the package finds a polygon that we do not.
    assert outcomes[True, False] <= 0.01 * outcomes.total()
