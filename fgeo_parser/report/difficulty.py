"""The paper's Figure 5: accuracy against the number of gold statements."""

from pathlib import Path
from typing import BinaryIO

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from fgeo_parser.metrics import Report

_LINE_STYLES = {"match": "o-", "perfect": "s-", "precision": "o:", "exact": "s:"}


def plot_by_difficulty(report: Report, path: Path | BinaryIO) -> None:
    """Draw a panel for each part, over bars that show how many problems stand behind each point."""
    # A problem has one goal, so that part has no levels to compare.
    parts = {part: levels for part, levels in report.by_difficulty.items() if part != "goal"}
    columns = min(3, len(parts))
    rows = -(-len(parts) // columns)
    figure = Figure(figsize=(4.6 * columns, 3.4 * rows + 0.5), layout="constrained")
    for index, (part, levels) in enumerate(parts.items(), start=1):
        axes = figure.add_subplot(rows, columns, index)
        for metric, style in _LINE_STYLES.items():
            scores = [level[metric] for level in levels.values()]
            axes.plot(list(levels), scores, style, markersize=3, label=metric)
        axes.set(title=part, xlabel="gold statements", ylabel="%", ylim=(-2, 102))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        counts = axes.twinx()
        counts.bar(list(levels), [level["problems"] for level in levels.values()], color="0.88")
        counts.set_ylabel("problems (bars)", color="0.45")
        counts.yaxis.set_major_locator(MaxNLocator(integer=True))
        axes.set_zorder(counts.get_zorder() + 1)
        axes.patch.set_visible(False)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=len(_LINE_STYLES))
    shown = ("split", "source", "wording", "language", "construction", "redrawn_share")
    setting = [f"{key}: {report.setting[key]}" for key in shown if report.setting.get(key) is not None]
    figure.suptitle(", ".join([f"{len(report.ids)} problems", *setting]), fontsize=10, wrap=True)
    figure.savefig(path, dpi=120)
