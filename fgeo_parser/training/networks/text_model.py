"""The text parser's network: a T5 that reads a problem's text and writes CDL."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import T5Config, T5ForConditionalGeneration

from fgeo_parser.runtime.backends import Generation
from fgeo_parser.runtime.beam_search import best_outputs, stepper
from fgeo_parser.runtime.geotokenizer import GeoTokenizer
from fgeo_parser.runtime.source_tokenizer import PAD_ID, encode_sources, extend_source_tokenizer, unknown_symbols
from fgeo_parser.training.networks.network import Trace
from fgeo_parser.training.networks.pretrained import embed_by_spelling, fetching
from fgeo_parser.training.networks.sequence_model import SequenceModel
from fgeo_parser.training.networks.t5_decoder import SteppedT5

_ARCHITECTURE_KEYS = (
    "d_model",
    "d_kv",
    "d_ff",
    "num_heads",
    "num_layers",
    "num_decoder_layers",
    "feed_forward_proj",
    "relative_attention_num_buckets",
    "relative_attention_max_distance",
)


class TextModel(SequenceModel):
    """T5 with two vocabularies: `source_tokenizer` on the way in, GeoTokenizer on the way out.

    `architecture` holds `T5Config`'s arguments. `slots` records whether the model was trained on
    texts whose names and values were replaced by slots. A `repetition_penalty` other than 1 needs the search
    of `transformers`, so such a model has no ONNX graphs.
    """

    family = "t5"

    def __init__(
        self,
        tokenizer: GeoTokenizer,
        source_tokenizer: Tokenizer,
        architecture: dict[str, Any],
        max_target_tokens: int,
        slots: bool = False,
        repetition_penalty: float = 1.0,
    ) -> None:
        super().__init__(tokenizer, architecture, max_target_tokens)
        self.source_tokenizer = source_tokenizer
        self.slots, self.repetition_penalty = slots, repetition_penalty
        # The fused attention kernel cannot train position biases on a CPU, and its fallback is the slower one.
        config = T5Config(**{**architecture, "attn_implementation": "eager"}, vocab_size=len(tokenizer))
        # The decoder's embedding and the head stay tied to each other; the encoder gets its own.
        self.t5: Any = T5ForConditionalGeneration(config)
        self.t5.encoder.embed_tokens = nn.Embedding(source_tokenizer.get_vocab_size(), config.d_model)
        self._prepare_for_copying()

    @classmethod
    def from_pretrained(
        cls,
        name: str,
        tokenizer: GeoTokenizer,
        sources: Sequence[str],
        max_target_tokens: int,
        slots: bool = False,
        dropout: float = 0.1,
    ) -> "TextModel":
        """Start from a published T5, whose tokenizer gains the symbols of `sources` it lacks."""
        from transformers import AutoTokenizer

        with fetching(name):
            published: Any = T5ForConditionalGeneration.from_pretrained(name, dtype=torch.float32)
            original = AutoTokenizer.from_pretrained(name).backend_tokenizer
        architecture = {key: getattr(published.config, key) for key in _ARCHITECTURE_KEYS}
        architecture["dropout_rate"] = dropout
        extended = extend_source_tokenizer(original, sources)
        model = cls(tokenizer, extended, architecture, max_target_tokens, slots)

        state = published.state_dict()
        table, known = state["shared.weight"], original.get_vocab_size()
        added = [str(extended.id_to_token(index)) for index in range(known, extended.get_vocab_size())]
        state["encoder.embed_tokens.weight"] = torch.cat([table[:known], embed_by_spelling(added, original, table)])
        output = embed_by_spelling(tokenizer.vocabulary, original, table)
        output[tokenizer.bos_id] = table[published.config.decoder_start_token_id]
        output[tokenizer.eos_id] = table[published.config.eos_token_id]
        for key in ("shared.weight", "decoder.embed_tokens.weight", "lm_head.weight"):
            state[key] = output
        model.t5.load_state_dict(state)
        return model

    @torch.no_grad()
    def _prepare_for_copying(self) -> None:
        """Initialise for a task that is mostly copying letters in their order.

        T5 knows order only through its position biases, which start near zero and take thousands
        of steps to grow. Here its heads start out looking at near neighbours, to either side.
        """
        for stack in (self.t5.encoder, self.t5.decoder):
            attention = stack.block[0].layer[0].SelfAttention
            bias = attention.relative_attention_bias.weight  # (buckets, heads)
            side = len(bias) if stack.is_decoder else len(bias) // 2
            buckets = torch.arange(len(bias))
            distance, ahead = buckets % side, buckets >= side
            for head in range(bias.shape[1]):
                reach = head if stack.is_decoder else head // 2
                bias[:, head] = -(distance - 1).abs() * 1.5 / 4**reach
                if not stack.is_decoder:
                    bias[ahead == (head % 2 == 0), head] -= 3
            bias.clamp_(min=-6)
        for token, index in self.tokenizer.vocabulary.items():
            if (source := self.source_tokenizer.token_to_id(token)) is not None:
                self.t5.encoder.embed_tokens.weight[source] = self.t5.shared.weight[index]

    def settings(self) -> dict[str, Any]:
        penalty = {} if self.repetition_penalty == 1 else {"repetition_penalty": self.repetition_penalty}
        return {**super().settings(), "slots": self.slots, **penalty}

    def vocabularies(self) -> dict[str, Tokenizer]:
        return {**super().vocabularies(), "source_tokenizer": self.source_tokenizer}

    def unknown_symbols(self, text: str) -> list[str]:
        """List the characters of `text` that the model cannot read, each once."""
        return unknown_symbols(self.source_tokenizer, text)

    def traces(self) -> dict[str, Trace]:
        return SteppedT5(self.t5, self.max_target_tokens).traces() if self.repetition_penalty == 1 else {}

    def logits(self, inputs: Tensor, previous: Tensor) -> Tensor:
        return self.t5(
            input_ids=inputs,
            attention_mask=inputs != PAD_ID,
            decoder_input_ids=previous,
            use_cache=False,
        ).logits

    def enable_gradient_checkpointing(self) -> None:
        self._recompute_activations(self.t5)

    @torch.inference_mode()
    def generate(self, sources: list[str], beams: int = 1, best: int = 1) -> list[list[Generation]]:
        """Write the `best` likeliest outputs for each source, all in one batch."""
        if not sources:
            return []
        ids = self.tensor(encode_sources(self.source_tokenizer, sources))
        if self.repetition_penalty != 1:
            penalty = float(self.repetition_penalty)
            return self._search(self.t5, beams, best, penalty, input_ids=ids, attention_mask=ids != PAD_ID)
        t5 = SteppedT5(self.t5, self.max_target_tokens)
        encoded = t5.encode(ids)

        def run(tokens: np.ndarray, rows: np.ndarray, *state: Tensor) -> list[Any]:
            odds, *past = t5.step(self.tensor(tokens), self.tensor(rows), *state)
            return [odds.cpu().numpy(), *past]

        return best_outputs(stepper(run, encoded), len(sources), beams, best, self.max_target_tokens, self.tokenizer)
