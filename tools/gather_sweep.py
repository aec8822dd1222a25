"""Gather the runs of a sweep into a table and a plot.

    python tools/gather_sweep.py SWEEP_FOLDER [--metrics val/match val/perfect] [--out FOLDER]

Reads every result.json (training) and report.json (evaluation) under the folder. Prints a Markdown
table, and writes sweep.csv, which has every metric, and sweep.png.
"""

import argparse
import csv
import sys
from dataclasses import dataclass
from pathlib import Path

from matplotlib.figure import Figure

from fgeo_parser.errors import InputError
from fgeo_parser.files import read_json
from fgeo_parser.metrics import METRICS, PARTS

FORMAT_VERSION = 1
HEADLINE_PARTS = ("merged", "diagram", "language")


@dataclass
class Run:
    folder: str
    settings: dict[str, str]
    metrics: dict[str, float]


def read_run(path: Path, sweep: Path) -> Run:
    content = read_json(path)
    if not isinstance(content, dict) or content.get("format_version") != FORMAT_VERSION:
        raise InputError(f"{path} is not a result in format version {FORMAT_VERSION}.")
    if "metrics" in content:
        overrides = (override.lstrip("+").partition("=") for override in content.get("overrides", []))
        settings = {"model": content.get("model"), **{key: value for key, _, value in overrides}}
        metrics = content["metrics"]
    else:
        settings = content.get("setting", {})
        metrics = {f"{part}/{name}": value for part in PARTS for name, value in content.get(part, {}).items()}
    settings = {key: str(value) for key, value in settings.items() if value is not None}
    return Run(str(path.parent.relative_to(sweep)), settings, metrics)


def read_runs(sweep: Path) -> list[Run]:
    paths = [*sweep.rglob("result.json"), *sweep.rglob("report.json")]
    if not paths:
        raise InputError(f"{sweep} holds no result.json or report.json. Has a run finished?")
    # Hydra numbers a sweep's folders; shorter first puts 2 before 10.
    return [read_run(path, sweep) for path in sorted(paths, key=lambda path: (len(str(path.parent)), path))]


def swept_keys(runs: list[Run]) -> list[str]:
    """The settings that differ between runs. A score on redrawn pictures always says how many were redrawn."""
    keys = dict.fromkeys(key for run in runs for key in run.settings)
    return [key for key in keys if key == "redrawn_share" or len({run.settings.get(key) for run in runs}) > 1]


def headline_metrics(runs: list[Run]) -> list[str]:
    """The percentages of each run's widest part, or all that it has if they are not by part."""
    names: list[str] = []
    for run in runs:
        scores = [name for name in run.metrics if name.endswith(METRICS)]
        by_part = ([name for name in scores if part in name] for part in HEADLINE_PARTS)
        names += next(filter(None, by_part), scores or list(run.metrics))
    return list(dict.fromkeys(names))


def table(runs: list[Run], metrics: list[str]) -> list[list[str]]:
    keys = swept_keys(runs)
    rows = [["run", *keys, *metrics]]
    for run in runs:
        scores = [f"{run.metrics[name]:.2f}" if name in run.metrics else "" for name in metrics]
        rows.append([run.folder, *(run.settings.get(key, "") for key in keys), *scores])
    return rows


def plot(runs: list[Run], metrics: list[str], path: Path) -> None:
    figure = Figure(figsize=(9, 1.5 + 0.2 * len(runs) * (len(metrics) + 1)), layout="constrained")
    axes = figure.add_subplot()
    height = 0.8 / len(metrics)
    for index, name in enumerate(metrics):
        scores = {row: run.metrics[name] for row, run in enumerate(runs) if name in run.metrics}
        bars = axes.barh([row + index * height for row in scores], list(scores.values()), height, label=name)
        axes.bar_label(bars, fmt="%.1f", padding=2, fontsize=8)
    keys = swept_keys(runs)
    labels = [
        "\n".join(f"{key}={run.settings[key][-40:]}" for key in keys if key in run.settings) or run.folder
        for run in runs
    ]
    axes.set_yticks([row + 0.4 - height / 2 for row in range(len(runs))], labels)
    axes.invert_yaxis()
    axes.margins(x=0.08)
    axes.set_xlim(left=0)
    figure.legend(loc="outside lower center", ncols=min(3, len(metrics)))
    figure.savefig(path, dpi=120)


def gather(sweep: Path, metrics: list[str] | None, out: Path) -> str:
    runs = read_runs(sweep)
    known = list(dict.fromkeys(name for run in runs for name in run.metrics))
    if not known:
        raise InputError(f"No run under {sweep} has any metric.")
    metrics = metrics or headline_metrics(runs)
    if unknown := [name for name in metrics if name not in known]:
        raise InputError(f"No run has {', '.join(unknown)}. They have: {', '.join(known)}.")
    out.mkdir(parents=True, exist_ok=True)
    with (out / "sweep.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(table(runs, known))
    plot(runs, metrics, out / "sweep.png")
    header, *rows = table(runs, metrics)
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sweep", type=Path, help="the folder that holds the runs")
    parser.add_argument("--metrics", nargs="+", help="the metrics to print and plot")
    parser.add_argument("--out", type=Path, help="where to write (default: the sweep's folder)")
    args = parser.parse_args(argv)
    try:
        print(gather(args.sweep, args.metrics, args.out or args.sweep))
    except (InputError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
