import random
import re

import pytest
import sympy

from fgeo_parser.cdl import PREDICATES, CDLError, Term, check_problem, normal_form, parse_statement
from fgeo_parser.cdl.problem import CDL_KEYS
from fgeo_parser.cdl.syntax import parse_expression


@pytest.mark.parametrize("predicate", [p for p in PREDICATES.values() if p.pattern], ids=lambda p: p.name)
def test_every_predicate_round_trips_and_checks_its_arity(predicate):
    def statement(runs):
        term = Term(predicate.name, runs)
        return str(term if predicate.role == "fact" else Term("Value", (term,)))

    assert str(parse_statement(statement(predicate.pattern))) == statement(predicate.pattern)
    for runs in ((*predicate.pattern, "Q"), (predicate.pattern[0] + "Q", *predicate.pattern[1:])):
        with pytest.raises(CDLError, match="takes points in the form"):
            parse_statement(statement(runs))


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        (" Equal( LengthOfLine(A B), 2x ) ", "Equal(LengthOfLine(AB),2*x)"),
        ("shape（AB，BC，CA）", "Shape(AB,BC,CA)"),
        ("Equal(y,x^2−3π)", "Equal(y,x**2-3*pi)"),
        ("Equal(y,x²)", "Equal(y,x**2)"),
        ("Equal(y,007+.5)", "Equal(y,7+0.5)"),
        ("Value(Mul(LengthOfLine(BC),sqrt(3)))", "Value(Mul(LengthOfLine(BC),Sqrt(3)))"),
    ],
)
def test_typed_spellings_print_as_formalgeo_needs_them(typed, printed):
    assert str(parse_statement(typed)) == printed


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("", "Name(arguments)"),
        ("Colinear(ABC)", "Did you mean 'Collinear'?"),
        ("Shape(AB,BC,CD)", "does not close"),
        ("Shape(AB.BC,CA)", "found '.'"),
        ("Collinear(A,B,C)", "takes 1 argument"),
        ("Collinear(ABA)", "repeats a point"),
        ("Equal(x)", "takes 2 arguments"),
        ("Equal(AB,3)", "expected a quantity"),
        ("Equal(x,3", "expected ')'"),
        ("Equal(x,1 2)", "expected ')'"),
        ("LengthOfLine(AB)", "belongs inside"),
        ("Equal(x,print(1))", "unknown predicate"),
        ("Equal(x," + "(" * 30 + "1" + ")" * 30 + ")", "limit of 20"),
        ("Equal(x," + "-" * 200 + "1)", "limit of 60"),
        ("Collinear(" + "A" * 1000 + ")", "limit of 600"),
    ],
)
def test_malformed_statements_name_their_fault(statement, message):
    with pytest.raises(CDLError, match=re.escape(message)):
        parse_statement(statement)


def test_damaged_statements_parse_or_raise_our_error():
    rng = random.Random(0)
    seeds = ["Shape(OA,OAB,BO)", "Cocircular(O,ABC)", "Equal(Add(LengthOfLine(AB),2*x),sqrt(3)/2)", "Value(x**2)"]
    parsed = 0
    for _ in range(4000):
        characters = list(rng.choice(seeds))
        for _ in range(rng.randint(1, 3)):
            place = rng.randrange(len(characters))
            characters[place : place + rng.randint(0, 2)] = rng.choice(["", *"(),AOx0.*/-²αé∠ "])
        text = "".join(characters)
        try:
            term = parse_statement(text)
        except CDLError:
            assert normal_form(text) == text
        else:
            parsed += 1
            assert normal_form(str(term)) == normal_form(text)
    assert parsed > 100


def test_printing_and_normalising_keep_an_expressions_value():
    rng = random.Random(0)

    def expression(depth):
        if not depth:
            return rng.choice(["x", "y", "2", "12", "1.5", "pi", "sqrt(8)"])
        left, right = expression(depth - 1), expression(rng.randrange(depth))
        return rng.choice([f"({left}){operator}({right})" for operator in "+-*/"] + [f"-({left})", f"({left})**2"])

    def value(text):
        return sympy.sympify(text, locals={"x": sympy.Float(1.37), "y": sympy.Float(0.59)}).evalf()

    for text in (expression(3) for _ in range(100)):
        if value(text).is_finite:
            expected = pytest.approx(float(value(text)))
            assert float(value(str(parse_expression(text)))) == expected, text
            assert float(value(normal_form(f"Value({text})").removeprefix("Value"))) == expected, text


def test_gold_statements_round_trip_or_are_reported(gold_problems):
    malformed, respelled = set(), set()
    for problem_id, problem in gold_problems.items():
        for key in CDL_KEYS:
            for statement in problem.statements(key):
                try:
                    term = parse_statement(statement)
                except CDLError as error:
                    malformed.add(problem_id)
                    errors = [finding.message for finding in check_problem(problem) if finding.severity == "error"]
                    assert any(message.startswith(key) and str(error) in message for message in errors)
                else:
                    assert parse_statement(str(term)) == term
                    if str(term) != statement:
                        respelled.add(problem_id)
    assert {159, 557, 1458} <= malformed  # a full stop, an open chain, commas in a Collinear
    assert len(malformed) < 0.025 * len(gold_problems)
    assert len(respelled) < 0.001 * len(gold_problems)
