"""Screenshots and worksheets, set by Chromium."""

import base64
import html
import re
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from typeset.problems import STACKED

LATIN = ("Liberation Serif", "Liberation Sans", "DejaVu Sans", "Carlito", "Open Sans", "Charis SIL", "Roboto")
CHINESE = ("AR PL SungtiL GB", "WenQuanYi Micro Hei", "Noto Serif CJK SC", "Noto Sans CJK SC")
_CHROME = """<div style="background:#dee1e6;padding:8px 14px;font:13px sans-serif">Unit 4 homework &nbsp; ×
<div style="background:white;border-radius:14px;margin-top:8px;padding:5px 14px">school.example/maths/unit4?q=12</div>
</div><div style="background:#24508f;color:white;padding:12px 20px">Home &emsp; Courses &emsp; Log out</div>"""


@contextmanager
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


def words(text, italic):
    def plain(run):
        run = html.escape(run, quote=False)
        return re.sub(r"(?<![A-Za-z])([A-Z]+|[xyz])(?![a-z])", r"<i>\1</i>", run) if italic else run

    def stacked(kind, first, second):
        first, second = (f"<mtext>{plain(part or '')}</mtext>" for part in (first, second))
        inner = {
            "frac": f"<mfrac>{first}{second}</mfrac>",
            "sqrt": f"<msqrt>{first}</msqrt>",
            "widehat": f'<mover accent="true">{first}<mo stretchy="true">⏜</mo></mover>',
        }[kind]
        return f"<math>{inner}</math>"

    parts = STACKED.split(text)
    return plain(parts[0]) + "".join(
        stacked(*parts[at : at + 3]) + plain(parts[at + 3]) for at in range(1, len(parts), 4)
    )


def image(path, style=""):
    return f'<img style="{style}" src="data:image/png;base64,{base64.b64encode(path.read_bytes()).decode()}">'


def document(body, rng, size):
    fonts = f"'{rng.choice(LATIN)}','{rng.choice(CHINESE)}'"
    return (
        f"<meta charset=utf-8><style>body{{margin:0;font:{size}px/{rng.uniform(1.3, 1.8):.2f} {fonts}}}"
        f"math{{font-family:'Latin Modern Math'}} mtext{{font-family:{fonts}}}</style>{body}"
    )


def screenshot(chromium, problem, rng, path):
    """One problem, with the figure at its own size in one of five places, and some of a page's furniture."""
    density = rng.choice((1, 1.5, 2))
    number = rng.choice(("", "", f"<b>{rng.randint(1, 25)}.</b> "))
    marks = rng.choice(("", "", "", "（3分）" if problem.is_chinese else " (3 marks)"))
    text = f"<p>{number}{words(problem.text, rng.random() < 0.6)}{marks}</p>"
    caption = rng.choice(("", "", "第7题图" if problem.is_chinese else "Diagram NOT accurately drawn", "Figure 2"))
    figure = f"<div style='text-align:center'>{image(problem.picture, f'zoom:{1 / density}')}<br>{caption}</div>"
    body = rng.choice(
        (
            text + figure,
            figure + text,
            f"<div style='display:flex;gap:24px;align-items:center'>{text}{figure}</div>",
            f"<div style='display:flex;gap:24px'>{figure}{text}</div>",
            f"<div style='float:right;margin-left:16px'>{figure}</div>{text}<div style='clear:both'></div>",
        )
    )
    body = f"<div style='padding:12px 20px'>{body}</div>"
    if rng.random() < 0.25:
        button = "<button style='margin:0 20px 16px;padding:8px 20px'>Check answer</button>"
        body = f"{_CHROME}<div style='margin:16px;border:1px solid #888;border-radius:8px'>{body}{button}</div>"
    viewport = {"width": rng.randint(760, 1000), "height": 100}
    with chromium.new_page(viewport=viewport, device_scale_factor=density) as page:
        page.set_content(document(body, rng, rng.randint(15, 22)))
        page.screenshot(path=path, full_page=True)


def sheet(chromium, body, rng, path):
    """A PDF or a PNG, as `path` says."""
    with chromium.new_page(viewport={"width": 794, "height": 100}, device_scale_factor=2) as page:
        page.set_content(document(f"<div style='padding:30px'>{body}</div>", rng, 15))
        if path.suffix == ".pdf":
            page.pdf(path=path, format="A4", margin={"top": "1cm", "bottom": "1cm"})
        else:
            page.screenshot(path=path, full_page=True)
