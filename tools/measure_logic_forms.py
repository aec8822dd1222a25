"""Scores a diagram parser's logic forms on the Geometry3K pictures of a split, beside Inter-GPS's published ones.

With --solve it runs the plug-in experiment: the forms of the gold, of Inter-GPS and of our parser become CDL, are
joined by our reading of the printed English text, and go to our solver.
"""

import argparse
import random
import time
from dataclasses import replace
from pathlib import Path
from string import ascii_uppercase

from tqdm import tqdm

from fgeo_parser.cdl import Problem
from fgeo_parser.datasets.dataset import Dataset, Record
from fgeo_parser.datasets.geometry3k import find_labels, geometry3k_id, labelled, read_diagram_file
from fgeo_parser.files import write_jsonl
from fgeo_parser.intergps import Diagram, to_cdl, to_diagram
from fgeo_parser.intergps.forms import readable
from fgeo_parser.metrics.answers import OUTCOMES, score_answers
from fgeo_parser.metrics.intergps import METRICS, compare, evaluate_forms, pair_points
from fgeo_parser.parsing.pipeline import Pipeline, Request

BATCH = 16


class PlugIn:
    """Takes the place of the pipeline's diagram parser, and answers with a given diagram's CDL."""

    def __init__(self, diagram: Diagram) -> None:
        self.diagram = diagram

    def parse(self, pictures: list) -> list[Problem]:
        return [to_cdl(self.diagram)]


def read_pictures(pipeline: Pipeline, records: list[Record]) -> dict[int, Diagram]:
    diagrams = {}
    for start in tqdm(range(0, len(records), BATCH), "Reading", disable=None):
        batch = records[start : start + BATCH]
        for record, result in zip(batch, pipeline.parse_batch([Request(r.diagram) for r in batch]), strict=True):
            if isinstance(result, Problem):
                diagrams[record.id] = to_diagram(result)
            else:
                print(f"Problem {record.id} was not read: {result!r}")
    return diagrams


def with_gold_letters(diagram: Diagram, gold: Diagram) -> Diagram:
    """Inter-GPS read pictures without the added letters, which the texts use. So its points get their partners'."""
    names = {theirs: letter for letter, theirs in pair_points(gold.positions, diagram.positions).items()}
    unpaired = [name for name in diagram.positions if len(name) == 1 and name not in names]
    names |= {name: name for name in unpaired if name not in names.values()}
    spare = (letter for letter in ascii_uppercase if letter not in names.values() and letter not in gold.positions)
    names |= {name: next(spare, "?") for name in unpaired if name not in names}
    return Diagram(
        [str(form.renamed(names)) for form in readable(diagram.forms)],
        {names[name]: at for name, at in diagram.positions.items() if name in names},
        ["".join(names.get(end, "?") for end in line) for line in diagram.lines],
        [names.get(centre, "?") for centre in diagram.circles],
    )


def label_faults(gold: dict[int, Diagram]) -> str:
    """How often the labels disagree with their own coordinates, so that a faultless reader could not match them."""
    redrawn = {key: compare(to_diagram(to_cdl(diagram)), diagram) for key, diagram in gold.items()}
    silent = sum(any(form.startswith("PointLiesOn") for form in each.extra) for each in redrawn.values())
    same = sum(each.f1 == 1 for each in redrawn.values())
    return (
        f"{silent / len(gold):.1%} of the labels omit a point that lies on a line or circle of theirs, "
        f"and {same / len(gold):.1%} are Totally Same as the forms of their own figure."
    )


def answer_shares(records: list[Record], diagrams: dict[int, Diagram], timeout: float) -> dict[str, float]:
    from fgeo_parser.solver.solve import solve

    pipeline, attempts = Pipeline(), {}
    for record in tqdm(records, "Solving", disable=None):
        if record.id in diagrams:
            pipeline.diagram_parser = PlugIn(diagrams[record.id])
            [problem] = pipeline.parse_batch([Request(record.diagram, record.texts.get(("printed", "en")))])
            if isinstance(problem, Problem):
                attempts[record.id] = replace(problem, extra=solve(problem, timeout).to_row())
            else:
                print(f"Problem {record.id} was not parsed: {problem!r}")
    return score_answers(attempts, {record.id: record.problem for record in records}).to_dict()


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", default="val", help="Inter-GPS's predictions exist for test only")
    parser.add_argument("--sample", type=int, help="this many pictures, drawn with seed 0")
    parser.add_argument("--diagram-model", help="default: the shipped grounded parser")
    parser.add_argument("--beams", type=int)
    parser.add_argument("--differences", type=Path, help="write the forms that ours miss and add, as JSON Lines")
    parser.add_argument("--solve", action="store_true")
    parser.add_argument("--timeout", type=float, default=2.0, help="for each problem (default: %(default)s s)")
    args = parser.parse_args(argv)

    dataset = Dataset()
    pairs = labelled(dataset, args.split)
    pairs = random.Random(0).sample(pairs, min(args.sample or len(pairs), len(pairs)))
    records, gold = [record for record, _ in pairs], {record.id: diagram for record, diagram in pairs}
    sources = {"ours": read_pictures(Pipeline(args.diagram_model, beams=args.beams), records)}
    published = find_labels(dataset.folder) / "diagram_pred_intergps.json"
    theirs = read_diagram_file(published) if published.exists() else {}
    if all(geometry3k_id(record) in theirs for record in records):
        sources["Inter-GPS"] = {record.id: theirs[geometry3k_id(record)] for record in records}

    print(f"{len(records)} pictures of {args.split}, against the refined gold\n\n| | {' | '.join(METRICS)} |")
    for name, diagrams in sources.items():
        report = evaluate_forms(diagrams, gold)
        for matching, scores in report.scores.items():
            print(f"| {name}, {matching} | {' | '.join(f'{score:.2f}' for score in scores.values())} |")
        if name == "ours" and args.differences:
            write_jsonl(args.differences, report.difference_rows())
    print(f"\n{label_faults(gold)}")
    if args.solve:
        if "Inter-GPS" in sources:
            sources["Inter-GPS"] = {key: with_gold_letters(d, gold[key]) for key, d in sources["Inter-GPS"].items()}
        print(f"\n| Forms from | {' | '.join(OUTCOMES)} |")
        for name, diagrams in {"gold": gold, **sources}.items():
            shares = answer_shares(records, diagrams, args.timeout)
            print(f"| {name} | {' | '.join(f'{shares[outcome]:.2f}' for outcome in OUTCOMES)} |", flush=True)
    print(f"\n{time.process_time():.0f} s of CPU time")


if __name__ == "__main__":
    main()
