"""Pages set by pdfLaTeX. English only."""

import re
import subprocess
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageOps

from typeset.problems import STACKED

TYPEFACES = ("", r"\usepackage{mathptmx}", r"\usepackage{mathpazo}", r"\usepackage{helvet}\def\familydefault{phv}")
_SIGNS = {"∠": r"\angle ", "△": r"\triangle ", "⊙": r"\odot ", "∥": r"\parallel ", "⊥": r"\perp ", "°": r"^\circ "}
_SIGNS |= {"≅": r"\cong ", "≌": r"\cong ", "∼": r"\sim ", "∽": r"\sim ", "π": r"\pi ", "′": "'", "²": "^2"}
_FORMULA = re.compile(
    rf"(?:{STACKED.pattern}|(?<![a-zA-Z])(?:[A-Z]+|[xyz])(?![a-z])|[=+{''.join(_SIGNS)}]|\d(?:\.\d)?)+"
)


def can_set(text):
    return all(char.isascii() or char in _SIGNS for char in text) and "°°" not in text


def words(text):
    text = _FORMULA.sub(lambda match: f"${match[0].translate(str.maketrans(_SIGNS))}$", text)
    return re.sub(r"\\widehat\{([A-Z]+)\}", r"\\overset{\\frown}{\1}", text).replace("%", r"\%")


def image(path, dpi):
    with Image.open(path) as picture:
        return rf"\includegraphics[width={picture.width / dpi:.3f}in]{{{path}}}"


def sheet(body, rng, path, dpi=150):
    """A PDF, or the written part of its first page as a PNG, as `path` says."""
    source = (
        rf"\documentclass[{rng.choice((10, 11, 12))}pt,a4paper]{{article}}\usepackage[margin=2cm]{{geometry}}"
        rf"\usepackage{{amsmath,amssymb,graphicx,multicol}}{rng.choice(TYPEFACES)}\pagestyle{{empty}}\parindent=0pt"
        rf"\begin{{document}}{body}\end{{document}}"
    )
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "page.tex").write_text(source, encoding="utf-8")
        subprocess.run(["pdflatex", "-interaction=batchmode", "page.tex"], cwd=folder, check=True, capture_output=True)
        content = Path(folder, "page.pdf").read_bytes()
    if path.suffix == ".pdf":
        path.write_bytes(content)
    else:
        page = pypdfium2.PdfDocument(content)[0].render(scale=dpi / 72).to_pil().convert("RGB")
        ImageOps.expand(page.crop(ImageOps.invert(page).getbbox()), 24, "white").save(path)


def single(problem, rng, path):
    dpi = rng.choice((130, 160, 200))
    text = rng.choice(("", rf"\textbf{{{rng.randint(1, 25)}.}} ")) + words(problem.text)
    figure = image(problem.picture, dpi)
    body = rng.choice(
        (
            rf"{text}\begin{{center}}{figure}\end{{center}}",
            rf"\begin{{center}}{figure}\end{{center}}{text}",
            rf"\parbox{{0.42\linewidth}}{{{text}}}\qquad\parbox{{0.5\linewidth}}{{{figure}}}",
        )
    )
    sheet(body + rng.choice(("", r"\par\medskip\hfill\makebox[3cm]{\dotfill} \textbf{(3 marks)}")), rng, path, dpi)
