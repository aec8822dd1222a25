"""Byte-pair encoding in which chosen words are always one token."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence

from tokenizers import Tokenizer, models, trainers


def learn_bpe(pieces: Iterable[str], whole: Sequence[str], alphabet: str, max_merges: int) -> models.BPE:
    """Learn merges inside `pieces`. `whole` takes the first ids, and must hold "[UNK]"."""
    counts = Counter(pieces)
    letters = sorted(set(alphabet).union(*counts))
    learner = Tokenizer(models.BPE())
    trainer = trainers.BpeTrainer(
        vocab_size=len(letters) + max_merges,
        min_frequency=3,
        initial_alphabet=letters,
        show_progress=False,
    )
    mergeable = [piece for piece in counts.elements() if len(piece) > 1]
    learner.train_from_iterator([mergeable], trainer)
    learnt = json.loads(learner.to_str())["model"]
    tokens = dict.fromkeys([*whole, *learnt["vocab"]])
    return models.BPE(
        vocab={token: index for index, token in enumerate(tokens)},
        merges=[tuple(pair) for pair in learnt["merges"]],
        unk_token="[UNK]",
        ignore_merges=True,  # a piece that is in the vocabulary is taken whole
    )
