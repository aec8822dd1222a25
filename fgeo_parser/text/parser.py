"""Problem texts in, text and goal CDL out."""

from fgeo_parser.cdl import Problem
from fgeo_parser.cdl.sequence import read_text_output
from fgeo_parser.runtime.backends import Generation, TextBackend
from fgeo_parser.text.chunks import pieces
from fgeo_parser.text.interpret import Transcript, interpret
from fgeo_parser.text.normalise import normalise
from fgeo_parser.text.slots import number, source, tokenise

_BEAMS_AT_ONCE = 64


class TextParser:
    def __init__(self, model: TextBackend, beams: int = 1) -> None:
        self.model, self.beams = model, beams

    def parse(self, texts: list[str], diagrams: list[Problem | None] | None = None) -> list[Problem]:
        """Each text's CDL, grounded on its diagram's. Only a model that was trained on slots is grounded."""
        plain = [normalise(text) for text in texts]
        if not self.model.slots:
            return [self._lettered(text, outputs) for text, outputs in zip(plain, self._generate(plain), strict=True)]
        cut = [pieces(tokenise(text)) for text in plain]
        outputs = iter(self._generate([source(piece, number(piece)) for parts in cut for piece in parts]))
        return [
            interpret(
                text,
                [[Transcript.read(piece, g.text, g.score, g.cut) for g in next(outputs)] for piece in parts],
                diagram,
            )
            for text, parts, diagram in zip(texts, cut, diagrams or [None] * len(texts), strict=True)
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
