"""Train the theorem predictor on the `theorem_seqs` of a dataset's train split, and score it on val."""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from fgeo_parser.cdl import Problem
from fgeo_parser.datasets.dataset import Dataset
from fgeo_parser.errors import InputError
from fgeo_parser.solver.predictor import THRESHOLD, Predictor, features, load_predictor

WIDTH, BATCH, DROPOUT, RAREST_FEATURE = 96, 64, 0.2, 3


def theorems_of(problem: Problem) -> set[str]:
    return {step.partition("(")[0] for step in problem.extra.get("theorem_seqs") or ()}


def train(problems: Sequence[Problem], epochs: int = 40, seed: int = 0) -> Predictor:
    import torch

    counts = Counter(feature for problem in problems for feature in features(problem))
    vocabulary = sorted(feature for feature, count in counts.items() if count >= RAREST_FEATURE)
    used = [theorems_of(problem) for problem in problems]
    predictor = Predictor(vocabulary, sorted(set().union(*used)), {})
    if not predictor.theorems:
        raise InputError("No training problem has theorem_seqs.")
    inputs = torch.from_numpy(predictor.encode(problems))
    targets = torch.tensor([[name in names for name in predictor.theorems] for names in used], dtype=torch.float32)

    torch.manual_seed(seed)
    hidden, output = torch.nn.Linear(len(vocabulary), WIDTH), torch.nn.Linear(WIDTH, len(predictor.theorems))
    output.bias.data = targets.mean(0).logit(1e-4)  # most theorems are rare
    network = torch.nn.Sequential(hidden, torch.nn.ReLU(), torch.nn.Dropout(DROPOUT), output)
    optimiser = torch.optim.AdamW(network.parameters(), lr=3e-3, weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, epochs)
    for _ in range(epochs):
        for batch in torch.randperm(len(problems)).split(BATCH):
            optimiser.zero_grad()
            torch.nn.functional.binary_cross_entropy_with_logits(network(inputs[batch]), targets[batch]).backward()
            optimiser.step()
        schedule.step()
    for name, layer in (("hidden", hidden), ("output", output)):
        predictor.weights[name] = layer.weight.detach().numpy().T.copy()
        predictor.weights[f"{name}_bias"] = layer.bias.detach().numpy()
    return predictor


def print_scores(predictor: Predictor, problems: Sequence[Problem], training: Sequence[Problem]) -> None:
    """Beside each row, the same number of the commonest theorems, whatever the problem."""
    commonest = [name for name, _ in Counter(name for p in training for name in theorems_of(p)).most_common()]
    wanted = [theorems_of(problem) for problem in problems]
    print("threshold  theorems  whole proof covered  by the commonest")
    for threshold in sorted({0.005, THRESHOLD, 0.05, 0.1}):
        orders = [set(predictor.order(problem, threshold)) for problem in problems]
        size = np.mean([len(order) for order in orders])
        covered = np.mean([names <= order for names, order in zip(wanted, orders, strict=True)])
        baseline = np.mean([names <= set(commonest[: round(size)]) for names in wanted])
        print(f"{threshold:>9}{size:>10.1f}{covered:>21.1%}{baseline:>18.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", metavar="DIR", help="the dataset's folder (default: $FORMALGEO7K)")
    parser.add_argument("--out", type=Path, required=True, metavar="FOLDER", help="where to write the weights")
    args = parser.parse_args()
    try:
        dataset = Dataset(args.data)
        training, validation = ([record.problem for record in dataset.records(split)] for split in ("train", "val"))
        train(training).save(args.out)
    except InputError as error:
        sys.exit(f"error: {error}")
    print_scores(load_predictor(args.out), validation, training)
    print(f"{time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
