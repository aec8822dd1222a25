import hashlib

from train_predictor import theorems_of, train

from fgeo_parser.cdl import Problem
from fgeo_parser.solver.predictor import SHIPPED, features, load_predictor
from fgeo_parser.solver.theorems import THEOREMS


def posed(measure, theorem, letters="ABC"):
    a, b, c = letters
    goal = f"Value({measure}({letters if 'Angle' in measure else a + b}))"
    return Problem([f"Shape({a}{b},{b}{c},{c}{a})"], goal_cdl=goal, extra={"theorem_seqs": [f"{theorem}(1,{letters})"]})


def test_letters_play_no_part():
    assert features(posed("LengthOfLine", "t")) == features(posed("LengthOfLine", "t", "PQR"))


def test_training_learns_and_survives_saving(tmp_path):
    problems = [posed("MeasureOfAngle", "triangle_property_angle_sum"), posed("LengthOfLine", "sine_theorem")]
    train(problems * 32, epochs=60).save(tmp_path)
    assert [load_predictor(tmp_path).order(problem, 0.5) for problem in problems] == [
        [*theorems_of(p)] for p in problems
    ]


def test_the_shipped_weights_match_their_card_and_the_theorems():
    digest = hashlib.sha256((SHIPPED / "model.safetensors").read_bytes()).hexdigest()
    assert digest in (SHIPPED / "README.md").read_text(encoding="utf-8")
    assert set(load_predictor().theorems) <= THEOREMS.keys()


def test_the_shipped_predictor_covers_most_proofs_with_few_theorems(dataset):
    problems = [dataset.record(problem_id).problem for problem_id in dataset.ids("val")[::5]]
    orders = [set(load_predictor().order(problem)) for problem in problems]
    assert sum(theorems_of(problem) <= order for problem, order in zip(problems, orders, strict=True)) >= 80
    assert sum(map(len, orders)) < 15 * len(problems)
