"""The page: its layout, and what each event shows on it."""

import html
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import gradio as gr

from fgeo_parser.app.actions import corrected, downloads
from fgeo_parser.cdl import Problem
from fgeo_parser.cdl.problem import CDL_KEYS
from fgeo_parser.errors import InputError
from fgeo_parser.figure.geogebra.archive import MAX_FILE_BYTES
from fgeo_parser.parsing.pipeline import parse
from fgeo_parser.paths import EXAMPLES_DIR
from fgeo_parser.report.pages import TITLES, problem_html
from fgeo_parser.solver.solve import solve
from fgeo_parser.text.screening import MAX_CHARACTERS

_EXAMPLES = {
    "A triangle": ("altitude.png", "In △ABC, DC = 9. Find AC."),
    "Parallels": ("parallels.png", "Find ∠1."),
    "中文": ("tangent.png", "如图，PA与⊙O相切于点A，求∠ACP的度数。"),
    "GeoGebra": ("tangent.ggb", "PA is tangent to ⊙O at A. Find ∠ACP."),
    "Text alone": (None, "In triangle ABC, angle B = 90°, AB = 3 cm and BC = 4 cm. How long is AC?"),
}
_MATHS: Any = [{"left": "$", "right": "$", "display": False}]
# Gradio takes a file only on the box itself, and from the clipboard only a picture. This hands it all the others.
_TAKE_FILES_ANYWHERE = """<script>
for (const how of ["paste", "drop"]) document.addEventListener(how, event => {
    const data = event.clipboardData ?? event.dataTransfer, box = document.querySelector("#question textarea");
    const isText = data.types.includes("text/html") && data.getData("text");  // Word adds a picture of its text
    if (!data.files.length || (how == "paste" && isText) || (how == "drop" && event.target == box)) return;
    event.preventDefault();
    event.stopPropagation();
    box.dispatchEvent(new DragEvent("drop", {dataTransfer: data, bubbles: true}));
}, true);
document.addEventListener("dragover", event => event.preventDefault());
</script>"""

Updates = Iterator[dict[Any, Any]]


@dataclass(frozen=True)
class Settings:
    diagram_model: str | None
    text_model: str | None
    timeout: float
    folder: Path  # for the files to download


class Page:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        with gr.Blocks(title="FGeo-Parser", analytics_enabled=False, delete_cache=(3600, 86400)) as self.blocks:
            gr.Markdown("# FGeo-Parser\nReads a plane-geometry problem and solves it. Nothing leaves this computer.")
            self.parsed = gr.State()
            with gr.Row():
                with gr.Column():
                    self._lay_out_input()
                with gr.Column():
                    self._lay_out_result()
            with gr.Accordion("Correct the CDL, one statement a line"):
                with gr.Row():
                    self.boxes = [gr.Textbox(label=TITLES[key], lines=3, elem_id=key) for key in CDL_KEYS]
                again = gr.Button("Solve again")
            results = [self.parsed, self.message, self.overlay, self.solution, self.reading, *self.files, *self.boxes]
            shared: dict[str, Any] = {"outputs": results, "concurrency_id": "models", "api_visibility": "private"}
            shared["show_progress"] = "hidden"  # its animation competes with the models for a slow machine's CPU
            gr.on([self.question.submit, self.start.click], self._read, [self.question, self.language], **shared)
            again.click(self._solve_again, [self.parsed, self.language, *self.boxes], **shared)
            self.language.input(self._translate, [self.parsed, self.language, *self.boxes], **shared)

    def warm_up(self) -> None:
        """Loads the models, so that the first problem does not wait for them and a bad model is refused at once."""
        name, text = _EXAMPLES["A triangle"]
        self._parse(EXAMPLES_DIR / str(name), text)

    def launch(self, port: int | None) -> str:
        """Returns the page's address. The arguments overrule Gradio's variables, which could publish the page."""
        fonts: dict[str, Any] = {"font": ["system-ui", "sans-serif"], "font_mono": ["ui-monospace", "monospace"]}
        _, address, _ = self.blocks.launch(
            server_name="127.0.0.1",
            server_port=port,
            share=False,
            ssr_mode=False,
            mcp_server=False,
            enable_monitoring=False,
            quiet=True,
            prevent_thread_lock=True,
            theme=gr.themes.Default(primary_hue="blue", **fonts),
            head=_TAKE_FILES_ANYWHERE,
            footer_links=[],
            max_file_size=MAX_FILE_BYTES,
        )
        return address

    def _lay_out_input(self) -> None:
        self.question = gr.MultimodalTextbox(
            label="The problem",
            placeholder="Type its text, in English or Chinese. Drop or paste its picture or .ggb here.",
            lines=2,
            submit_btn=False,
            max_plain_text_length=100 * MAX_CHARACTERS,  # a longer paste would become a file
            autofocus=True,
            elem_id="question",
        )
        self.start = gr.Button("Solve", variant="primary")
        examples = [
            {"text": text, "files": [str(EXAMPLES_DIR / name)] if name else []} for name, text in _EXAMPLES.values()
        ]
        gr.Examples(examples, self.question, example_labels=list(_EXAMPLES), cache_examples=False, elem_id="examples")
        self.overlay = gr.Image(
            label="What was read. Orange is doubtful",
            interactive=False,
            format="png",
            buttons=["download"],
            height=400,
            elem_id="overlay",
        )

    def _lay_out_result(self) -> None:
        self.language = gr.Radio([("English", "en"), ("中文", "zh")], value="en", show_label=False, container=False)
        self.message = gr.HTML(_paragraph("The solution will appear here."), elem_id="message", min_height=40)
        self.solution = gr.Markdown(latex_delimiters=_MATHS, elem_id="solution")
        self.reading = gr.HTML(elem_id="reading")
        with gr.Row():
            self.files = [gr.DownloadButton(f"Download {kind}", interactive=False) for kind in ("JSON", ".ggb")]

    def _parse(self, diagram: str | Path | None, text: str) -> Problem:
        return parse(diagram, text, diagram_model=self.settings.diagram_model, text_model=self.settings.text_model)

    def _read(self, question: dict[str, Any], language: str) -> Updates:
        diagram = question["files"][-1] if question["files"] else None
        cleared: dict[Any, Any] = dict.fromkeys(self.boxes, "")
        cleared[self.parsed] = cleared[self.overlay] = None
        yield cleared | self._notice("Reading…")
        try:
            problem = self._parse(diagram, question["text"])
        except InputError as error:
            yield self._notice(str(error).replace(diagram, Path(diagram).name) if diagram else str(error))
            return
        boxes = {box: "\n".join(problem.statements(key)) for key, box in zip(CDL_KEYS, self.boxes, strict=True)}
        yield {self.parsed: problem, **boxes}
        yield from self._solve(problem, language)

    def _solve_again(self, parsed: Problem | None, language: str, *boxes: str) -> Updates:
        try:
            yield from self._solve(corrected(parsed, boxes), language)
        except InputError as error:
            yield self._notice(str(error))

    def _translate(self, parsed: Problem | None, language: str, *boxes: str) -> Updates:
        yield from self._solve_again(parsed, language, *boxes) if any(boxes) else [gr.skip()]

    def _solve(self, problem: Problem, language: str) -> Updates:
        paths = downloads(problem, self.settings.folder)
        shown = self._notice("Solving…") | self._drawn(problem)
        shown[self.reading] = problem_html(problem, language, picture=False)
        for button, path in zip(self.files, paths, strict=True):
            shown[button] = gr.update(value=path, interactive=bool(path))
        yield shown
        solution = solve(problem, self.settings.timeout)
        yield self._drawn(solution.problem) | {
            self.message: "".join(_paragraph(f"⚠ {warning}") for warning in solution.warnings),
            self.solution: solution.explain(language, markdown=True),
        }

    def _drawn(self, problem: Problem) -> dict[Any, Any]:
        return {self.overlay: problem.draw()} if problem.figure else {}

    def _notice(self, text: str) -> dict[Any, Any]:
        """Shows a line in place of any earlier result."""
        no_files = {button: gr.update(value=None, interactive=False) for button in self.files}
        return {self.message: _paragraph(text), self.solution: "", self.reading: "", **no_files}


def _paragraph(text: str) -> str:
    return f'<p role="status" style="white-space: pre-line">{html.escape(text)}</p>'
