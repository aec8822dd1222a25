"""What every network that writes CDL has in common."""

from abc import abstractmethod
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from fgeo_parser.runtime.backends import Generation
from fgeo_parser.runtime.beam_search import NEVER_WRITTEN, check_beams
from fgeo_parser.runtime.geotokenizer import GeoTokenizer
from fgeo_parser.training.networks.network import Network


class SequenceModel(Network):
    """An encoder and a decoder that writes GeoTokenizer's tokens."""

    label_smoothing = 0.0  # a setting of the run, which is not saved with the model

    def __init__(self, tokenizer: GeoTokenizer, architecture: dict[str, Any], max_target_tokens: int) -> None:
        super().__init__()
        self.tokenizer = tokenizer
        self.architecture = architecture
        self.max_target_tokens = max_target_tokens

    def settings(self) -> dict[str, Any]:
        return {"architecture": self.architecture, "max_target_tokens": self.max_target_tokens}

    def vocabularies(self) -> dict[str, Tokenizer]:
        return {"tokenizer": self.tokenizer.backend}

    def forward(self, inputs: Tensor, targets: Tensor) -> Tensor:
        """Sum the cross-entropy over the tokens of `targets`, (batch, length), padded."""
        return self._summed_loss(self.logits(inputs, self._previous(targets)), targets)

    def _previous(self, targets: Tensor) -> Tensor:
        return nn.functional.pad(targets[:, :-1], (1, 0), value=self.tokenizer.bos_id)

    def _summed_loss(self, logits: Tensor, targets: Tensor) -> Tensor:
        return nn.functional.cross_entropy(
            logits.flatten(0, 1).float(),
            targets.flatten(),
            ignore_index=self.tokenizer.pad_id,
            reduction="sum",
            label_smoothing=self.label_smoothing,
        )

    @abstractmethod
    def logits(self, inputs: Tensor, previous: Tensor) -> Tensor:
        """Score the token after each of `previous`: (batch, length, vocabulary)."""

    @abstractmethod
    def enable_gradient_checkpointing(self) -> None:
        """Recompute activations in the backward pass, to save memory."""

    @staticmethod
    def _recompute_activations(part: Any) -> None:
        """`transformers` renamed this method within the range of versions that we allow."""
        getattr(part, "activation_checkpointing_enable", part.gradient_checkpointing_enable)()

    def _generations(self, sequences: Tensor, scores: Tensor, best: int) -> list[list[Generation]]:
        """Decode (batch * best, length) tokens into `best` outputs for each input."""
        end = self.tokenizer.eos_id
        outputs = [
            Generation(self.tokenizer.decode(ids), score, cut=end not in ids)
            for ids, score in zip(sequences.tolist(), scores.tolist(), strict=True)
        ]
        return [outputs[start : start + best] for start in range(0, len(outputs), best)]

    def _search(
        self, decoder: Any, beams: int, best: int, repetition_penalty: float = 1.0, **inputs: Any
    ) -> list[list[Generation]]:
        """Run a Hugging Face decoder's search, with none of its pretrained defaults."""
        from transformers import GenerationConfig

        check_beams(beams, best)
        # CDL repeats itself by nature, so there is no penalty on length, and none on repetition unless it is asked for.
        search = {"length_penalty": 0.0, "output_scores": True} if beams > 1 else {}
        config = GenerationConfig(
            max_length=self.max_target_tokens + 1,
            num_beams=beams,
            num_return_sequences=best,
            do_sample=False,
            repetition_penalty=repetition_penalty,
            use_cache=True,
            bos_token_id=self.tokenizer.bos_id,
            decoder_start_token_id=self.tokenizer.bos_id,
            eos_token_id=self.tokenizer.eos_id,
            pad_token_id=self.tokenizer.pad_id,
            suppress_tokens=NEVER_WRITTEN,
            return_dict_in_generate=True,
            output_logits=beams == 1,
            **search,
        )
        output = decoder.generate(generation_config=config, **inputs)
        sequences = output.sequences[:, 1:]
        if beams > 1:
            return self._generations(sequences, output.sequences_scores, best)
        steps = torch.stack(output.logits, 1).log_softmax(-1).gather(2, sequences[..., None])[..., 0]
        scores = steps.masked_fill(sequences == self.tokenizer.pad_id, 0).sum(1)
        return self._generations(sequences, scores, best)
