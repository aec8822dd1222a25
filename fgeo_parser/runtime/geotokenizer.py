"""GeoTokenizer: the vocabulary in which both parsers write CDL."""

import re
import string
from collections.abc import Iterable, Sequence

from tokenizers import Regex, Tokenizer, decoders, pre_tokenizers

from fgeo_parser.cdl.predicates import FORMALGEO
from fgeo_parser.errors import InputError
from fgeo_parser.runtime.bpe import learn_bpe
from fgeo_parser.runtime.slots import SLOT_TOKENS

_SPECIALS = ("[PAD]", "[EOS]", "[BOS]", "[UNK]")  # no text can spell them: capitals stand alone
_ALPHABET = string.ascii_letters + string.digits + string.punctuation + " αβγδεζηθικλμνξοπρςστυφχψω"
_PREDICATE = r"[A-Z][a-z][A-Za-z]*\("
_SLOT = r"[@#][0-9]+"
# Merges stay inside a run of closing punctuation or of an expression's symbols. Digits stand
# alone, so that a rare number is written the same way as a common one.
_PIECE = rf"{_PREDICATE}|{_SLOT}|[A-Z0-9@#]|[),;|]+|[^A-Z0-9@#),;|]+"
_MAX_MERGES = 64


class GeoTokenizer:
    """Byte-pair encoding of CDL. A predicate with its "(", a point and a slot are one token each.

    >>> tokenizer = GeoTokenizer.train(["Collinear(ABC)"])
    >>> tokenizer.decode(tokenizer.encode("Shape(AB,BC)"))
    'Shape(AB,BC)'
    """

    pad_id, eos_id, bos_id, unknown_id = range(len(_SPECIALS))

    def __init__(self, backend: Tokenizer) -> None:
        self.backend = backend
        self.vocabulary: dict[str, int] = dict(sorted(backend.get_vocab().items(), key=lambda entry: entry[1]))

    @classmethod
    def train(cls, targets: Iterable[str]) -> "GeoTokenizer":
        """Learn the merges, and any predicates beyond FormalGeo's own, from training targets."""
        pieces = [piece for target in targets for piece in re.findall(_PIECE, target)]
        predicates = {piece for piece in set(pieces) if re.fullmatch(_PREDICATE, piece)}
        predicates.update(f"{name}(" for name in FORMALGEO)
        whole = [*_SPECIALS, *sorted(predicates), *SLOT_TOKENS]
        mergeable = (piece for piece in pieces if piece[0] not in "@#" and piece not in predicates)
        backend = Tokenizer(learn_bpe(mergeable, whole, _ALPHABET, _MAX_MERGES))
        backend.pre_tokenizer = pre_tokenizers.Split(Regex(_PIECE), "isolated")
        backend.decoder = decoders.Fuse()
        return cls(backend)

    def __len__(self) -> int:
        return len(self.vocabulary)

    def encode(self, target: str) -> list[int]:
        """Return the target's tokens and the end token. Refuses what it could not decode again."""
        encoding = self.backend.encode(target)
        if self.unknown_id in encoding.ids:
            start, end = encoding.offsets[encoding.ids.index(self.unknown_id)]
            raise InputError(f"The CDL vocabulary lacks {target[start:end]!r}, in {target!r}.")
        return [*encoding.ids, self.eos_id]

    def decode(self, ids: Sequence[int]) -> str:
        """Return the text that the tokens spell, without the special tokens."""
        return str(self.backend.decode([token for token in ids if token >= len(_SPECIALS)]))
