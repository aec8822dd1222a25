"""Reads a text's clauses in turn, each by the likeliest parse that means something."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from fgeo_parser.cdl.draft import Statement
from fgeo_parser.text.grammar.pools import picks, return_to_picks
from fgeo_parser.text.grammar.registry import FINISHERS, Unread
from fgeo_parser.text.grammar.syntax import Passage, UnreadClause
from fgeo_parser.text.grammar.world import World

_MAX_ATTEMPTS = 80  # for the words between two punctuation marks


def read(world: World, passages: Sequence[Passage]) -> list[tuple[Passage, UnreadClause]]:
    """Gives the clauses that are left unread."""
    unread = []
    for passage in passages:
        world.part = passage.label
        return_to_picks(world, world.memo.get(("picks after", None), {}))
        unread += [(passage, clause) for clause in _Reader(world, passage).read()]
        world.memo["picks after", passage.label] = picks(world)
    world.part = world.span = None
    for finish in FINISHERS:
        world.attempt(lambda: finish(world))  # noqa: B023
    return unread


class _Reader:
    def __init__(self, world: World, passage: Passage) -> None:
        self.world, self.passage = world, passage
        self._attempts = 0
        self._trusts_picture, self._was_refuted = True, False

    def read(self) -> list[UnreadClause]:
        """A clause that needs a later one, as "find the radius" may, is put off and tried again."""
        world, passage = self.world, self.passage
        world.is_last_try = False
        waiting = self._sweep([(0, len(passage.tokens))])
        while waiting:
            still = self._sweep(waiting)
            if still == waiting:
                break
            waiting = still
        world.is_last_try = True
        # The givens go first, so that the question knows whether any of them is unread.
        givens = [stretch for stretch in waiting if not passage.unread(*stretch).is_question]
        questions = [stretch for stretch in waiting if stretch not in givens]
        givens = self._sweep(self._sweep(givens))
        world.has_unread |= any(not passage.unread(*stretch).is_scenery for stretch in givens)
        left = sorted(givens + self._sweep(questions))
        for start, end in left:
            self._doubt_the_rest(start, end)
            self._doubt_the_list(start, end)
        return [passage.unread(*stretch) for stretch in left]

    def _sweep(self, stretches: list[tuple[int, int]]) -> list[tuple[int, int]]:
        failed = []
        for start, limit in stretches:
            while start < limit:
                if self.passage.is_break(start):
                    start += 1
                    continue
                self._attempts = 0
                self._trusts_picture, self._was_refuted = True, False
                end = self._clauses_from(start, limit)
                if end is None and self._was_refuted:  # no parse fits the picture, so that may be what was misread
                    self._attempts, self._trusts_picture = 0, False
                    end = self._clauses_from(start, limit)
                if end is None:
                    end = min(self.passage.likeliest_end(start), limit)
                    failed.append((start, end))
                start = end
        return failed

    def _clauses_from(self, start: int, limit: int) -> int | None:
        """Reads up to a punctuation mark, and gives its place. Nothing is kept unless all of that is read."""
        world, passage = self.world, self.passage
        saved = world.save()
        for end, form in passage.parses(start):
            if end > limit:
                continue
            self._attempts += 1
            if self._attempts > _MAX_ATTEMPTS:
                break
            world.span = passage.span(start, end)
            world.stands_alone = passage.is_break(start - 1) and passage.is_marked(end)
            world.memo["sentence"] = passage.label, passage.sentence(start)
            world.memo["before"] = world.memo.get("topic"), len(world.referents)
            world.memo.pop("doubt", None)
            try:
                if world.memo.get("proving") == world.memo["sentence"] and not self._begins_givens(start):
                    world.do("prove", form)
                else:
                    world.memo.pop("proving", None)
                    world.evaluate(form)
                if self._trusts_picture and self._is_refuted(saved[0]):
                    self._was_refuted = True
                    raise Unread
            except Unread:
                world.restore(saved)
                continue
            if passage.is_break(end):
                return end
            if (further := self._clauses_from(end, limit)) is not None:
                return further
            world.restore(saved)
        return None

    def _is_refuted(self, before: Sequence[Statement]) -> bool:
        """Whether the clause, so parsed, says what the picture shows to be far from true."""
        drawing, known = self.world.drawing, {each.term for each in before}
        return drawing is not None and any(
            drawing.refutes(each.term) for each in self.world.statements if each.term not in known
        )

    def _begins_givens(self, start: int) -> bool:
        """After "prove", the rest of the sentence is claimed too, up to a word such as "if"."""
        return self.passage.tokens[start].text in self.passage.grammar.lists["supposing"]

    def _doubt_the_rest(self, start: int, end: int) -> None:
        """Unread words with no verb may begin the clause after them, as in "the sum of AB, BC and CD is 9"."""
        passage = self.passage
        clause, tokens = passage.unread(start, end), passage.tokens
        has_verb = any(token.text in passage.grammar.lists["verbs"] for token in tokens[start:end])
        if has_verb or clause.is_scenery or end + 1 >= len(tokens) or tokens[end].text != ",":
            return
        if tokens[start].text in passage.grammar.lists["setting"]:
            return
        self._doubt(clause, tokens[end + 1].span[0])

    def _doubt_the_list(self, start: int, end: int) -> None:
        """Unread words that begin with a number may end the list before them, as in "they are 1, 2 and 3 parts"."""
        tokens, verbs = self.passage.tokens, self.passage.grammar.lists["verbs"]
        if start < 2 or tokens[start - 1].text != "," or tokens[start].kind != "number":
            return
        is_bare = all(token.text.isascii() and token.text not in verbs for token in tokens[start:end] if not token.unit)
        if is_bare and (tokens[start - 2].value or tokens[start - 2].unit):
            self._doubt(self.passage.unread(start, end), tokens[start - 2].span[1])

    def _doubt(self, clause: UnreadClause, edge: int) -> None:
        """Marks what the clause that begins or ends at `edge` says."""
        world = self.world
        with world.within(span=clause.span):
            world.doubt("unread_clause", words=world.text[slice(*clause.span)])
        doubt = world.memo.pop("doubt")
        world.statements = [replace(s, doubt=doubt) if s.span and edge in s.span else s for s in world.statements]
