"""The solver on gold CDL: right and wrong answers, CPU time, and how many of its proofs `formalgeo` accepts."""

import argparse
import resource
import statistics
import time
from collections import defaultdict

from fgeo_parser.cdl import Problem
from fgeo_parser.datasets.dataset import Dataset, evenly_spaced
from fgeo_parser.metrics.answers import number
from fgeo_parser.solver import Proof, prove


def outcome(proof: Proof, problem: Problem) -> str:
    if proof.status != "solved":
        return "two answers" if proof.candidates else proof.status
    gold = number(problem.extra["problem_answer"])
    return "right" if proof.value is None or (gold is not None and abs(proof.value - gold) < 1e-3) else "wrong"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", default="val")
    parser.add_argument("--problems", type=int, help="evenly spaced (default: all)")
    parser.add_argument("--timeout", type=float, default=10)
    parser.add_argument("--lenient", action="store_true", help="leave out conditions that do not fit the figure")
    parser.add_argument("--replay", type=int, metavar="N", help="replay so many proofs, evenly spaced")
    arguments = parser.parse_args()
    dataset = Dataset()
    records = evenly_spaced(dataset.records(arguments.split), arguments.problems)
    ids, seconds, solved = defaultdict(list), [], []
    for record in records:
        start = time.process_time()
        proof = prove(record.problem, arguments.timeout, strict=not arguments.lenient)
        seconds.append(time.process_time() - start)
        ids[outcome(proof, record.problem)].append(record.id)
        if proof.status == "solved":
            solved.append((record, proof))
    for name, found in sorted(ids.items(), key=lambda item: -len(item[1])):
        print(f"{name}: {len(found)} ({len(found) / len(records):.1%})", *(found if name != "right" else ()))
    median, ninetieth = statistics.median(seconds), statistics.quantiles(seconds, n=10)[-1]
    print(
        f"CPU time: median {1000 * median:.0f} ms, 90th percentile {1000 * ninetieth:.0f} ms, most {max(seconds):.1f} s"
    )
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
    ours = statistics.mean(len(proof.theorem_seqs) for _, proof in solved)
    gold = statistics.mean(len(record.problem.extra["theorem_seqs"]) for record, _ in solved)
    print(f"Theorems in a proof: {ours:.1f}, and {gold:.1f} in the dataset's", flush=True)
    if arguments.replay:
        from formalgeo.solver import Interactor
        from formalgeo_peer import read_gdl, replays

        engine = Interactor(*read_gdl(dataset))
        solved = evenly_spaced(solved, arguments.replay)
        failed = [record.id for record, proof in solved if not replays(engine, proof, record.problem)]
        print(
            f"Replayed: {len(solved) - len(failed)} of {len(solved)} ({1 - len(failed) / len(solved):.1%}). Not:",
            *failed,
        )


if __name__ == "__main__":
    main()
