"""From a finished sweep to the paper's kind of table: each run parses once, and each pair is scored merged."""

import csv
import hashlib
from dataclasses import dataclass, replace
from pathlib import Path

from matplotlib.figure import Figure

from fgeo_parser.cdl import Problem
from fgeo_parser.datasets.dataset import Dataset, Record
from fgeo_parser.evaluation.pairs import Run, System
from fgeo_parser.evaluation.predictions import read_predictions
from fgeo_parser.evaluation.run import SCORED_PARTS, choose_records, describe, predict, write_predictions
from fgeo_parser.evaluation.settings import Evaluation, Selection
from fgeo_parser.files import atomic_path, write_json
from fgeo_parser.metrics import METRICS, Report, evaluate

_PLOTTED = ("match", "perfect", "precision", "exact")
_AUTHORS = ("bleu4", "match", "perfect")


@dataclass
class Table:
    caption: str
    labels: list[dict[str, str]]  # each row's settings, and the part that is scored
    scores: list[dict[str, float]]

    @property
    def columns(self) -> list[str]:
        return [*dict.fromkeys(key for row in self.labels for key in row if key != "part"), "part", *self.scores[0]]

    @property
    def rows(self) -> list[list[str | float]]:
        cells = [labels | scores for labels, scores in zip(self.labels, self.scores, strict=True)]
        return [[row.get(column, "") for column in self.columns] for row in cells]

    def __str__(self) -> str:
        rows = [[cell if isinstance(cell, str) else f"{cell:.2f}" for cell in row] for row in self.rows]
        lines = (f"| {' | '.join(row)} |" for row in [self.columns, ["---"] * len(self.columns), *rows])
        return "\n".join([self.caption, "", *lines])


def make_table(systems: list[System], selection: Selection, beams: int | None, out: Path) -> Table:
    """Writes each row's report, and table.md, table.csv and table.png, into `out`."""
    dataset = Dataset(selection.folder)
    runs = list(dict.fromkeys(run for system in systems for run in system.runs))
    reads_text = any(run.kind == "text" for run in runs)
    records, _ = choose_records(dataset, Evaluation(selection, parsers="text" if reads_text else "diagram"))
    settings = {run: _settings(run, selection, beams) for run in runs}
    described = {run: describe(settings[run], dataset, records) for run in runs}
    parsed = {run: _parsed(run, settings[run], dataset, records, out / "predictions") for run in runs}

    gold = {record.id: record.problem for record in records}
    caption = f"{len(records):,} problems of '{selection.split}', from {dataset.split_origin(selection.split)}."
    table = Table(caption, [], [])
    for number, system in enumerate(systems, 1):
        parts = SCORED_PARTS[system.runs[0].kind if len(system.runs) == 1 else "both"]
        report = evaluate(_merged([parsed[run] for run in system.runs]), gold, parts, authors=True)
        report.setting = {key: value for run in system.runs for key, value in described[run].items()} | system.settings
        write_json(out / f"row_{number}.json", report.to_dict())
        table.labels.append(system.settings | {"part": parts[-1]})
        table.scores.append(_scores(report, parts[-1]))
    _write(table, out)
    return table


def _settings(run: Run, selection: Selection, beams: int | None) -> Evaluation:
    model = str(run.model) if run.model else None
    diagram, text = (model, None) if run.kind == "diagram" else (None, model)
    return Evaluation(selection, diagram, text, parsers=run.kind, beams=beams or run.beams)


def _parsed(run: Run, settings: Evaluation, dataset: Dataset, records: list[Record], cache: Path) -> dict[int, Problem]:
    """A file is reused while the weights, the settings and the problems are the same. Shipped models parse anew."""
    changed = [path.stat().st_mtime_ns for path in sorted(run.model.rglob("model.safetensors"))] if run.model else []
    identity = repr((settings, changed, str(dataset.folder), [record.id for record in records]))
    path = cache / f"{run.name}_{hashlib.sha256(identity.encode()).hexdigest()[:12]}.jsonl"
    if not (changed and path.exists()):
        write_predictions(path, predict(settings, records))
    return read_predictions(path)


def _merged(parsed: list[dict[int, Problem]]) -> dict[int, Problem]:
    """As in the paper, neither parser sees the other's output. A problem on which one failed has no prediction."""
    if len(parsed) == 1:
        return parsed[0]
    diagrams, texts = parsed
    return {
        key: replace(diagram, text_cdl=texts[key].text_cdl, goal_cdl=texts[key].goal_cdl)
        for key, diagram in diagrams.items()
        if not texts[key].extra.get("error")
    }


def _scores(report: Report, part: str) -> dict[str, float]:
    ours = {metric: report.parts[part][metric] for metric in METRICS}
    return ours | {f"authors' {metric}": report.authors[part][metric] for metric in _AUTHORS}


def _write(table: Table, out: Path) -> None:
    with atomic_path(out / "table.md") as temporary:
        temporary.write_text(f"{table}\n", encoding="utf-8")
    with atomic_path(out / "table.csv") as temporary, temporary.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([table.columns, *table.rows])
    with atomic_path(out / "table.png") as temporary:
        _plot(table).savefig(temporary, dpi=110)


def _plot(table: Table) -> Figure:
    figure = Figure(figsize=(max(7, 1.8 * len(table.scores)), 3.8), layout="constrained")
    axes, width = figure.add_subplot(), 0.8 / len(_PLOTTED)
    for index, metric in enumerate(_PLOTTED):
        places = [row - 0.4 + (index + 0.5) * width for row in range(len(table.scores))]
        bars = axes.bar(places, [scores[metric] for scores in table.scores], width, label=metric)
        axes.bar_label(bars, fmt="%.1f", fontsize=8)
    varied = [key for key in table.columns if len({labels.get(key) for labels in table.labels}) > 1]
    names = [[f"{key.split('.')[-1]}={labels[key]}" for key in varied if key in labels] for labels in table.labels]
    axes.set_xticks(range(len(names)), ["\n".join(name) for name in names])
    axes.set(ylim=(0, 106), ylabel="percent")
    axes.set_title(table.caption, fontsize=10)
    figure.legend(loc="outside lower center", ncols=len(_PLOTTED))
    return figure
