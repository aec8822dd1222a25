"""Worksheets, each in a layout of its own."""

import random
from dataclasses import replace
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


def _bracketed(rows):
    body = "".join(f"<p>({n}) {_text(p)}</p><div style='margin-left:40px'>{_figure(p)}</div>" for n, p in rows)
    return f"<h3>Circles and triangles</h3><p>Answer all the questions. Show your working.</p>{body}"


def _hanging(rows):
    row = "<tr valign=top><td width=36><b>{}</b><td width=210>{}<td>{}<p align=right>Answer: __________ [2]</p>"
    body = "".join(row.format(n, _figure(p), _text(p)) for n, p in rows)
    return f"<center><b>Year 9 Mathematics</b></center><hr><table cellpadding=8>{body}</table>"


def _cards(rows):
    card = "<div style='border:1px solid #999;border-radius:8px;margin-bottom:14px;break-inside:avoid'>"
    card += "<div style='background:#e4ecf7;color:#24508f;padding:6px 12px'><b>Question {}</b></div>"
    card += "<div style='padding:12px'>{}<br><br>{}</div></div>"
    body = "".join(card.format(n, _figure(p, 150), _text(p)) for n, p in rows)
    return f"<div style='display:grid;grid-template-columns:1fr 1fr;column-gap:20px'>{body}</div>"


def _mixed(rows):
    """Every other problem has no figure."""
    item = "<li value={} style='margin-bottom:18px'>{}<br>{}"
    items = "".join(item.format(n, _text(p), _figure(p, 190) if p.picture else "") for n, p in rows)
    return f"<h2>Revision sheet</h2><ol>{items}</ol><center>Page 1</center>"


def _mixed_columns(rows):
    return f"<div style='columns:2;column-gap:30px'>{_mixed(rows)}</div>"


def _ruled(rows):
    body = "".join(f"<tr><td align=center>{n}<td>{_text(p)}<td align=center>{_figure(p, 150)}" for n, p in rows)
    head = "<tr><th>No.<th>Question<th>Diagram"
    return f"<table border=1 cellpadding=10 style='border-collapse:collapse;width:100%'>{head}{body}</table>"


def _with_choices(rows):
    choices = "<div style='display:flex;gap:70px;margin-left:20px'><p>A．20<p>B．35<p>C．40<p>D．55</div>"
    body = "".join(f"<div>{n}．（3分）{_text(p)}<br>{_figure(p, 150)}{choices}</div>" for n, p in rows)
    return f"<center><h3>期末数学试卷</h3></center><b>一、选择题（共6小题，每小题3分）</b>{body}"


def _titled(rows):
    row = "<p><b>第{}题</b>&emsp;{}</p><div align=right>{}</div>"
    return "".join(row.format(n, _text(p), _figure(p, 150)) for n, p in rows)


def _sections(rows):
    """Figures alone, under instructions that serve several."""
    body = "<p>Geometry &emsp; Name ____________</p>"
    for group in (rows[:4], rows[4:]):
        cells = "".join(
            f"<div style='display:flex;gap:20px;align-items:start'>{n}) {_figure(p)}</div>" for n, p in group
        )
        body += f"<p><b>{group[0][1].text}</b></p>"
        body += f"<div style='display:grid;grid-template-columns:1fr 1fr;gap:50px 0;margin-bottom:50px'>{cells}</div>"
    return body


def _left_in_columns(rows):
    cell = "<div style='display:flex;gap:14px;align-items:start'>{}<div><b>{}.</b> {}</div></div>"
    cells = "".join(cell.format(_figure(p, 140), n, _text(p)) for n, p in rows)
    return f"<div style='display:grid;grid-template-columns:1fr 1fr;gap:30px'>{cells}</div>"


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


def _latex_list(rows):
    items = "".join(
        rf"\item[Q{n}] {latex.words(p.text)}"
        + (rf"\begin{{center}}{_latex_figure(p)}\end{{center}}" if p.picture else "")
        for n, p in rows
    )
    return (
        rf"\pagestyle{{plain}}\begin{{center}}\Large Geometry quiz\end{{center}}\begin{{itemize}}{items}\end{{itemize}}"
    )


def _latex_grid(rows):
    cell = r"\begin{{minipage}}[t]{{0.47\linewidth}}({}) {}\begin{{center}}{}\end{{center}}\end{{minipage}}"
    cells = [cell.format(n, latex.words(p.text), _latex_figure(p)) for n, p in rows]
    return r"\par\bigskip ".join(map(r"\hfill".join, zip(cells[::2], cells[1::2], strict=True)))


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
    "bracketed.pdf": _bracketed,
    "hanging.png": _hanging,
    "cards.png": _cards,
    "mixed.png": _mixed,
    "mixed_columns.pdf": _mixed_columns,
    "ruled.pdf": _ruled,
    "zh_choices.pdf": _with_choices,
    "zh_titled.png": _titled,
    "latex_mixed.pdf": _latex_list,
    "latex_grid.png": _latex_grid,
    "sections.png": _sections,
    "left_in_columns.png": _left_in_columns,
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
            if "mixed" in name:
                rows[1::2] = [(number, replace(problem, picture=None)) for number, problem in rows[1::2]]
            if "sections" in name:
                rows = [(n, replace(p, text="Find x." if n < first + 4 else "Find the area of each.")) for n, p in rows]
            if not path.exists():
                typesetter = (
                    partial(latex.sheet, dpi=200) if name.startswith("latex") else partial(browser.sheet, chromium)
                )
                typesetter(layout(rows), rng, path)
            sheets[path] = {str(number): problem for number, problem in rows}
    return sheets
