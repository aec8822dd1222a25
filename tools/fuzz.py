"""Feed damaged input to the parsers that we wrote. Each must read it, or refuse it with `InputError`.

    python tools/fuzz.py [--cases 5000] [--seed 0] [TARGET ...]

A .ggb is damaged from those in data/examples, and in $GEOGEBRA_SAMPLES if that is set.
"""

import argparse
import copy
import json
import os
import random
import re
import sys
import tempfile
import time
import traceback
import zipfile
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from lxml import etree

from fgeo_parser import InputError, Problem, intergps, parse
from fgeo_parser.cdl import PREDICATES, CDLError, check_problem, normal_form, parse_statement
from fgeo_parser.cdl.syntax import parse_expression
from fgeo_parser.cdl.wording import sentence
from fgeo_parser.figure import Figure, formalise
from fgeo_parser.figure.geogebra.archive import MEMBER, read_xml
from fgeo_parser.files import read_jsonl
from fgeo_parser.paths import EXAMPLES_DIR

SCHOOL = Path(__file__).parents[1] / "data" / "school"
NUMBERS = ["0", "-1", "1e308", "1e-320", "NaN", "Infinity", "9" * 40, "0.0000001", "180", "360", ""]
PIECES = [*"(),.*/+-^{}\\ ²√∠éαＡ٣\0\n", *"ABCDOPxy", "**", "sqrt(", "\\frac{", "pi", "()", *NUMBERS]
FORMS = [
    "PointLiesOnLine(D, Line(B, C))",
    "PointLiesOnCircle(A, Circle(O, radius_0_0))",
    "Equals(LengthOf(Line(A, B)), 2\\sqrt{3}+\\frac{x}{2})",
    "Equals(MeasureOf(Angle(A, B, D)), MeasureOf(angle 1))",
    "Equals(MeasureOf(Arc(A, B)), 3x-5)",
    "Perpendicular(Line(A, D), Line(B, D))",
    "Parallel(Line(A, B), Line(C, O))",
]


@cache
def examples() -> list[Problem]:
    return [Problem.load(path) for path in sorted(EXAMPLES_DIR.glob("*.json"))]


@cache
def geogebra_trees() -> list[etree._Element]:
    paths, trees = sorted(EXAMPLES_DIR.glob("*.ggb")), []
    if folder := os.environ.get("GEOGEBRA_SAMPLES"):
        paths += sorted(Path(folder).rglob("*.ggb"))
    for path in paths:
        with suppress(InputError):
            if len(list((tree := read_xml(path)).iter())) < 1000:
                trees.append(tree)
    return trees


def damaged(text: str, rng: random.Random) -> str:
    """Tokens are replaced, dropped, repeated or swapped."""
    tokens = re.findall(r"[A-Z][a-z][A-Za-z]*|[\d.]+|.", text) or [""]
    for _ in range(rng.choice([1, 1, 2, 4])):
        a, b = rng.randrange(len(tokens)), rng.randrange(len(tokens))
        kin = list(PREDICATES) if len(tokens[a]) > 3 else "ABCDOP" if tokens[a].isupper() else PIECES
        run = "".join(tokens[a : a + 3]) * rng.choice([2, 30])
        tokens[a] = rng.choice([rng.choice(kin), rng.choice(kin), rng.choice(PIECES), "", tokens[b], run])
    return "".join(tokens)


def damaged_problem(rng: random.Random) -> Problem:
    data = rng.choice(examples()).to_dict()
    key = rng.choice([key for key in ("construction_cdl", "image_cdl", "text_cdl", "goal_cdl") if data[key]])
    if key == "goal_cdl":
        data[key] = damaged(data[key], rng)
    else:
        data[key].append(damaged(data[key].pop(rng.randrange(len(data[key]))), rng))
    return Problem.from_dict(data)


def arithmetic(rng: random.Random, depth: int = 4) -> str:
    if not depth or rng.random() < 0.2:
        return rng.choice(["x", "y", "pi", "0", "2", "9", "0.5", "9" * 30])
    form = rng.choice(["{}+{}", "{}-{}", "{}*{}", "{}/{}", "{}**{}", "({})**({})", "-{}", "sqrt({})", "tan({})"])
    return form.format(arithmetic(rng, depth - 1), arithmetic(rng, depth - 1))


def try_cdl(rng: random.Random, folder: Path) -> bool:
    problem = damaged_problem(rng)
    readable = not any(finding.severity == "error" for finding in check_problem(problem))
    loadable = problem.to_formalgeo()
    for statement in [*loadable["construction_cdl"], *loadable["image_cdl"], *loadable["text_cdl"]]:
        assert str(parse_statement(statement)) == statement, statement
        assert sentence(statement, "en") != sentence(statement, "zh"), statement
    intergps.to_diagram(problem)
    return readable


def try_expression(rng: random.Random, folder: Path) -> bool:
    text = damaged(arithmetic(rng), rng) if rng.random() < 0.5 else arithmetic(rng)
    try:
        printed = str(parse_expression(text))
        assert str(parse_expression(printed)) == printed, text
    except CDLError:
        return False
    return bool(normal_form(f"Equal(LengthOfLine(AB),{printed})"))


def try_logic_form(rng: random.Random, folder: Path) -> bool:
    text = damaged(rng.choice(FORMS), rng)
    positions = {name: [rng.randrange(4), rng.randrange(4)] for name in "ABCDO"}
    shapes = {"line_instances": ["AB", "BC", "AD", "CO"], "circle_instances": ["O"], "point_positions": positions}
    intergps.to_cdl(intergps.Diagram.from_dict({"diagram_logic_forms": [text, *rng.sample(FORMS, 2)], **shapes}))
    form = intergps.parse_form(text)
    assert intergps.parse_form(str(form)) == form, text
    return True


def try_ggb(rng: random.Random, folder: Path) -> bool:
    root = copy.deepcopy(rng.choice(geogebra_trees()))
    nodes = [node for node in root.find("construction").iterdescendants() if node.attrib]
    for node in rng.sample(nodes, min(len(nodes), rng.choice([1, 2, 8]))):
        key, other = rng.choice(node.keys()), rng.choice(nodes)
        match rng.randrange(6):
            case 0:
                node.getparent().remove(node)
            case 1:
                node.addnext(copy.deepcopy(other))
            case 2:
                del node.attrib[key]
            case 3:
                node.set(key, rng.choice(NUMBERS))
            case 4:
                node.set(key, rng.choice([twin.get(key) for twin in nodes if key in twin.attrib]))
            case 5:
                node.set(key, damaged(node.get(key), rng).replace("\0", ""))
    with zipfile.ZipFile(path := folder / "case.ggb", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(MEMBER, etree.tostring(root))
    if rng.random() < 0.15:  # the archive's own headers
        content = bytearray(path.read_bytes())
        content[rng.choice([rng.randrange(40), -rng.randrange(1, 80)])] = rng.randrange(256)
        path.write_bytes(content)
    json.dumps(parse(path).to_dict(), allow_nan=False)
    return True


def try_figure(rng: random.Random, folder: Path) -> bool:
    holder = data = copy.deepcopy(rng.choice(examples()).figure)
    while True:
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not holder[key] or not isinstance(holder[key], dict | list) or rng.random() < 0.2:
            break
        holder = holder[key]
    values = [None, True, [], {}, [[]], 0, 3, -1, 1e11, 10**400, float("nan"), "A", "OA", "ABC", "angle"]
    holder[key] = rng.choice([*values, damaged(str(holder[key]), rng)])
    formalise(Figure.from_dict(data))
    return True


def try_solver(rng: random.Random, folder: Path) -> bool:
    from fgeo_parser import solve

    problem = damaged_problem(rng)
    if rng.random() < 0.5:
        problem = copy.deepcopy(rng.choice(examples()))
        problem.image_cdl = [re.sub(r"\d+", lambda _: arithmetic(rng, 2), fact) for fact in problem.image_cdl]
    problem.figure = rng.choice([None, problem.figure])
    solution = solve(problem, timeout=0.5)
    json.dumps(solution.to_dict(rng.choice(["en", "zh"])), allow_nan=False)
    return solution.status != "invalid"


@cache
def school_rows() -> list[dict[str, str]]:
    rows = (row for path in sorted(SCHOOL.glob("*.jsonl")) for _, row in read_jsonl(path))
    return [row for row in rows if row.get("text") and not row.get("diagram", "").endswith(".pdf")]


def try_text(rng: random.Random, folder: Path) -> bool:
    """A school problem with its words, letters and numbers damaged, on its own picture, another's or none."""
    from fgeo_parser import solve

    row, other = rng.choices(school_rows(), k=2)
    words, others = (re.findall(r"[a-z]+|[\d.]+|.", each["text"]) for each in (row, other))
    for _ in range(rng.choice([1, 2, 4])):
        place = rng.randrange(len(words))
        kin = NUMBERS if words[place][:1].isdigit() else "ABCDOP" if words[place].isupper() else others
        phrase = "".join(others[place : place + 12])
        words[place] = rng.choice([rng.choice(kin), rng.choice(kin), rng.choice(PIECES), "", phrase])
    text = "".join(words) if rng.random() < 0.9 else " ".join(rng.choices(PIECES[:3], k=3))
    drawn = rng.choice([None, None, *sorted(EXAMPLES_DIR.glob("*.ggb"))])
    problem = parse(SCHOOL / row["diagram"] if "diagram" in row else drawn, text)
    solution = solve(Problem.from_dict(json.loads(json.dumps(problem.to_dict()))), timeout=0.5)
    json.dumps(solution.to_dict(rng.choice(["en", "zh"])), allow_nan=False)
    return True


TARGETS: dict[str, Callable[[random.Random, Path], bool]] = {
    "cdl": try_cdl,
    "expression": try_expression,
    "logic-form": try_logic_form,
    "ggb": try_ggb,
    "figure": try_figure,
    "solver": try_solver,
    "text": try_text,
}


@dataclass
class Outcome:
    counts: Counter[str] = field(default_factory=Counter)
    crashes: dict[str, str] = field(default_factory=dict)  # by the line that raised
    slowest: tuple[float, int] = (0.0, 0)  # CPU seconds, and the case's seed


def fuzz(target: str, cases: int, seed: int = 0) -> Outcome:
    """Each case has a seed of its own, so `--seed N --cases 1` repeats it."""
    outcome = Outcome()
    with tempfile.TemporaryDirectory() as folder:
        for case in range(seed, seed + cases):
            start = time.process_time()
            try:
                outcome.counts["read" if TARGETS[target](random.Random(case), Path(folder)) else "refused"] += 1
            except InputError:
                outcome.counts["refused"] += 1
            except Exception as error:
                outcome.counts["crashed"] += 1
                frames = traceback.extract_tb(error.__traceback__)
                frame = next((frame for frame in frames[::-1] if "fgeo_parser" in frame.filename), frames[-1])
                outcome.crashes.setdefault(f"{frame.filename}:{frame.lineno}", f"seed {case}: {error!r:.200}")
            outcome.slowest = max(outcome.slowest, (time.process_time() - start, case))
    return outcome


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"of {', '.join(TARGETS)} (default: all)")
    parser.add_argument("--cases", type=int, default=5000, help="for each target")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    crashed = False
    for target in args.targets or TARGETS:
        outcome = fuzz(target, args.cases, args.seed)
        print(f"{target}: {dict(outcome.counts)}; slowest {outcome.slowest[0]:.2f} s, seed {outcome.slowest[1]}")
        for place, crash in outcome.crashes.items():
            crashed = True
            print(f"  {place}: {crash}")
    return int(crashed)


if __name__ == "__main__":
    sys.exit(main())
