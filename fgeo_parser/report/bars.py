"""Stacked bars, by predicate or by difficulty."""

import io
import re
from collections import Counter
from collections.abc import Mapping
from itertools import cycle

GOOD = ("found", "right", "solved", "parsed")
_FAULT_COLOURS = ("#1c66d6", "#e66400", "#7a3e9d", "#2a9d8f")
_MAX_BARS = 25


def predicate_of(statement: str) -> str:
    """An equation or a goal counts under its first quantity, such as LengthOfLine."""
    names = re.findall(r"([A-Z][A-Za-z]{2,40})\(", statement)
    wrappers = ("Goal", "Value", "Relation", "Equal", "Add", "Sub", "Mul", "Div", "Pow", "Sqrt")
    return next((name for name in names if name not in wrappers), names[0] if names else "(not CDL)")


def plot_bars(counts: Mapping[str, Counter[str]], names: list[str], unit: str) -> bytes:
    """A PNG with a bar for each name, in which each key of `counts` has a colour."""
    from matplotlib.figure import Figure  # slow to import, and a batch needs it only for its report
    from matplotlib.ticker import MaxNLocator

    names = names[:_MAX_BARS]
    figure = Figure(figsize=(9, 1.2 + 0.26 * len(names)), layout="constrained")
    axes = figure.add_subplot()
    starts: Counter[str] = Counter()
    colours = cycle(_FAULT_COLOURS)
    for kind, counter in counts.items():
        colour = "#c4ccd6" if kind in GOOD else next(colours)
        axes.barh(names, [counter[n] for n in names], left=[starts[n] for n in names], label=kind, color=colour)
        starts += counter
    axes.set(xlabel=unit, ylim=(len(names) - 0.4, -0.6))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside right upper", frameon=False)
    figure.savefig(buffer := io.BytesIO(), dpi=100)
    return buffer.getvalue()


def commonest(counts: Mapping[str, Counter[str]]) -> list[str]:
    return [name for name, _ in sum(counts.values(), Counter()).most_common()]
