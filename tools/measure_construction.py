"""Measure how often true coordinates give the gold construction, on the Geometry3K pictures of FormalGeo7K.

    python tools/measure_construction.py [--data DIR] [--split NAME]

The dataset's folder must hold geometry3k_pixels.json. Only the pictures that it marks `fits` are used.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator

from fgeo_parser.cdl import PREDICATES, Problem
from fgeo_parser.cdl.statements import well_formed
from fgeo_parser.datasets.dataset import Dataset
from fgeo_parser.figure import Circle, Figure, Segment, formalise
from fgeo_parser.figure.comparison import difference
from fgeo_parser.files import read_json

# Dots sit a few pixels off their corners.
TOLERANCE = 8


def figure_from_pixels(entry: dict, tolerance: float) -> Figure:
    """Geometry3K lettered the dots afterwards, even on arrowheads, so no point counts as labelled in the picture."""
    points = {name: complex(x, -y) for name, (x, y) in entry["points"].items() if len(name) == 1 and name.isupper()}
    segments = [Segment(a + b) for a, b in entry["segments"] if a != b and {a, b} <= points.keys()]
    circles = [Circle(name, complex(x, -y), radius) for name, (x, y, radius) in entry["rings"].items()]
    figure = Figure(points, segments, circles, unlabelled=set(points))
    figure.tolerance = min(tolerance / figure.size, 0.1)
    return figure


def outcomes(dataset: Dataset, split: str | None, tolerance: float) -> Iterator[tuple[int, str]]:
    """Each picture's id, with "exact" or the first cause of its difference."""
    entries = {int(key): entry for key, entry in read_json(dataset.folder / "geometry3k_pixels.json").items()}
    for problem_id in sorted(entries.keys() & dataset.ids(split) if split else entries):
        if entries[problem_id]["fits"]:
            gold = dataset.record(problem_id).problem
            found = formalise(figure_from_pixels(entries[problem_id], tolerance), keep=stated_points(gold))
            yield problem_id, difference(found.construction_cdl, gold.construction_cdl) or "exact"


def stated_points(problem: Problem) -> set[str]:
    """The points that a text would name. The name of a circle is not one of them."""
    terms = [term for top in well_formed(problem.text_cdl + problem.statements("goal_cdl")) for term in top.walk()]
    return {
        point
        for term in terms
        if term.name != "IsCentreOfCircle"
        for kind, run in zip(PREDICATES[term.name].kinds, term.runs, strict=False)
        for point in run[kind in ("arc", "circle") :]
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", help="default: $FORMALGEO7K")
    parser.add_argument("--split", help="default: all of them")
    parser.add_argument("--tolerance", type=float, default=TOLERANCE, help="in pixels")
    args = parser.parse_args()
    by_cause = defaultdict(list)
    for problem_id, cause in outcomes(Dataset(args.data), args.split, args.tolerance):
        by_cause[cause].append(problem_id)
    total = sum(map(len, by_cause.values()))
    print(f"{total} pictures")
    for cause, ids in sorted(by_cause.items(), key=lambda item: -len(item[1])):
        print(f"{len(ids):5} {len(ids) / total:6.1%}  {cause} ({', '.join(map(str, ids[:5]))})")


if __name__ == "__main__":
    main()
