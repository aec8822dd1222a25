"""Ten worksheets, each in a layout of its own."""

import random
from functools import partial

from PIL import Image

from typeset import browser, latex

_COUNT = 6


def _figure(problem, side=170):
    with Image.open(problem.picture) as picture:
        return browser.image(problem.picture, f"width:{picture.width * min(side / max(picture.size), 1.1):.0f}px")


def _text(problem):
    return browser.words(problem.text, italic=True)


def _under(rows):
    head = "<h2>Geometry review</h2><p>Name: ______________ &emsp; Date: ________</p>"
    return head + "".join(f"<p>{n}. {_text(p)}</p><center>{_figure(p)}</center>" for n, p in rows)


def _beside(rows):
    row = "<div style='display:flex;gap:30px;margin-bottom:22px'><div style='flex:1'>{}</div><div>{}</div></div>"
    return "".join(row.format(f"<b>Q{n}.</b> {_text(p)}", _figure(p)) for n, p in rows)


def _grid(rows, columns=2, cell="padding:10px"):
    cells = "".join(f"<div style='{cell}'>{n}) {_text(p)}<br><br>{_figure(p)}</div>" for n, p in rows)
    return f"<h3>Unit 5 practice</h3><div style='display:grid;grid-template-columns:{'1fr ' * columns}'>{cells}</div>"


def _above(rows):
    return "".join(f"<center>{_figure(p)}</center><p style='margin-bottom:30px'>{n}. {_text(p)}</p>" for n, p in rows)


def _captioned_rows(rows):
    body = "<center><h3>九年级数学同步练习</h3></center><p>一、填空题</p>"
    for group in (rows[:3], rows[3:]):
        body += "".join(f"<p>{n}．{_text(p)}</p>" for n, p in group)
        figures = "".join(f"<center>{_figure(p)}<br>第{n}题图</center>" for n, p in group)
        body += f"<div style='display:flex;justify-content:space-around;align-items:end'>{figures}</div>"
    return body


def _floated_columns(rows):
    item = "<div style='break-inside:avoid;display:flow-root;margin-bottom:20px'>"
    item += "<div style='float:right;margin:0 0 8px 14px'>"
    body = "".join(f"{item}{_figure(p, 130)}</div>{n}、{_text(p)}</div>" for n, p in rows)
    return f"<div style='columns:2;column-gap:36px;column-rule:1px solid'>{body}</div>"


def _latex_figure(problem):
    return rf"\includegraphics[width=4.5cm,height=3.5cm,keepaspectratio]{{{problem.picture}}}"


def _latex_columns(rows):
    items = "".join(rf"\item[{n}.] {latex.words(p.text)}\par\nopagebreak {_latex_figure(p)}" for n, p in rows)
    return rf"\section*{{Homework}}\begin{{multicols}}{{2}}\begin{{itemize}}{items}\end{{itemize}}\end{{multicols}}"


def _latex_exam(rows):
    return "".join(
        rf"\textbf{{{n}}}\quad {latex.words(p.text)}\begin{{center}}{_latex_figure(p)}\quad"
        r"\parbox[b]{3.2cm}{Diagram \textbf{NOT}\\accurately drawn}\end{center}\hfill\makebox[4cm]{\dotfill}\par"
        rf"\hfill\textbf{{(Total for Question {n} is 3 marks)}}\par\hrulefill\bigskip\par "
        for n, p in rows
    )


def _latex_left(rows):
    return "".join(
        rf"\parbox{{5cm}}{{{_latex_figure(p)}}}\qquad"
        rf"\parbox{{10cm}}{{\textbf{{Problem {n}.}} {latex.words(p.text)}}}\par\bigskip "
        for n, p in rows
    )


_LAYOUTS = {
    "under.pdf": _under,
    "beside.png": _beside,
    "grid.png": _grid,
    "table.pdf": partial(_grid, columns=3, cell="padding:10px;outline:1px solid"),
    "above.png": _above,
    "zh_captions.png": _captioned_rows,
    "zh_columns.pdf": _floated_columns,
    "latex_columns.png": _latex_columns,
    "latex_exam.pdf": _latex_exam,
    "latex_left.pdf": _latex_left,
}


def typeset(problems, folder):
    """Each worksheet's file, with its problems by number."""
    folder.mkdir(parents=True, exist_ok=True)
    chinese = (problem for problem in problems if problem.is_chinese)
    english = (problem for problem in problems if latex.can_set(problem.text))
    sheets = {}
    with browser.browser() as chromium:
        for name, layout in _LAYOUTS.items():
            rng, path = random.Random(name), folder / name
            first = rng.choice((1, 1, 7))
            rows = [(first + place, next(chinese if name.startswith("zh") else english)) for place in range(_COUNT)]
            if not path.exists():
                typesetter = (
                    partial(latex.sheet, dpi=200) if name.startswith("latex") else partial(browser.sheet, chromium)
                )
                typesetter(layout(rows), rng, path)
            sheets[path] = {str(number): problem for number, problem in rows}
    return sheets
