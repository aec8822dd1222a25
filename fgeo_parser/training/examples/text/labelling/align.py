"""Finding where a text says each gold statement: the closest slots whose grounding can give it."""

import re
from collections.abc import Iterator
from itertools import islice, product

from fgeo_parser.cdl import PREDICATES, CDLError, Construction, Problem, Term, normal_form
from fgeo_parser.cdl.algebra import canonical
from fgeo_parser.cdl.statements import well_formed
from fgeo_parser.cdl.syntax import parse_expression
from fgeo_parser.cdl.terms import Argument, Expression
from fgeo_parser.figure.grounding.scene import Scene
from fgeo_parser.text.loose import Loose
from fgeo_parser.text.normalise import normalise
from fgeo_parser.text.passage import Passage, circle_slots, clauses, slots_of
from fgeo_parser.text.reading import in_scene
from fgeo_parser.text.resolving import Resolver
from fgeo_parser.text.slots import Slot, Token, source, tokenise
from fgeo_parser.training.examples.text.labelling.cues import cue
from fgeo_parser.training.examples.text.labelling.formulas import asked, formulas
from fgeo_parser.training.examples.text.labelling.phrases import phrases

_QUESTION = re.compile(r"find|what|prove|求|\?|then|则|那么")
_BEFORE_ANGLE = ("∠", "sin", "cos", "tan", "(", "angle", "of")
_BEFORE_CROSSING = ("at", "point", "vertex", "于", "点")
_MAX_CANDIDATES = 400
_CROSSING = 6  # what leaving a clause costs, in tokens
_MAX_COST = 30

Part = Loose | Slot | None


def label(text: str, gold: Problem, printed: bool) -> Passage:
    """Templated texts already have their letters in order, so they are matched without the construction."""
    tokens = tokenise(normalise(text))
    aligner = _Aligner(tokens, Construction(gold.construction_cdl if printed else ()), printed)
    evident = aligner.evident() if printed else []
    conditions = [loose for loose in evident if loose.name != "Value"]
    for statement in well_formed(gold.text_cdl):
        found = aligner.find(statement, goal=False)
        if found and not any(_restates(found, loose) for loose in evident):
            conditions.append(found)
    question = [token for part in aligner.clauses[aligner.question :] for token in part]
    goal = next((loose for loose in evident if loose.name == "Value"), asked(question) if printed else None)
    for statement in well_formed([gold.goal_cdl or ""] * (goal is None)):
        goal = aligner.find(statement, goal=True)
    if goal:
        return Passage(tokens, conditions, [goal])
    tokens = tokens[: len(tokens) - len(question)]  # without its question, the text is still a true example
    return Passage(tokens, [loose for loose in conditions if loose.slots and set(loose.slots) <= set(tokens)])


def _restates(found: Loose, evident: Loose) -> bool:
    """Whether a gold statement is only the annotator's version of something that was read directly."""
    if found.name == "Centre" or evident.name == "Centre":
        return found.name == evident.name
    shared = set(found.slots) & set(evident.slots)
    if found.name == "Equal":
        return evident.name == "Equal" and bool(shared)
    return found.name == evident.name and (found.slots[:1] == evident.slots[:1] or len(shared) > 1 or not found.slots)


class _Aligner:
    def __init__(self, tokens: list[Token], construction: Construction, printed: bool) -> None:
        self.tokens, self.construction, self.printed = tokens, construction, printed
        self.clauses = clauses(tokens)
        self.words = [source([t if isinstance(t, str) else "@" for t in part], {}) for part in self.clauses]
        self.place = {token: index for index, token in enumerate(tokens) if isinstance(token, Slot)}
        self.clause_of = {slot: index for index, part in enumerate(self.clauses) for slot in slots_of(part)}
        self.names = [slot for slot in self.place if slot.kind == "points" and slot.content.isalpha()]
        asking = [index for index, words in enumerate(self.words) if _QUESTION.search(words) and len(words) > 1]
        self.question = asking[-1] if asking else len(self.clauses) - 1
        self.resolver = Resolver(in_scene(Scene(construction), tokens, []))

    def evident(self) -> list[Loose]:
        first_mentions = {slot.content: slot for slot in circle_slots(self.tokens)[::-1]}
        centres = [Loose("Centre", (slot,)) for slot in first_mentions.values()]
        return [*formulas(self.tokens), *phrases(self.tokens), *centres]

    def find(self, statement: Term, goal: bool) -> Loose | None:
        # Orientation is grounding's business, so a text that names the right angle says it either way round.
        turned = re.sub(r"(?:(?<=MeasureOfAngle\()|(?<=Angle\(..,))...(?=\))", lambda m: m[0][::-1], str(statement))
        wanted = {normal_form(form, self.construction) for form in (str(statement), turned)[: 1 + self.printed]}
        candidates = (part for part in self._parts(statement, goal) if isinstance(part, Loose))
        costed = [(self._cost(loose, goal), loose) for loose in islice(candidates, _MAX_CANDIDATES)]
        for cost, loose in sorted(costed, key=lambda pair: pair[0])[:12]:
            if cost > _MAX_COST * (3 if goal else 1):
                break
            try:
                choices = self.resolver.choices(loose)
            except CDLError:
                continue
            unnamed = any(None in term.args for term in loose.walk())
            forms = [normal_form(str(term), self.construction) for term in choices[: 4 if unnamed else None]]
            if wanted.intersection(forms) or (not self.printed and _is_slip(loose, statement)):
                return loose
        return None

    def _cost(self, loose: Loose, goal: bool) -> float:
        slots = loose.slots
        if len(set(slots)) < len(slots):
            return float("inf")
        held = [self.clause_of[slot] for slot in slots] + [self.question] * goal
        first, last = (min(held), max(held)) if held else (0, len(self.clauses) - 1)
        words = " ".join(self.words[first : last + 1])
        if any((pattern := cue(term.name)) and not pattern.search(words) for term in loose.walk()):
            return float("inf")
        if held and last - first > (0 if not self.printed else 1 if loose.name == "Equal" else 3) + 9 * goal:
            return float("inf")
        places = [self.place[slot] for slot in slots] or [0]
        if loose.name == "Equal" and self.printed and not self._reads_as_equal(loose, min(places), max(places), words):
            return float("inf")
        cost = max(places) - min(places) + _CROSSING * (last - first) * bool(held)
        cost += 12 * sum(term.args.count(None) for term in loose.walk())
        cost += 8 * ("Bisector" in loose.name and slots[0].mark == "P")
        cost += 5 * (loose.name == "Centre" and not re.search("cent|圆心", words))
        return cost + 0.01 * (places != sorted(places))

    def _reads_as_equal(self, loose: Loose, start: int, end: int, words: str) -> bool:
        if not all(isinstance(side, Loose) for side in loose.args):
            skipped = [s for s in slots_of(self.tokens[start:end]) if s.kind == "value" and s not in loose.slots]
            return not skipped or bool(re.search("respectively|分别|=@=", words.replace(" ", "")))
        return bool(re.search("=|equal|≅|congruent|等于|相等", words))

    def _parts(self, argument: Argument, goal: bool) -> Iterator[Part]:
        if isinstance(argument, Expression):
            yield from self._values(argument, goal)
            return
        assert isinstance(argument, Term)
        name, runs = argument.name, argument.runs
        if name == "IsCentreOfCircle" and runs[0] == runs[1]:
            yield from (Loose("Centre", (slot,)) for slot in self._names("circle", runs[0], name, goal))
        elif runs:
            kinds = PREDICATES[name].kinds
            options = [list(self._names(kind, run, name, goal)) for kind, run in zip(kinds, runs, strict=True)]
            spoken = name.replace("Mirror", "") if self.printed else name
            yield from (Loose(spoken, parts) for parts in product(*options))
            if self.printed and len(runs) == 2 and kinds[0] == kinds[1]:
                yield from (Loose(spoken, parts) for parts in product(*options[::-1]))
            if self.printed and name == "LengthOfLine":
                polygons = [slot for slot in self.names if len(slot.content) > 2 and set(runs[0]) < set(slot.content)]
                yield from (Loose("SideOf", (slot,)) for slot in [*polygons, None] if not self._after(slot, "∠"))
        else:
            operands = [list(islice(self._parts(inner, goal), 24)) for inner in argument.args]
            yield from (Loose(name, parts) for parts in product(*operands))

    def _values(self, expression: Expression, goal: bool) -> Iterator[Part]:
        wanted = canonical(expression)
        values = [slot for slot in self.place if slot.kind == "value"]
        for slot in values:
            if canonical(parse_expression(slot.content)) == wanted and self._in_reach(slot, goal):
                yield slot
            elif self.tokens[self.place[slot] + 1 :][:1] == [":"] and slot is not values[-1]:
                other = values[values.index(slot) + 1]
                if (
                    canonical(Expression("/", (parse_expression(slot.content), parse_expression(other.content))))
                    == wanted
                ):
                    yield Loose("Div", (slot, other))

    def _names(self, kind: str, run: str, name: str, goal: bool) -> Iterator[Slot | None]:
        sliding = self.printed and PREDICATES[name].role == "fact"
        line = set(self.construction.line(*run)) if kind == "line" and sliding else set(run)
        for slot in self.names:
            letters, size = set(slot.content), len(slot.content)
            match kind:
                case "line":
                    fits = size == 2 and letters <= line and not self._after(slot, "⌒")
                    fits |= sliding and "Bisector" in name and letters < line and self._after(slot, *_BEFORE_CROSSING)
                case "angle":
                    fits = slot.content[size > 1] == run[1] and (self._after(slot, *_BEFORE_ANGLE) or sliding)
                    fits |= sliding and letters == set(run)
                case "arc":
                    fits = set(run[1:]) <= letters and size <= 3 and not self._after(slot, "∠", "△")
                case "polygon":
                    fits = (letters == line or (sliding and size == 2 and letters < line)) and not self._after(
                        slot, "∠"
                    )
                case "point":
                    fits = letters == line or (sliding and size == 2 and run in letters)
                case _:
                    fits = size == 1 and (letters == line or (not self.printed and self._after(slot, "⊙")))
            if fits and (kind in ("circle", "polygon") or self._in_reach(slot, goal)):
                yield slot
        if self.printed and kind in ("circle", "polygon"):
            yield None

    def _in_reach(self, slot: Slot, goal: bool) -> bool:
        return not goal or self.clause_of[slot] >= self.question

    def _after(self, slot: Slot | None, *words: str) -> bool:
        return slot is not None and self.place[slot] > 0 and self.tokens[self.place[slot] - 1] in words


def _is_slip(loose: Loose, statement: Term) -> bool:
    """The dataset's templates misname a tangent's circle, and cut the angle of a sine short. The text still says it."""
    if loose.name == "IsTangentOfCircle":
        return loose.slots[0].content == statement.runs[0]
    return any(term.name in ("Sin", "Cos", "Tan") and len(term.slots[0].content) == 2 for term in loose.walk())
