"""T5's decoder, one token at a time. For a small model, the loop in `transformers` costs more than the arithmetic."""

from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import linear, scaled_dot_product_attention


class StepDecoder:
    """A `beam_search.Step`. Its state holds the keys and values so far: (rows, 2 * layers, heads, length, d_kv)."""

    def __init__(self, t5: Any, ids: Tensor, mask: Tensor, max_tokens: int) -> None:
        self.t5, config = t5, t5.config
        self.head_size = config.d_kv
        self.output_scale = config.d_model**-0.5 if config.scale_decoder_outputs else 1.0
        self.blocks = [tuple(block.layer) for block in t5.decoder.block]
        encoded = t5.encoder(input_ids=ids, attention_mask=mask).last_hidden_state
        crossings = [cross.EncDecAttention for _, cross, _ in self.blocks]
        self.source = [(self._heads(cross.k(encoded)), self._heads(cross.v(encoded))) for cross in crossings]
        self.source_mask = mask[:, None, None, :]
        # The last position's bias towards all before it. Any earlier position's is a tail of it.
        self.bias = self.blocks[0][0].SelfAttention.compute_bias(1, max_tokens, past_seen_tokens=max_tokens - 1)
        self.first_state = self.source[0][0].new_zeros(len(ids), 2 * len(self.blocks), config.num_heads, 0, config.d_kv)

    def __call__(self, tokens: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        hidden = self.t5.decoder.embed_tokens(tokens)[:, None]
        state = torch.nn.functional.pad(state, (0, 0, 0, 1))
        bias = self.bias[..., -state.shape[3] :]
        for index, (own, cross, feed) in enumerate(self.blocks):
            attention, normed = own.SelfAttention, _normed(hidden, own.layer_norm)
            keys, values = state[:, 2 * index], state[:, 2 * index + 1]
            keys[:, :, -1:] = self._heads(linear(normed, attention.k.weight))
            values[:, :, -1:] = self._heads(linear(normed, attention.v.weight))
            hidden = hidden + self._attended(attention, normed, keys, values, bias)
            # A source's beams attend to it together, as if they were positions.
            normed = _normed(hidden, cross.layer_norm).view(len(self.source_mask), -1, hidden.shape[-1])
            seen = self._attended(cross.EncDecAttention, normed, *self.source[index], self.source_mask)
            hidden = hidden + seen.view_as(hidden)
            hidden = hidden + feed.DenseReluDense(_normed(hidden, feed.layer_norm))
        return self.t5.lm_head(_normed(hidden[:, 0], self.t5.decoder.final_layer_norm) * self.output_scale), state

    def _heads(self, states: Tensor) -> Tensor:
        return states.view(*states.shape[:2], -1, self.head_size).transpose(1, 2)

    def _attended(self, attention: Any, normed: Tensor, keys: Tensor, values: Tensor, mask: Tensor) -> Tensor:
        queries = self._heads(linear(normed, attention.q.weight))
        mixed = scaled_dot_product_attention(queries, keys, values, mask, scale=1.0)
        return linear(mixed.transpose(1, 2).flatten(2), attention.o.weight)


def _normed(hidden: Tensor, norm: Any) -> Tensor:
    """T5's layer norm, less its epsilon, in the fewest calls."""
    return hidden * (norm.weight * hidden.shape[-1] ** 0.5) / torch.linalg.vector_norm(hidden, dim=-1, keepdim=True)
