"""Geo-TinyLLaVA: SigLIP, a two-layer connector and a language model that answers a fixed instruction."""

from typing import Any

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import AutoConfig, AutoModelForCausalLM, GenerationConfig, SiglipVisionConfig, SiglipVisionModel

from fgeo_parser.errors import InputError
from fgeo_parser.intergps.sequence import INSTRUCTION
from fgeo_parser.runtime.backends import Generation
from fgeo_parser.runtime.beam_search import check_beams
from fgeo_parser.training.networks.captioner import Captioner
from fgeo_parser.training.networks.drawings import PAPER, ConvolutionalStem, hint_loss, start_as_waves
from fgeo_parser.training.networks.language_tokenizer import END_TOKEN, LanguageTokenizer

_IMAGE, _INSTRUCTION = "<image>", "<instruction>"
_LORA_SCALE = 2


class TinyLlava(Captioner):
    """`architecture` holds `SiglipVisionConfig`'s arguments as "vision", and a causal model's as "text".

    conf/model/tinyllava.yaml has its other keys. `target` is what the model writes, "logic_forms" or "cdl".
    `beams` is how it decodes by default. With a `lora_rank`, the language model learns through low-rank adapters.
    """

    family = "tinyllava"
    pixel_mean = pixel_std = (0.5, 0.5, 0.5)
    tokenizer: LanguageTokenizer

    def __init__(
        self,
        language_tokenizer: Tokenizer,
        architecture: dict[str, Any],
        max_target_tokens: int,
        image_size: int,
        target: str = "logic_forms",
        beams: int = 1,
        end_token: str = END_TOKEN,
        lora_rank: int | None = None,
    ) -> None:
        tokenizer = LanguageTokenizer(language_tokenizer, end_token, architecture.get("answer_prefix", ""))
        super().__init__(tokenizer, architecture, max_target_tokens, image_size)
        self.target, self.beams, self.fit = target, beams, architecture.get("fit", "white")
        self._skipped_patches = int(architecture.get("skip_first_patch", False))
        sizes = {**architecture["vision"], "image_size": image_size, "vision_use_head": False}
        vision: Any = SiglipVisionConfig(**sizes)
        self._side, self._merge = image_size // vision.patch_size, architecture["merge"]
        if not self._side or self._side % self._merge:
            raise InputError(f"{image_size} px make {self._side} patches a side, which cannot merge by {self._merge}.")
        self.patches_a_side = self._side // self._merge
        # The features are those of one layer, as a rule the last but one, so the rest is not built.
        layer = architecture.get("feature_layer", -2)
        vision.num_hidden_layers = max(1, layer % (vision.num_hidden_layers + 1))
        self.vision: Any = SiglipVisionModel(vision)
        self.vision.add_module("post_layernorm", nn.Identity())
        if architecture.get("for_drawings"):
            self.pixel_mean = PAPER
            start_as_waves(self.vision.embeddings.position_embedding.weight)
        if stem := architecture.get("stem"):
            patches = ConvolutionalStem(stem, vision.patch_size, vision.hidden_size)
            self.vision.embeddings.add_module("patch_embedding", patches)
        text = AutoConfig.for_model(**{"vocab_size": len(self.tokenizer), **architecture["text"]})
        self.language: Any = AutoModelForCausalLM.from_config(text, dtype=torch.float32)
        self.connector = nn.Sequential(
            nn.Linear(vision.hidden_size * self._merge**2, text.hidden_size),
            nn.GELU(),
            nn.Linear(text.hidden_size, text.hidden_size),
        )
        before, image, after = architecture["template"].replace(_INSTRUCTION, INSTRUCTION).partition(_IMAGE)
        if not image:
            raise InputError(f"model.architecture.template must say where the picture goes, with {_IMAGE}.")
        self._prompt = self.tokenizer.pieces(before), self.tokenizer.pieces(after)
        self.lora_rank: int | None = None
        if lora_rank:
            self.add_adapters(lora_rank)

    def add_adapters(self, rank: int) -> None:
        """Freeze the language model, whose gradients and optimiser state would not fit a 40 GB card."""
        from peft import LoraConfig, inject_adapter_in_model

        layers = [name for name, each in self.language.named_modules() if isinstance(each, nn.Linear)]
        config = LoraConfig(r=rank, lora_alpha=_LORA_SCALE * rank, target_modules=sorted({*layers} - {"lm_head"}))
        inject_adapter_in_model(config, self.language)
        self.lora_rank = rank

    def settings(self) -> dict[str, Any]:
        own = {"target": self.target, "beams": self.beams, "end_token": self.tokenizer.end_token}
        return {**super().settings(), **own, **({"lora_rank": self.lora_rank} if self.lora_rank else {})}

    def vocabularies(self) -> dict[str, Tokenizer]:
        return {"language_tokenizer": self.tokenizer.backend}

    def forward(self, inputs: Tensor, targets: Tensor, hints: Tensor | None = None) -> Tensor:
        ends = targets == self.tokenizer.eos_id
        written = ends.cumsum(1) == ends  # up to the first end token, and with it
        picture = self._picture(inputs)
        logits = self.language.lm_head(self._states(picture, targets[:, :-1])[written]).float()
        smoothing = self.label_smoothing
        loss = nn.functional.cross_entropy(logits, targets[written], reduction="sum", label_smoothing=smoothing)
        if hints is None:
            return loss
        letters = self.language.lm_head(nn.functional.layer_norm(picture, picture.shape[-1:]))
        return loss + len(logits) * hint_loss(letters, hints, self.tokenizer.eos_id)

    def logits(self, inputs: Tensor, previous: Tensor) -> Tensor:
        answer = previous[:, 1:]  # the prompt stands for the start token
        return self.language.lm_head(self._states(self._picture(inputs), answer))

    def enable_gradient_checkpointing(self) -> None:
        self._recompute_activations(self.vision)
        self._recompute_activations(self.language)

    def _states(self, picture: Tensor, answer: Tensor) -> Tensor:
        """After the prompt, and after each token of the answer. Padding comes last, so the causal mask hides it."""
        embedded = torch.cat([self._prefix(picture), self.language.get_input_embeddings()(answer)], 1)
        states = self.language.base_model(inputs_embeds=embedded, use_cache=False).last_hidden_state
        return states[:, -answer.shape[1] - 1 :]

    def _picture(self, pixels: Tensor) -> Tensor:
        patches = self.vision(pixel_values=self._normalise(pixels)).last_hidden_state  # (batch, side * side, width)
        grid = patches.transpose(1, 2).unflatten(2, (self._side, self._side))
        merged = nn.functional.pixel_unshuffle(grid, self._merge).flatten(2).transpose(1, 2)
        return self.connector(merged)

    def _prefix(self, picture: Tensor) -> Tensor:
        embed = self.language.get_input_embeddings()
        before, after = (
            embed(torch.tensor(ids, dtype=torch.long, device=picture.device)).expand(len(picture), -1, -1)
            for ids in self._prompt
        )
        return torch.cat([before, picture[:, self._skipped_patches :].to(before.dtype), after], 1)

    def _caption(self, pixels: Tensor, beams: int, best: int) -> list[list[Generation]]:
        check_beams(beams, best)
        prefix, end = self._prefix(self._picture(pixels)), self.tokenizer.eos_id
        greedy: list[Tensor] = []

        def note_best(_: Tensor, scores: Tensor) -> Tensor:
            """Keeping every step's scores instead would take gigabytes."""
            greedy.append(scores.log_softmax(-1).amax(-1))
            return scores

        config = GenerationConfig(
            max_new_tokens=self.max_target_tokens,
            num_beams=beams,
            num_return_sequences=best,
            do_sample=False,
            use_cache=True,
            eos_token_id=end,
            pad_token_id=end,
            return_dict_in_generate=True,
            output_scores=beams > 1,
        )
        output = self.language.generate(
            inputs_embeds=prefix,
            attention_mask=torch.ones(prefix.shape[:2], dtype=torch.long, device=prefix.device),
            generation_config=config,
            logits_processor=[note_best] if beams == 1 else [],
        )
        ends = output.sequences == end
        written = ends.cumsum(1) == ends
        if beams > 1:  # beams are ranked by their mean over the tokens
            return self._generations(output.sequences, output.sequences_scores * written.sum(1), best)
        return self._generations(output.sequences, (torch.stack(greedy, 1) * written).sum(1), best)
