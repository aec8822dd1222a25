"""CPU time to solve gold CDL: our solver beside the forward search of `formalgeo`, on the same problems, in one run.

The peer is given the gold answer, since it stops only on a match. Neither is charged for its set-up.
"""

import argparse
import json
import statistics
import time

from formalgeo.solver import ForwardSearcher
from formalgeo_peer import OutOfTime, cpu_limit, read_gdl
from func_timeout import FunctionTimedOut
from measure_solver import outcome

from fgeo_parser.cdl import Problem
from fgeo_parser.datasets.dataset import Dataset, evenly_spaced
from fgeo_parser.solver import prove


def search(searcher: ForwardSearcher, problem: Problem, seconds: float) -> bool:
    try:
        with cpu_limit(seconds):
            searcher.init_search(problem.to_formalgeo())
            return bool(searcher.search()[0])
    except (Exception, FunctionTimedOut, OutOfTime):  # the package raises bare exceptions
        return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--problems", type=int, default=20, help="of val, evenly spaced")
    parser.add_argument("--max-theorems", type=int, default=99, help="take only problems with such short gold proofs")
    parser.add_argument("--timeout", type=float, default=10, help="CPU seconds for the peer")
    arguments = parser.parse_args()
    dataset = Dataset()
    short = [r for r in dataset.records("val") if 0 < len(r.problem.extra["theorem_seqs"]) <= arguments.max_theorems]
    usage = json.loads((dataset.folder / "files" / "t_info.json").read_text(encoding="utf-8"))
    searcher = ForwardSearcher(*read_gdl(dataset), "bfs", 15, 20, usage)
    for problem_id in dataset.ids("train")[:20]:  # rules are compiled at their first use
        prove(dataset.record(problem_id).problem)
    print("| Problem | formalgeo, ms | Ours, ms |\n|---|---|---|")
    both = []
    for record in evenly_spaced(short, arguments.problems):
        start = time.process_time()
        right = outcome(prove(record.problem), record.problem) == "right"
        middle = time.process_time()
        found = search(searcher, record.problem, arguments.timeout)
        theirs, ours = 1000 * (time.process_time() - middle), 1000 * (middle - start)
        print(
            f"| {record.id} | {theirs:.0f}{' (unsolved)' * (not found)} | {ours:.1f}{' (unsolved)' * (not right)} |",
            flush=True,
        )
        both += [(theirs, ours)] * (found and right)
    if both:
        theirs, ours = map(statistics.median, zip(*both, strict=True))
        print(f"| Median of the {len(both)} that both solve | {theirs:.0f} | {ours:.1f} ({theirs / ours:.0f}×) |")


if __name__ == "__main__":
    main()
