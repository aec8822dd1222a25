"""What the text has said so far. It can be rolled back, since a parse may turn out to mean nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import Any, TypeVar

from fgeo_parser.cdl.draft import Origin, Question, Statement
from fgeo_parser.cdl.notes import Note, Span
from fgeo_parser.cdl.statements import parse_statement
from fgeo_parser.cdl.terms import Argument, CDLError, Expression, Term
from fgeo_parser.text.grammar.drawing import Drawing
from fgeo_parser.text.grammar.notation import Form
from fgeo_parser.text.grammar.registry import CONVERSIONS, TABLE, Overload, Unevaluated, Unread, Whole
from fgeo_parser.text.grammar.things import Body, Description, Dimension, Group, Pool, Quantity, Thing

_VARIABLES = "uvwtkpqsrhdnmabcfgjzyxλμνξρστφψω"
_Kind = TypeVar("_Kind")


@dataclass(frozen=True)
class Referent:
    """Something that "the triangle", "the garden" or "it" can mean."""

    thing: Any
    words: tuple[str, ...] = ()


@dataclass(frozen=True)
class Asked:
    question: Question
    dimension: Dimension | None = None


class World:
    """`memo` is for all else that a meaning must remember. Its values must never be changed in place."""

    def __init__(
        self, text: str, points: Iterable[str], variables: Iterable[str], drawing: Drawing | None, script: Sequence[int]
    ) -> None:
        self.text, self.drawing, self._script = text, drawing, script
        self.text_points = set(points)
        self.taken_letters = {*points, *variables, *(drawing.letters if drawing else ())}
        self.statements: list[Statement] = []
        self.asked: list[Asked] = []
        self.referents: list[Referent] = []
        self.choices: list[tuple[int, int]] = []  # each case that was taken, and how many there were
        self.memo: dict[Any, Any] = {}
        # Where the reader is.
        self.span: Span | None = None
        self.part: str | None = None
        self.stands_alone = True  # punctuation is on both sides of the clause
        self.is_last_try = False  # the other clauses are read, so waiting for them will not help
        self.has_unread = False
        self.is_asking = False
        self.subject: Any = None
        self.owner: Any = None  # whose parts are being listed, as in "a circle with radius 5"
        self.claims: list[Term] | None = None  # collects what is denied, doubted or to be proved

    def save(self) -> tuple[Any, ...]:
        return self.statements[:], self.asked[:], self.referents[:], self.choices[:], self.memo.copy()

    def restore(self, saved: tuple[Any, ...]) -> None:
        self.statements, self.asked, self.referents, self.choices, self.memo = (each.copy() for each in saved)

    @contextmanager
    def within(self, **scope: Any) -> Iterator[None]:
        before = {name: getattr(self, name) for name in scope}
        vars(self).update(scope)
        try:
            yield
        finally:
            vars(self).update(before)

    def attempt(self, action: Callable[[], _Kind]) -> _Kind | None:
        """Its result, or None and no change if it means nothing."""
        saved, claimed = self.save(), len(self.claims or ())
        try:
            return action()
        except Unread:
            self.restore(saved)
            del (self.claims or [])[claimed:]
            return None

    # Statements

    def state(self, name: str, *arguments: Any) -> None:
        """Says what the clause is about: what "not" would deny, and "prove" would ask for."""
        if self.claims is None:
            self.declare(name, *arguments)
        else:
            self.claims.append(self.checked(term(name, *arguments)))

    def state_one_of(self, options: Sequence[Term]) -> None:
        fact = joined("Either", options)
        self.state(fact.name, *fact.args)

    def declare(self, name: str, *arguments: Any, origin: Origin = "text") -> None:
        """Says what the clause takes for granted."""
        fact = self.checked(term(name, *arguments))
        if not any(each.term == fact and each.part in (None, self.part) for each in self.statements):
            self.statements.append(Statement(fact, origin, self.span, part=self.part, doubt=self.memo.get("doubt")))

    def claimed(self, action: Callable[[], Any]) -> Term:
        """What the action states, as one fact that is not taken to be true."""
        claims: list[Term] = []
        with self.within(claims=claims):
            action()
        if not claims:
            raise Unread
        return joined("Both", list(dict.fromkeys(claims)))

    def doubt(self, code: str, **values: Any) -> None:
        """Marks all that the clause says from here on."""
        self.memo["doubt"] = Note.of(code, span=self.span, **values)

    @property
    def text_variables(self) -> set[str]:
        """The letters that the text itself has used for numbers."""
        return {key[1] for key in self.memo if isinstance(key, tuple) and key[0] == "variable"}

    def facts(self, name: str) -> list[Term]:
        """The statements with this name that hold here, from the text and the picture."""
        said = [each.term for each in self.statements if each.part in (None, self.part)]
        return [fact for fact in (*said, *(self.drawing.facts if self.drawing else ())) if fact.name == name]

    def choose(self, count: int) -> int:
        """One of several cases. The text is read again for each of the others."""
        if count == 1:
            return 0
        place = len(self.choices)
        taken = min(self._script[place], count - 1) if place < len(self._script) else 0
        self.choices.append((taken, count))
        return taken

    def wait(self) -> None:
        """Puts the clause off until the others are read, unless they are."""
        if not self.is_last_try:
            raise Unread

    def checked(self, fact: Term) -> Term:
        fact = self.real(fact)
        if any(len(set(run)) < len(run) for inner in fact.walk() for run in inner.runs if not _names_arc(inner)):
            raise Unread
        try:
            return parse_statement(str(fact))
        except CDLError as error:
            raise Unread from error

    # Letters

    def new_points(self, count: int, words: str | None = None, prefer: str = "") -> str:
        """Letters that neither the text nor the picture uses."""
        used = self.memo.get("invented", "")
        free = [each for each in dict.fromkeys(prefer + ascii_uppercase) if each not in {*self.taken_letters, *used}]
        if len(free) < count:
            raise Unread
        letters = "".join(free[:count])
        self.memo["invented"] = used + letters
        self.call_it(letters, words)
        return letters

    def new_variable(self, words: str | None = None, dimension: Dimension | None = None, prefer: str = "") -> Quantity:
        used = self.memo.get("invented", "")
        letter = next((each for each in prefer + _VARIABLES if each not in {*self.taken_letters, *used}), None)
        if letter is None:
            raise Unread
        self.memo["invented"] = used + letter
        self.call_it(letter, words)
        return Quantity(Expression(letter), dimension)

    def call_it(self, letters: str, words: str | None) -> None:
        if words:
            self.memo["names"] = {**self.memo.get("names", {}), letters: words}

    def loose_points(self, count: int) -> str:
        """New points that only hold a place, until the text names a point that can stand there."""
        letters = self.new_points(count, prefer=ascii_uppercase[::-1])
        self.memo["loose"] = self.memo.get("loose", "") + letters
        return letters

    def is_loose(self, point: str) -> bool:
        return point in self.memo.get("loose", "") and self.real(point) == point

    def is_invented(self, points: str) -> bool:
        return all(point in self.memo.get("invented", "") for point in self.real(points))

    def identify(self, invented: str, point: str) -> None:
        """The point that we lettered is one that has another letter."""
        earlier = {old: point if new == invented else new for old, new in self.memo.get("aliases", {}).items()}
        self.memo["aliases"] = earlier | {ord(invented): point}
        self.statements = [replace(each, term=self.checked(each.term)) for each in self.statements]

    def real(self, named: Any) -> Any:
        """A run of points or a term, with the letters that `identify` has settled."""
        aliases = self.memo.get("aliases")
        if aliases and isinstance(named, str):
            return named.translate(aliases)
        if aliases and isinstance(named, Term):
            return Term(named.name, tuple(map(self.real, named.args)))
        return named

    # Things

    def remember(self, thing: _Kind, words: tuple[str, ...] = ()) -> _Kind:
        """Referents stay in the order in which they came. The latest one spoken of is the topic."""
        if Referent(thing, words) not in self.referents and (words or thing not in self.known(object)):
            self.referents.append(Referent(thing, words))
        self.memo["topic"], self.memo["topic's sentence"] = thing, self.memo.get("sentence")
        return thing

    def known(self, kinds: Any) -> list[Any]:
        things = (self.shaped(referent.thing) for referent in self.referents)
        return list(dict.fromkeys(thing for thing in things if isinstance(thing, kinds)))

    def shaped(self, thing: Any) -> Any:
        """A body's shape, once it has one."""
        return self.memo.get(("shape", thing), thing) if isinstance(thing, Body) else thing

    def resolve(self, value: Any) -> Any:
        """The thing that a value stands for."""
        if isinstance(value, Description):
            if value.thing is None:
                self.call("meaning", "look_up", value)
            return self.shaped(value.thing)
        if type(value) is Group:
            return Group(tuple(map(self.resolve, value.members)))
        return Quantity(Expression(value)) if isinstance(value, str) else self.shaped(value)

    def convert(self, value: Any, kind: type[_Kind]) -> _Kind:
        thing = self.resolve(value)
        if isinstance(thing, kind):
            return thing
        if (type(thing), kind) not in CONVERSIONS:
            raise Unread
        converted: _Kind = CONVERSIONS[type(thing), kind](self, thing)
        return converted

    # Meanings

    def evaluate(self, form: Form) -> Any:
        if not isinstance(form, tuple):
            return form
        name, *arguments = form
        takes = TABLE["meaning", str(name)][0].takes
        values = [each if how == Unevaluated else self.evaluate(each) for each, how in zip(arguments, takes)]  # noqa: B905
        return self.call("meaning", str(name), *values)

    def do(self, name: str, *values: Any) -> Any:
        """Calls a meaning as a rule would."""
        return self.call("meaning", name, *values)

    def call(self, role: str, name: str, *values: Any) -> Any:
        overloads = TABLE.get((role, name))
        if not overloads:
            raise Unread
        takes = overloads[0].takes
        values += (None,) * (len(takes) - len(values))
        pairs = zip(values, takes, strict=True)
        values = tuple(value if how in (Any, Unevaluated) else self.resolve(value) for value, how in pairs)
        fits = [(cost, each) for each in overloads if (cost := _conversions_needed(each, values)) is not None]
        if not fits:
            return self._for_each(role, name, values, takes)
        *others, last = (overload for _, overload in sorted(fits, key=lambda fit: fit[0]))
        details = [(value, dict(value.details)) for value in values if isinstance(value, Description)]
        for overload in others:
            if result := self.attempt(lambda: [self._apply(overload, values)]):  # noqa: B023
                return result[0]
            for description, before in details:
                description.details = dict(before)
        return self._apply(last, values)

    def _apply(self, overload: Overload, values: tuple[Any, ...]) -> Any:
        converted = []
        for value, kinds in zip(values, overload.takes, strict=True):
            if value is not None and isinstance(kinds, tuple) and not _is_one_of(value, kinds):
                value = self.convert(value, next(kind for kind in kinds if (type(value), kind) in CONVERSIONS))
            converted.append(value)
        return overload.function(self, *converted)

    def _for_each(self, role: str, name: str, values: tuple[Any, ...], takes: tuple[Any, ...]) -> Group:
        places = [i for i, value in enumerate(values) if isinstance(value, Group) and isinstance(takes[i], tuple)]
        sizes = {len(values[place].members) for place in places}
        if len(sizes) != 1:
            raise Unread
        results = []
        for index in range(sizes.pop()):
            own: list[Any] = [replace(v, details=dict(v.details)) if isinstance(v, Description) else v for v in values]
            results.append(self.call(role, name, *(v.members[index] if i in places else v for i, v in enumerate(own))))
        for value, used in zip(values, own, strict=True):
            if isinstance(value, Description):
                value.details = used.details
        first = values[places[0]]
        if isinstance(first, Pool) and len(places) == 1:
            return replace(first, members=tuple(results), total=None)
        return Group(tuple(results))


def _is_one_of(value: Any, kinds: tuple[type, ...]) -> bool:
    return isinstance(value, kinds) and not (isinstance(value, Group) and kinds == (Thing,))


def _conversions_needed(overload: Overload, values: tuple[Any, ...]) -> int | None:
    needed = 0
    for value, kinds, is_optional in zip(values, overload.takes, overload.is_optional, strict=True):
        if kinds in (Any, Whole, Unevaluated) or (value is None and is_optional) or _is_one_of(value, kinds):
            continue
        if not any((type(value), kind) in CONVERSIONS for kind in kinds):
            return None
        needed += 1
    return needed


def _names_arc(fact: Term) -> bool:
    return fact.name.endswith(("Shape", "OfArc", "OfSector"))


def term(name: str, *arguments: Any) -> Term:
    """A string is a run of points, and an integer is a number."""
    return Term(name, tuple(map(_argument, arguments)))


def _argument(value: Any) -> Argument:
    if isinstance(value, int):
        return Expression(str(value))
    argument: Argument = value.term if isinstance(value, Quantity) else value
    return argument


def joined(name: str, terms: Sequence[Any]) -> Any:
    """Such as the Add or Both of one or more terms."""
    return _argument(terms[0]) if len(terms) == 1 else term(name, *terms)
