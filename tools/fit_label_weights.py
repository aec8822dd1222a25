"""Fit the weights by which labels are attached, on Geometry3K's training labels, and print vision/label_weights.json.

Each label that was read with a value that the gold has is one choice among its pairings. The weights make the
gold's choices likeliest, and stay near the present ones where the data says little.
"""

import argparse
import json
import sys
from collections.abc import Iterable, Iterator

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from fgeo_parser import InputError
from fgeo_parser.datasets.dataset import Dataset, evenly_spaced
from fgeo_parser.datasets.geometry3k import labelled
from fgeo_parser.intergps import Diagram
from fgeo_parser.intergps.forms import Form, parse_form
from fgeo_parser.intergps.values import from_latex
from fgeo_parser.parsing.loading import load_diagram_parser
from fgeo_parser.vision.labels import UNATTACHED, WEIGHTS
from fgeo_parser.vision.picture import load_picture
from fgeo_parser.vision.reading import Reading
from fgeo_parser.vision.targets import Target

KEYS = [(kind, name) for kind, weights in WEIGHTS.items() for name in weights]
KINDS = {"Line": "segment", "Angle": "angle", "Arc": "arc"}
PULL = 0.1


def gold_labels(gold: Diagram) -> Iterator[tuple[str, str, list[str]]]:
    """Each label's value, kind and points."""
    for text in gold.forms:
        try:
            form = parse_form(text)
        except InputError:
            continue
        match form:
            case Form("Equals", (Form(_, (Form(part) as measured,)), value)) if part in KINDS:
                atoms = [value] if isinstance(value, str) else value.atoms
                is_line_name = isinstance(value, Form) and part == "Line"
                if len(atoms) == 1:
                    points = [atom.strip() for atom in measured.atoms]
                    yield str(from_latex(atoms[0].split("angle")[-1])), "line" if is_line_name else KINDS[part], points


def is_target(reading: Reading, kind: str, target: Target, points: list[str]) -> bool:
    if kind == "line":
        return set(points) <= {vertex.name for vertex in reading.linework.along(target.curve)}
    if kind != "angle":
        return {points[0], points[-1]} == {vertex.name for vertex in target.vertices}
    first, vertex, last = target.vertices
    arms = [{v.name for v in ray} for ray in reading.linework.rays(vertex) if first in ray or last in ray]
    return len(points) == 3 and points[1] == vertex.name and all(arm & {points[0], points[2]} for arm in arms)


def choices(reading: Reading, gold: Diagram) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For each label, the measures of its pairings, and which of them are right."""
    truths = list(gold_labels(gold))
    for label in reading.labelling.texts:
        pairings = reading.labelling.pairings(label, reading.targets)
        right = [
            any((v, k) == (label.value, kind) and is_target(reading, kind, target, points) for v, k, points in truths)
            for kind, target, _ in pairings
        ]
        if any(right):
            rows = [[measures.get(name, 0) * (k == kind) for k, name in KEYS] for kind, _, measures in pairings]
            yield np.array(rows, float), np.array(right)


def fit(examples: Iterable[tuple[np.ndarray, np.ndarray]]) -> dict[str, dict[str, float]]:
    examples, start = list(examples), np.array([WEIGHTS[kind][name] for kind, name in KEYS])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        total, slope = PULL * ((weights - start) ** 2).sum(), 2 * PULL * (weights - start)
        for rows, right in examples:
            scores = -rows @ weights
            every, good = logsumexp([*scores, -UNATTACHED]), logsumexp(scores[right])
            total += every - good
            slope += (np.exp(np.where(right, scores - good, -np.inf)) - np.exp(scores - every)) @ rows
        return total, slope

    weights = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 40}).x
    for title, each in (("before", start), ("after", weights)):
        share = np.mean([right[np.argmin(rows @ each)] for rows, right in examples])
        print(f"{title}: {share:.1%} of {len(examples)} labels choose rightly", file=sys.stderr)
    fitted = dict(zip(KEYS, weights.round(1).tolist(), strict=True))
    return {kind: {name: fitted[kind, name] for name in names} for kind, names in WEIGHTS.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--problems", type=int, help="of train, evenly spaced (default: all)")
    reader, examples = load_diagram_parser(), []
    for record, gold in evenly_spaced(labelled(Dataset(), "train"), parser.parse_args().problems):
        try:
            examples += choices(reader.read(load_picture(record.diagram), set(gold.positions)), gold)
        except InputError:
            continue
    print(json.dumps(fit(examples), indent=2))


if __name__ == "__main__":
    main()
