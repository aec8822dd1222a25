"""The tokenizers that read a problem's text: T5's own, extended, or a small one of ours."""

import string
from collections.abc import Iterable

import numpy as np
from tokenizers import AddedToken, Regex, Tokenizer, pre_tokenizers, processors

from fgeo_parser.errors import InputError
from fgeo_parser.runtime.bpe import learn_bpe
from fgeo_parser.runtime.slots import SLOT_TOKENS

PAD_ID, _EOS_ID, UNKNOWN_ID = range(3)  # T5's numbering, kept in our own vocabulary too
MAX_SOURCE_TOKENS = 1024  # attention needs memory by the square of this

_SYMBOLS = string.ascii_letters + string.digits + string.punctuation + "∠⊥∥√△⊙⌒▱∼≅°π²αβγθ"
# A slot, a word (capitalised only where no letter precedes it), a Chinese run, or one character.
_PIECE = r"[@#][0-9]+|(?<![A-Za-z])[A-Z][a-z]+|[a-z]+|\p{Han}+|."


def train_source_tokenizer(sources: Iterable[str], size: int) -> Tokenizer:
    """Learn about `size` tokens. A point, a digit and a slot are one each; whitespace is none."""
    splitter = pre_tokenizers.Sequence(
        [pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Split(Regex(_PIECE), "isolated")]
    )
    pieces = [piece for source in sources for piece, _ in splitter.pre_tokenize_str(source) if piece[0] not in "@#"]
    whole = ["[PAD]", "[EOS]", "[UNK]", *SLOT_TOKENS]
    max_merges = max(0, size - len(whole) - len(set(_SYMBOLS).union(*pieces)))
    tokenizer = Tokenizer(learn_bpe(pieces, whole, _SYMBOLS, max_merges))
    tokenizer.pre_tokenizer = splitter
    tokenizer.post_processor = processors.TemplateProcessing(single="$A [EOS]", special_tokens=[("[EOS]", _EOS_ID)])
    return tokenizer


def extend_source_tokenizer(tokenizer: Tokenizer, sources: Iterable[str]) -> Tokenizer:
    """Return a copy of T5's tokenizer with the slots and every symbol that it loses or changes."""
    extended = Tokenizer.from_str(tokenizer.to_str())
    extended.no_truncation()
    extended.no_padding()
    lacking = [
        symbol
        for symbol in sorted(set(_SYMBOLS).union(*sources))
        if not symbol.isspace() and tokenizer.decode(tokenizer.encode(symbol).ids).strip() != symbol
    ]
    # Not normalised, since T5's normaliser would turn x² into x2.
    extended.add_tokens([AddedToken(token, normalized=False) for token in (*lacking, *SLOT_TOKENS)])
    return extended


def encode_source(tokenizer: Tokenizer, source: str) -> list[int]:
    """Return a text's tokens. A text that is too long is refused, never cut."""
    ids: list[int] = tokenizer.encode(source).ids
    if len(ids) > MAX_SOURCE_TOKENS:
        raise InputError(
            f"The text has {len(ids):,} tokens, and the limit is {MAX_SOURCE_TOKENS:,}. Give one problem at a time."
        )
    return ids


def encode_sources(tokenizer: Tokenizer, sources: list[str]) -> np.ndarray:
    """(texts, length), padded."""
    rows = [encode_source(tokenizer, source) for source in sources]
    length = max(map(len, rows))
    return np.array([row + [PAD_ID] * (length - len(row)) for row in rows], np.int64)


def unknown_symbols(tokenizer: Tokenizer, text: str) -> list[str]:
    return [symbol for symbol in dict.fromkeys(text) if UNKNOWN_ID in tokenizer.encode(symbol).ids]
