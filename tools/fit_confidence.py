"""Fit the weights of `confidence` to marked answers, and plot accuracy against coverage.

python tools/measure_answers.py $OUTSIDE_PROBLEMS/dev.jsonl --out runs/dev.jsonl
python tools/measure_answers.py val --wording printed --out runs/val.jsonl
python tools/fit_confidence.py runs/dev.jsonl runs/val.jsonl --write
python tools/fit_confidence.py runs/test.jsonl --plot docs/images/coverage.png
"""

import argparse
from pathlib import Path

import numpy as np

from fgeo_parser.files import read_json, read_jsonl, write_json
from fgeo_parser.solver.confidence import LEAST_CONFIDENCE, WEIGHTS_FILE

PENALTY = 1.0  # on the squared distance of each weight from its prior
# Where a feature is too rare to fit, it keeps the sign and size that common sense gives it.
PRIOR = {"bias": 5.0, "read": -2.0, "choice_matches": 1.5, "only_a_mark": -3.0, "not_positive": -2.0}
PRIOR_OF_A_DOUBT = -0.7
LEAST_COST = -0.25  # a doubt always lowers the confidence


def examples(paths: list[Path], names: list[str]) -> tuple[np.ndarray, np.ndarray, int]:
    """The features of each answer that only its confidence could withhold, whether it is right, and all rows' count."""
    rows = [row for path in paths for _, row in read_jsonl(path)]
    marked = [row["evidence"] for row in rows if row.get("evidence")]
    features = np.array([[each["features"][name] for name in names] for each in marked])
    return features, np.array([each["is_right"] for each in marked], float), len(rows)


def chances(features: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-features @ weights))


def fitted(features: np.ndarray, is_right: np.ndarray, prior: np.ndarray) -> np.ndarray:
    weights = np.zeros(len(prior))
    for _ in range(30):  # Newton's method
        p = chances(features, weights)
        slope = features.T @ (p - is_right) + PENALTY * (weights - prior)
        weights -= np.linalg.solve(features.T * (p * (1 - p)) @ features + PENALTY * np.eye(len(prior)), slope)
        weights = np.where(prior < 0, np.minimum(weights, LEAST_COST), weights)
    return weights


def plot(p: np.ndarray, is_right: np.ndarray, problems: int, path: Path) -> None:
    from matplotlib.figure import Figure

    order, counts = np.argsort(-p, kind="stable"), np.arange(1, len(p) + 1)
    coverage, accuracy = 100 * counts / problems, 100 * np.cumsum(is_right[order]) / counts
    figure = Figure(figsize=(5.5, 3.2), layout="constrained")
    axes = figure.subplots()
    start = len(p) // 20  # the first few answers are too few to give a share
    axes.plot(coverage[start:], accuracy[start:], label="measured")
    axes.plot(coverage[start:], (100 * np.cumsum(p[order]) / counts)[start:], "--", label="mean confidence")
    axes.axvline(100 * (p >= LEAST_CONFIDENCE).sum() / problems, color="grey", linewidth=1, label="called solved")
    axes.set(xlabel="Problems answered, surest first (%)", ylabel="Answers that are right (%)")
    axes.legend()
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rows", nargs="+", type=Path, help="files written by measure_answers.py --out")
    parser.add_argument("--write", action="store_true", help="fit the weights, and store them in the package")
    parser.add_argument("--plot", type=Path, metavar="PNG")
    args = parser.parse_args()
    stored = read_json(WEIGHTS_FILE)
    names, weights = list(stored), np.array(list(stored.values()))
    features, is_right, problems = examples(args.rows, names)
    if args.write:
        weights = fitted(features, is_right, np.array([PRIOR.get(name, PRIOR_OF_A_DOUBT) for name in names]))
        write_json(WEIGHTS_FILE, {name: round(weight, 2) for name, weight in zip(names, weights, strict=True)})
    p = chances(features, weights)
    print(f"{'least confidence':>16}{'right':>8}{'wrong':>8}{'mean confidence':>17}{'share right':>13}")
    for least in sorted({0, 0.5, 0.7, 0.8, 0.9, 0.95, LEAST_CONFIDENCE}):
        if (kept := p >= least).any():
            right, wrong = 100 * is_right[kept].sum() / problems, 100 * (1 - is_right[kept]).sum() / problems
            print(
                f"{least:16.2f}{right:8.1f}{wrong:8.1f}{100 * p[kept].mean():17.1f}{100 * is_right[kept].mean():13.1f}"
            )
    if args.plot:
        plot(p, is_right, problems, args.plot)


if __name__ == "__main__":
    main()
