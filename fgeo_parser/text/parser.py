"""Reading whole texts with a text model."""

from collections.abc import Sequence

from fgeo_parser.cdl import Problem
from fgeo_parser.cdl.sequence import read_text_output
from fgeo_parser.figure.diagram_reading import DiagramReading
from fgeo_parser.figure.grounding.assembly import grounded, listed
from fgeo_parser.runtime.backends import Generation, TextBackend
from fgeo_parser.text.chunks import pieces
from fgeo_parser.text.interpret import SlotReading, Transcript, WrittenCDL
from fgeo_parser.text.normalise import normalise
from fgeo_parser.text.slots import number, source, tokenise

_BEAMS_AT_ONCE = 64


class TextParser:
    def __init__(self, model: TextBackend, beams: int = 1) -> None:
        self.model, self.beams = model, beams

    def parse(self, texts: list[str], diagrams: list[Problem | None] | None = None) -> list[Problem]:
        """Each text's own CDL, grounded on its diagram's. Only a model that was trained on slots is grounded."""
        problems = []
        for reading, problem in zip(self.read_texts(texts), diagrams or [None] * len(texts), strict=True):
            diagram = DiagramReading.of_problem(problem or Problem())
            draft = reading.draft(diagram)
            problems.append(listed(draft if reading.is_cdl else grounded(draft, diagram.scene()), None, ()))
        return problems

    def read_texts(self, texts: list[str]) -> Sequence[SlotReading | WrittenCDL]:
        if self.model.slots:
            return self.read_with_slots(texts)
        plain = [normalise(text) for text in texts]
        written = map(self._lettered, plain, self._generate(plain))
        return [WrittenCDL(*each) for each in zip(texts, map(tokenise, plain), written, strict=True)]

    def read_with_slots(self, texts: list[str]) -> list[SlotReading]:
        cut = [pieces(tokenise(normalise(text))) for text in texts]
        outputs = iter(self._generate([source(piece, number(piece)) for parts in cut for piece in parts]))
        return [
            SlotReading(text, [[Transcript.read(p, g.text, g.score, g.cut) for g in next(outputs)] for p in parts])
            for text, parts in zip(texts, cut, strict=True)
        ]

    def _generate(self, sources: list[str]) -> list[list[Generation]]:
        """In batches of like length."""
        order = sorted(range(len(sources)), key=lambda index: len(sources[index]))
        size = max(1, _BEAMS_AT_ONCE // self.beams)
        outputs: dict[int, list[Generation]] = {}
        for start in range(0, len(order), size):
            batch = order[start : start + size]
            outputs.update(
                zip(batch, self.model.generate([sources[i] for i in batch], self.beams, self.beams), strict=True)
            )
        return [outputs[index] for index in range(len(sources))]

    def _lettered(self, text: str, outputs: list[Generation]) -> Problem:
        """The paper's way: the model writes the CDL itself."""
        problem = read_text_output(outputs[0].text, outputs[0].cut)
        if unknown := self.model.unknown_symbols(text):
            problem.warnings.append(f"The text model cannot read these symbols: {' '.join(unknown)}")
        return problem
