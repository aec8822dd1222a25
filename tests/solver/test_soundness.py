"""Whole proofs against what the solver never sees: coordinates, the dataset's answers, and the `formalgeo` package."""

import random
import subprocess
import sys

import pytest
from formalgeo_peer import replays
from measure_solver import outcome

from fgeo_parser.datasets.generator import generate
from fgeo_parser.figure.placing.facts import holds
from fgeo_parser.solver import prove


def test_every_step_is_true_of_the_figure_that_the_problem_was_made_from():
    solved = checked = 0
    for seed in range(25):
        figure, problem = generate(seed)
        proof = prove(problem, 300)
        assert outcome(proof, problem) in ("right", "unsolved", "two answers"), seed
        solved += proof.status == "solved"
        for step in proof.steps:
            if not step.statement.variables and not any(f"a{f}(" in str(step.statement) for f in ("sin", "cos", "tan")):
                assert holds(str(step.statement), figure, slack=1e-4), (seed, step)
                checked += 1
    assert solved >= 20
    assert checked >= 100


@pytest.fixture(scope="module")
def attempts(dataset):
    problems = [dataset.record(n).problem for n in random.Random(0).sample(dataset.ids("train"), 80)]
    return [(prove(problem, 300), problem) for problem in problems]


def test_gold_problems_get_the_gold_answers(attempts):
    outcomes = [outcome(proof, problem) for proof, problem in attempts]
    assert outcomes.count("right") >= 0.94 * len(outcomes)
    assert outcomes.count("wrong") <= 0.02 * len(outcomes)


@pytest.mark.skipif(sys.platform == "win32", reason="the peer's CPU timers need Unix")
def test_proofs_replay_in_formalgeo_and_not_without_their_theorems(attempts, engine):
    solved = [(proof, problem) for proof, problem in attempts if proof.status == "solved" and proof.theorem_seqs][:20]
    assert sum(replays(engine, proof, problem, 2) for proof, problem in solved) >= 18
    proof, problem = solved[0]
    assert not replays(engine, type(proof)("solved", proof.answer, proof.value), problem)


def test_a_simple_answer_needs_neither_sympy_nor_torch():
    program = """
import sys
from fgeo_parser import Problem
from fgeo_parser.solver import prove
givens = ["Equal(AreaOfCircle(O),8*pi)"]
assert prove(Problem(["Cocircular(O)"], [], givens, "Value(RadiusOfCircle(O))"), 300).answer == "2*sqrt(2)"
assert not {"sympy", "torch"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)
