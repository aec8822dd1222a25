"""T5, one token at a time, in plain tensor operations that ONNX can hold.

For a small model, the loop in `transformers` costs more than the arithmetic.
"""

from typing import Any

import torch
from torch import Tensor

from fgeo_parser.runtime.source_tokenizer import PAD_ID
from fgeo_parser.training.networks.network import Trace

_MASKED = -1e9  # added to the score of a padding token


class SteppedT5:
    """Keys and values are (rows, heads, length, d_kv). A list of them runs key, value, key, ... over the layers."""

    def __init__(self, t5: Any, max_tokens: int) -> None:
        self.t5, self.config, self.max_tokens = t5, t5.config, max_tokens
        self.blocks = [tuple(block.layer) for block in t5.decoder.block]

    def encode(self, ids: Tensor) -> tuple[Tensor, ...]:
        """The first state: the source's mask, the decoder's bias, the source's keys and values, and an empty past."""
        encoder = self.t5.encoder
        mask = (ids == PAD_ID)[:, None, None, :].float() * _MASKED
        places = torch.arange(ids.shape[1], device=ids.device)
        bias = _position_bias(encoder, places[None] - places[:, None]) + mask
        hidden = encoder.embed_tokens(ids)
        for own, feed in (block.layer for block in encoder.block):
            attention, normed = own.SelfAttention, own.layer_norm(hidden)
            hidden = feed(hidden + self._attend(attention, normed, *self._keys_and_values(attention, normed), bias))
        hidden = encoder.final_layer_norm(hidden)
        source = [each for _, cross, _ in self.blocks for each in self._keys_and_values(cross.EncDecAttention, hidden)]
        # The last position's bias towards all before it. Any earlier position's is a tail of it.
        behind = torch.arange(1 - self.max_tokens, 1, device=ids.device)[None]
        return mask, _position_bias(self.t5.decoder, behind), *source, *(each[:, :, :0] for each in source)

    def step(self, tokens: Tensor, rows: Tensor, mask: Tensor, bias: Tensor, *memory: Tensor) -> tuple[Tensor, ...]:
        """The next token's log-probabilities, and the new past. `rows` picks each token's past from the old one."""
        source, past = memory[: len(memory) // 2], memory[len(memory) // 2 :]
        width, decoder = self.config.d_model, self.t5.decoder
        hidden = decoder.embed_tokens(tokens[:, None])
        bias = bias[..., -1 - past[0].shape[2] :]
        present: list[Tensor] = []
        for index, (own, cross, feed) in enumerate(self.blocks):
            layer = slice(2 * index, 2 * index + 2)
            attention, normed = own.SelfAttention, own.layer_norm(hidden)
            for old, new in zip(past[layer], self._keys_and_values(attention, normed), strict=True):
                present.append(torch.cat([old.index_select(0, rows), new], 2))
            hidden = hidden + self._attend(attention, normed, present[-2], present[-1], bias)
            # A source's beams attend to it together, as if they were positions.
            normed = cross.layer_norm(hidden).reshape(mask.shape[0], -1, width)
            keys, values = source[layer]
            hidden = feed(
                hidden + self._attend(cross.EncDecAttention, normed, keys, values, mask).reshape(-1, 1, width)
            )
        scale = width**-0.5 if self.config.scale_decoder_outputs else 1.0
        logits = self.t5.lm_head(decoder.final_layer_norm(hidden).reshape(-1, width) * scale)
        return logits.float().log_softmax(-1), *present

    def traces(self) -> dict[str, Trace]:
        ids = torch.ones(2, 3, dtype=torch.long, device=self.t5.device)
        mask, bias, *memory = self.encode(ids)
        rows = torch.tensor([0, 0, 1, 1])
        inputs = {"tokens": (rows.clone(), (0,)), "rows": (rows, (0,)), "mask": (mask, (0, 3)), "bias": (bias, ())}
        source = memory[: len(memory) // 2]
        kept = {f"source{n}": (each, (0, 2)) for n, each in enumerate(source)}
        past = {f"past{n}": (each[:, :, :1], (0, 2)) for n, each in enumerate(source)}
        return {
            "encode": Trace(self.encode, {"ids": (ids, (0, 1))}),
            "step": Trace(self.step, {**inputs, **kept, **past}),
        }

    def _heads(self, states: Tensor) -> Tensor:
        return states.reshape(states.shape[0], -1, self.config.num_heads, self.config.d_kv).transpose(1, 2)

    def _keys_and_values(self, attention: Any, states: Tensor) -> tuple[Tensor, Tensor]:
        return self._heads(attention.k(states)), self._heads(attention.v(states))

    def _attend(self, attention: Any, normed: Tensor, keys: Tensor, values: Tensor, bias: Tensor) -> Tensor:
        scores = self._heads(attention.q(normed)) @ keys.transpose(2, 3) + bias
        mixed = (scores.softmax(-1) @ values).transpose(1, 2)
        return attention.o(mixed.reshape(mixed.shape[0], -1, self.config.num_heads * self.config.d_kv))


def _position_bias(stack: Any, distances: Tensor) -> Tensor:
    """(1, heads, queries, keys), from each key's place less each query's."""
    attention, config = stack.block[0].layer[0].SelfAttention, stack.config
    buckets = attention._relative_position_bucket(
        distances, not stack.is_decoder, config.relative_attention_num_buckets, config.relative_attention_max_distance
    )
    return attention.relative_attention_bias(buckets).permute(2, 0, 1)[None]
