"""Beam search for decoders that are stepped one token at a time."""

from collections.abc import Callable

import torch
from torch import Tensor

from fgeo_parser.runtime.geotokenizer import GeoTokenizer
from fgeo_parser.training.networks.sequence_model import NEVER_WRITTEN

# (last tokens (rows,), state (rows, ...)) -> (logits (rows, vocabulary), next state). Rows run beam by beam.
Step = Callable[[Tensor, Tensor], tuple[Tensor, Tensor]]


def beam_search(step: Step, state: Tensor, beams: int, max_tokens: int) -> tuple[Tensor, Tensor]:
    """Return tokens (batch, beams, length), padded, and their log-probabilities (batch, beams), best first."""
    batch, device = len(state), state.device
    state = state.repeat_interleave(beams, 0)
    tokens = torch.full((batch * beams, 1), GeoTokenizer.bos_id, device=device)
    scores = torch.full((batch, beams), -torch.inf, device=device)
    scores[:, 0] = 0  # the beams start out equal, so only one may branch
    ended = torch.zeros(batch * beams, dtype=torch.bool, device=device)
    first_rows = torch.arange(batch, device=device)[:, None] * beams
    for _ in range(max_tokens):
        logits, state = step(tokens[:, -1], state)
        options = logits.float().log_softmax(-1)
        options[:, NEVER_WRITTEN] = -torch.inf
        options[ended] = -torch.inf
        options[ended, GeoTokenizer.pad_id] = 0  # an ended beam keeps its place and its score
        scores, chosen = (scores.view(-1, 1) + options).view(batch, -1).topk(beams)
        rows, token = (first_rows + chosen // options.shape[1]).flatten(), (chosen % options.shape[1]).flatten()
        tokens, state = torch.cat([tokens[rows], token[:, None]], 1), state[rows]
        ended = ended[rows] | (token == GeoTokenizer.eos_id)
        if ended.all():
            break
    return tokens[:, 1:].view(batch, beams, -1), scores
