"""Wording statements with a phrase book, while keeping track of which mention each argument became."""

import random
import re
from collections.abc import Sequence

from fgeo_parser.cdl import PREDICATES, Term
from fgeo_parser.cdl.terms import Argument, Expression
from fgeo_parser.text.loose import Loose
from fgeo_parser.text.slots import Slot
from fgeo_parser.training.examples.text.paraphrase.book import SIZES, Book, Phrase, chosen

Bindings = dict[str, Argument]
MENTION = re.compile(r"<(\d+)>")
_VARIABLE = re.compile(r"\{(\$?)(\w+)\}")
_PROVABLE = (
    "ParallelBetweenLine", "PerpendicularBetweenLine", "IsMidpointOfLine", "Parallelogram", "IsBisectorOfAngle",
    "SimilarBetweenTriangle", "CongruentBetweenTriangle", "Rhombus",
)  # fmt: skip


class Wording:
    """Worded text has `<n>` for the nth entry of `mentions`."""

    def __init__(self, book: Book, letters: Sequence[str], rng: random.Random) -> None:
        self.book, self.letters, self.rng = book, letters, rng
        self.mentions: list[Slot] = []
        self.conditions: list[Loose] = []

    def say(self, role: str, statements: list[Term], symbolic: bool = False) -> tuple[str, list[Loose]]:
        """Words the first statement, and any others that fit the same phrase. Those worded leave the list."""
        options = [(phrase, *found) for phrase in self.book.phrases[role] if (found := _fit(phrase, statements))]
        if not options:
            raise LookupError(f"The phrase book cannot word {statements[0]}.")
        weights = [phrase.weight * len(phrase.pattern) ** 2 for phrase, _, _ in options]
        [(phrase, bindings, used)] = self.rng.choices(options, weights)
        for statement in used:
            statements.remove(statement)
        return self.fill(phrase, bindings, symbolic)

    def any_phrase(self, role: str) -> Phrase:
        phrases = self.book.phrases[role]
        return self.rng.choices(phrases, [phrase.weight for phrase in phrases])[0]

    def fill(self, phrase: Phrase, bindings: Bindings, symbolic: bool = False) -> tuple[str, list[Loose]]:
        parts: dict[str, Loose | Slot] = {}
        text = self.expand(phrase.templates[:1] if symbolic else phrase.templates, bindings, parts)

        def loosened(pattern: Argument) -> Loose | Slot | None:
            if isinstance(pattern, Term):
                return Loose(pattern.name, tuple(map(loosened, pattern.args)))
            return None if pattern == "_" else parts[str(pattern)]

        return text, [loose for loose in map(loosened, phrase.loose) if isinstance(loose, Loose)]

    def expand(self, templates: Sequence[str], bindings: Bindings, parts: dict[str, Loose | Slot]) -> str:
        def variable(match: re.Match[str]) -> str:
            name = match[2]
            if name == "Q":
                text, [parts[name]] = self.fill(self.any_phrase("whole"), {})
                return text
            value = bindings.get(name) or self.invent(name)
            if isinstance(value, Term):
                role = "fact" if name == "F" else "quantity"
                text, (parts[name], *implied) = self.say(role, [value], symbolic=bool(match[1]))
                self.conditions += implied
                return f"({text})" if match[1] and value.name in ("Add", "Sub") and len(bindings) > 2 else text
            self.mentions.append(self._mention(name[0], value))
            parts[name] = self.mentions[-1]
            return f"<{len(self.mentions) - 1}>"

        return _VARIABLE.sub(variable, chosen(self.rng.choice(templates), self.rng))

    def invent(self, variable: str) -> Argument:
        """Something of the variable's kind."""
        kind, rng = variable[0], self.rng
        if kind in SIZES:
            return "".join(rng.sample(self.letters, SIZES[kind]))
        if kind == "x" or (kind == "v" and rng.random() < 0.1):
            return Expression(rng.choice("xyz"))
        if kind.islower():
            return Expression(str(rng.randint(2, 80)))
        if kind == "F":
            name = rng.choice(_PROVABLE)
            return Term(name, tuple("".join(rng.sample(self.letters, len(run))) for run in PREDICATES[name].pattern))
        quantities = self.book.phrases["quantity"]
        plain = [phrase for phrase in quantities if phrase.pattern[0].name in ("LengthOfLine", "MeasureOfAngle")]
        pool = plain if rng.random() < 0.7 else quantities
        [phrase] = rng.choices(pool, [phrase.weight for phrase in pool])
        return self.instance(phrase.pattern[0], {})

    def instance(self, pattern: Term, bindings: Bindings) -> Term:
        """The pattern with its variables invented. Operators take plain lengths or angles."""
        plain = self.rng.choice((Term("LengthOfLine", ("l",)), Term("MeasureOfAngle", ("a",))))

        def invented(argument: Argument) -> Argument:
            if isinstance(argument, Term):
                return self.instance(argument, bindings)
            name = str(argument)
            if name not in bindings:
                simple = name.isupper() and name != "F" and (pattern.name != "Value" or self.rng.random() < 0.1)
                simple &= pattern.name != "Equal" or self.rng.random() < 0.6
                made = self.instance(plain, {}) if simple else None
                bindings[name] = made or (Expression(name) if name.isdigit() else self.invent(name))
            return bindings[name]

        return Term(pattern.name, tuple(map(invented, pattern.args)))

    def _mention(self, kind: str, value: Argument) -> Slot:
        """Names are loosened as people loosen them: an angle to its vertex, an arc to its ends."""
        if not isinstance(value, str):
            return Slot("value", str(value))
        chance = self.rng.random()
        if kind == "a" and chance < 0.35:
            value = value[1]
        elif kind == "r" and chance < 0.7:
            value = value[1:]
        elif kind == "s" and chance < 0.5:
            value = value[1] + value[0] + value[2]
        elif kind in "al" and chance > 0.8:
            value = value[::-1]
        return Slot("points", value)


def _fit(phrase: Phrase, statements: list[Term]) -> tuple[Bindings, list[Term]] | None:
    bindings: Bindings = {}
    used: list[Term] = []
    for pattern in phrase.pattern:
        for statement in [other for other in statements if other not in used] if used else statements[:1]:
            trial = dict(bindings)
            if _matches(pattern, statement, trial):
                bindings = trial
                used.append(statement)
                break
        else:
            return None
    return bindings, used


def _matches(pattern: Argument, value: Argument, bindings: Bindings) -> bool:
    if isinstance(pattern, Term):
        if not isinstance(value, Term) or (pattern.name, len(pattern.args)) != (value.name, len(value.args)):
            return False
        orders = [value.args, value.args[::-1]] if value.name == "Mul" else [value.args]
        return any(all(_matches(p, v, bindings) for p, v in zip(pattern.args, args, strict=True)) for args in orders)
    name = str(pattern)
    if name.isdigit():
        return name == str(value)
    if name[0] in SIZES:
        right_kind = isinstance(value, str)
    elif name[0].isupper():
        right_kind = isinstance(value, Term) or name == "Y"
    else:
        right_kind = isinstance(value, Expression) and (name[0] != "x" or not str(value)[0].isdigit())
    return right_kind and bindings.setdefault(name, value) == value
