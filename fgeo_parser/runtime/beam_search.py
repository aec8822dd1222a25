"""Beam search for decoders that are stepped one token at a time."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from fgeo_parser.errors import InputError
from fgeo_parser.runtime.backends import Generation
from fgeo_parser.runtime.geotokenizer import GeoTokenizer

NEVER_WRITTEN = [GeoTokenizer.pad_id, GeoTokenizer.bos_id, GeoTokenizer.unknown_id]

# (last tokens (rows,), the row of the step before that each continues) -> log-probabilities (rows, vocabulary).
# An input's beams are neighbouring rows. Before the first step, each input has one row.
Step = Callable[[np.ndarray, np.ndarray], np.ndarray]


def stepper(decode: Callable[..., Sequence[Any]], encoded: Sequence[Any]) -> Step:
    """`decode(tokens, rows, *state)` gives the log-probabilities, then new values for the last parts of the state."""
    state = list(encoded)

    def step(tokens: np.ndarray, rows: np.ndarray) -> np.ndarray:
        odds, *past = decode(tokens, rows, *state)
        state[-len(past) :] = past
        return odds

    return step


def beam_search(step: Step, batch: int, beams: int, max_tokens: int) -> tuple[np.ndarray, np.ndarray]:
    """Return tokens (batch, beams, length), padded, and their log-probabilities (batch, beams), best first."""
    inputs = np.arange(batch)
    rows = inputs.repeat(beams)
    tokens = np.full((batch * beams, 1), GeoTokenizer.bos_id, np.int64)
    scores = np.full((batch, beams), -np.inf, np.float32)
    scores[:, 0] = 0  # the beams start out equal, so only one may branch
    ended = np.zeros(batch * beams, bool)
    for _ in range(max_tokens):
        options = step(tokens[:, -1], rows)
        options[:, NEVER_WRITTEN] = -np.inf
        options[ended] = -np.inf
        options[ended, GeoTokenizer.pad_id] = 0  # an ended beam keeps its place and its score
        totals = (scores.reshape(-1, 1) + options).reshape(batch, -1)
        chosen = np.argsort(-totals)[:, :beams]
        scores = totals[inputs[:, None], chosen]
        beam, token = np.divmod(chosen.ravel(), options.shape[1])
        rows = inputs.repeat(beams) * beams + beam
        tokens = np.column_stack([tokens[rows], token])
        ended = ended[rows] | (token == GeoTokenizer.eos_id)
        if ended.all():
            break
    return tokens[:, 1:].reshape(batch, beams, -1), scores


def best_outputs(
    step: Step, batch: int, beams: int, best: int, max_tokens: int, tokenizer: GeoTokenizer
) -> list[list[Generation]]:
    """Search, and decode each input's `best` beams."""
    check_beams(beams, best)
    tokens, scores = beam_search(step, batch, beams, max_tokens)
    return [
        [Generation(tokenizer.decode(ids), score, tokenizer.eos_id not in ids) for ids, score in zip(*row, strict=True)]
        for row in zip(tokens[:, :best].tolist(), scores[:, :best].tolist(), strict=True)
    ]


def check_beams(beams: int, best: int) -> None:
    if not 1 <= best <= beams:
        raise InputError(f"A search with {beams} beams cannot return {best} outputs.")
