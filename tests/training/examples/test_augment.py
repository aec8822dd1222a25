import random

import pytest

from fgeo_parser.cdl import Construction, Problem, check_problem, normal_form
from fgeo_parser.training.examples.augment import augment, rename_along_lines


def test_augmentation_is_seeded_varied_and_leaves_its_input_alone():
    def problem():
        return Problem(["Shape(AB,BC,CD,DA)", "Collinear(ABE)"], [], ["Rhombus(ABCD)"], "Value(LengthOfLine(AB))")

    original = problem()
    variants = [augment(original, random.Random(seed)) for seed in range(20)]
    assert original == problem()
    assert variants[3] == augment(original, random.Random(3))
    assert len(set(map(repr, variants))) > 10


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_200_augmented_problems_replay_their_proofs(dataset, gold_problems, engine):
    from formalgeo.parse import parse_one_theorem

    def replays(problem):
        engine.load_problem(problem.to_formalgeo())
        for step in problem.extra["theorem_seqs"]:
            engine.apply_theorem(*parse_one_theorem(step))
        engine.problem.check_goal()
        return engine.problem.goal.solved

    rng = random.Random(0)
    problems = (gold_problems[problem_id] for problem_id in rng.sample(dataset.ids("train"), 300))
    # The package takes seconds to merge the faces of a large figure.
    valid = [problem for problem in problems if len(problem.construction_cdl) <= 12 and not check_problem(problem)]
    failed = [problem for problem in valid[:200] if not replays(augment(problem, rng))]
    assert len(valid) >= 200
    assert [problem.extra["problem_id"] for problem in failed] == []


def test_angles_and_lines_are_also_named_by_other_points_of_theirs():
    lines = ["Shape(AB,BD,DA)", "Shape(AD,DC,CA)", "Collinear(BDC)", "Collinear(EAF)"]
    facts = ["Equal(MeasureOfAngle(ABC),30)", "ParallelBetweenLine(EF,BC)", "Equal(LengthOfLine(BC),4)", "oops("]
    along, rng = Construction(lines), random.Random(0)
    drawn = [rename_along_lines(Problem(lines, facts), rng).image_cdl for _ in range(60)]
    assert [len(set(spellings)) for spellings in zip(*drawn, strict=True)] == [2, 9, 1, 1]
    assert {normal_form(fact, along) for each in drawn for fact in each} == {normal_form(f, along) for f in facts}
