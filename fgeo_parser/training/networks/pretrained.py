"""Starting from a published network, whose vocabulary is not ours."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import torch
from tokenizers import Tokenizer
from torch import Tensor
from transformers.utils import logging

from fgeo_parser.errors import InputError


@contextmanager
def fetching(name: str) -> Iterator[None]:
    """Load published weights without the library's reports, and say what to do if that fails."""
    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()
    try:
        yield
    except OSError as error:
        raise InputError(
            f"Cannot load the pretrained model {name!r} ({str(error).strip().splitlines()[0]}). "
            "Set model.pretrained to a folder that holds it, or to null for random weights."
        ) from None
    finally:
        logging.set_verbosity(verbosity)


@torch.no_grad()
def embed_by_spelling(tokens: Iterable[str], tokenizer: Tokenizer, table: Tensor) -> Tensor:
    """Give each new token the mean embedding of the pieces in which `tokenizer` spells it.

    Noise tells apart the tokens that it spells alike, such as "A" and "a" for BERT.
    """
    spellings = [tokenizer.encode(token, add_special_tokens=False).ids for token in tokens]
    rows = torch.stack([table[ids].mean(0) if ids else table.mean(0) for ids in spellings])
    return rows + 0.3 * table.std() * torch.randn_like(rows)
