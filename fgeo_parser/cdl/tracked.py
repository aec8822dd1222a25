"""Text that can be rewritten and still knows where each character was in the text as the user gave it."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass

from fgeo_parser.cdl.notes import Span

_GROUP_REFERENCE = re.compile(r"\\([1-9])")


@dataclass(frozen=True)
class Tracked:
    text: str
    spans: tuple[Span, ...]  # one for each character

    @classmethod
    def of(cls, text: str) -> Tracked:
        return cls(text, tuple((index, index + 1) for index in range(len(text))))

    def span(self, start: int, end: int) -> Span:
        """Where `text[start:end]` came from. An empty stretch belongs to the character beside it."""
        spans = self.spans[start:end] or self.spans[max(start - 1, 0) :][:1]
        return min(span[0] for span in spans), max(span[1] for span in spans)

    def sub(self, pattern: str, template: str | Callable[[re.Match[str]], str]) -> Tracked:
        r"""As `re.sub`, but a function gives a template too. Groups, written \1 to \9, keep their places."""
        pieces: list[str] = []
        spans: list[Span] = []

        def copy(start: int, end: int) -> None:
            pieces.append(self.text[start:end])
            spans.extend(self.spans[start:end])

        done = 0
        for match in re.finditer(pattern, self.text, re.ASCII):  # so that a word ends where Chinese begins
            filled = template if isinstance(template, str) else template(match)
            if filled == match[0]:
                continue
            copy(done, match.start())
            parts = _GROUP_REFERENCE.split(filled)
            groups = [match.span(int(number)) for number in parts[1::2]]
            position = match.start()
            for literal, (start, end) in zip(parts[::2], [*groups, (match.end(), match.end())], strict=True):
                pieces.append(literal)
                spans.extend([self.span(position, max(start, position))] * len(literal))
                if start >= 0:
                    copy(start, end)
                    position = end
            done = match.end()
        if not pieces:
            return self
        copy(done, len(self.text))
        return Tracked("".join(pieces), tuple(spans))
