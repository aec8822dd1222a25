"""The search with and without the theorem predictor, on the gold CDL of a split."""

import argparse
import time
from collections import defaultdict

import numpy as np
from tqdm import tqdm

from fgeo_parser.cdl import Problem
from fgeo_parser.datasets.dataset import Dataset, evenly_spaced
from fgeo_parser.metrics.answers import score_answers
from fgeo_parser.solver import prove
from fgeo_parser.solver.predictor import load_predictor


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", metavar="DIR", help="the dataset's folder (default: $FORMALGEO7K)")
    parser.add_argument("--split", default="val")
    parser.add_argument("--problems", type=int, help="at most this many, evenly spaced")
    parser.add_argument("--timeout", type=float, default=10.0)
    args = parser.parse_args()
    gold = {r.id: r.problem for r in evenly_spaced(Dataset(args.data).records(args.split), args.problems)}
    predictor = load_predictor()
    orders = {"without": lambda problem: (), "with": predictor.order}
    attempts, times, lengths = defaultdict(dict), defaultdict(list), defaultdict(list)
    for problem_id, problem in tqdm(gold.items(), unit="problem", disable=None):
        # They take turns to go first, since the second run finds some caches warm.
        for name in sorted(orders, reverse=bool(problem_id % 2)):
            start = time.process_time()
            proof = prove(problem, args.timeout, orders[name](problem))
            times[name].append(1000 * (time.process_time() - start))
            attempts[name][problem_id] = Problem(extra={"status": proof.status, "answer": proof.answer})
            lengths[name] += [len(proof.theorem_seqs)] * (proof.status == "solved")
    print(f"{len(gold)} problems of {args.split}; CPU time includes the prediction")
    print("predictor   right   wrong  median ms  mean ms  p90 ms  theorems a proof")
    for name in orders:
        answers, spent = score_answers(attempts[name], gold).to_dict(), times[name]
        print(
            f"{name:<9}{answers['right']:>8.1f}{answers['wrong']:>8.1f}{np.median(spent):>11.1f}{np.mean(spent):>9.1f}"
            f"{np.percentile(spent, 90):>8.0f}{np.mean(lengths[name]):>18.2f}"
        )


if __name__ == "__main__":
    main()
