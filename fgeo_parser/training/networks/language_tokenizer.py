"""A language model's own vocabulary, with GeoTokenizer's interface."""

from collections.abc import Iterable, Sequence

from tokenizers import Regex, Tokenizer, decoders, models, pre_tokenizers, trainers

from fgeo_parser.errors import InputError
from fgeo_parser.runtime.geotokenizer import GeoTokenizer

END_TOKEN = "<|endoftext|>"
_LEARNT_TOKENS = 400


class LanguageTokenizer(GeoTokenizer):
    """It has no padding token of its own: a target ends at its first end token, whatever follows."""

    def __init__(self, backend: Tokenizer, end_token: str, answer_prefix: str = "") -> None:
        super().__init__(backend)
        if end_token not in self.vocabulary:
            raise InputError(f"The language model's vocabulary lacks its end token, {end_token!r}.")
        self.end_token, self._prefix = end_token, answer_prefix
        self.eos_id = self.vocabulary[end_token]

    @classmethod
    def train(cls, targets: Iterable[str]) -> "LanguageTokenizer":
        """A small byte-level vocabulary, for a model with random weights."""
        backend = Tokenizer(models.BPE())
        points = pre_tokenizers.Split(Regex(r"[A-Z](?![a-z])"), "isolated")  # each is read from the picture by itself
        backend.pre_tokenizer = pre_tokenizers.Sequence([points, pre_tokenizers.ByteLevel(add_prefix_space=False)])
        backend.decoder = decoders.ByteLevel()
        trainer = trainers.BpeTrainer(
            vocab_size=_LEARNT_TOKENS,
            special_tokens=[END_TOKEN],
            initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
            show_progress=False,
        )
        backend.train_from_iterator(targets, trainer)
        return cls(backend, END_TOKEN)

    def pieces(self, text: str) -> list[int]:
        return self.backend.encode(text, add_special_tokens=False).ids

    def encode(self, target: str) -> list[int]:
        return [*self.pieces(self._prefix + target), self.eos_id]

    def decode(self, ids: Sequence[int]) -> str:
        return str(self.backend.decode(list(ids[: [*ids, self.eos_id].index(self.eos_id)]))).removeprefix(self._prefix)
