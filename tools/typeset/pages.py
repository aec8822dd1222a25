"""One page for each problem of a sample."""

import random

from typeset import browser, latex


def typeset(problems, folder):
    """Each problem's file. Half of the English ones are set by LaTeX, and a third of those stay PDFs."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = []
    with browser.browser() as chromium:
        for problem in problems:
            rng = random.Random(problem.id)
            by_latex = rng.random() < 0.5 and latex.can_set(problem.text)
            path = folder / f"{problem.id}.{'pdf' if by_latex and rng.random() < 1 / 3 else 'png'}"
            if not path.exists():
                latex.single(problem, rng, path) if by_latex else browser.screenshot(chromium, problem, rng, path)
            paths.append(path)
    return paths
