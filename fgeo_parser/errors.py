"""The error that users see."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Something that the user gave us cannot be used. The message names the cause and needs no traceback."""


@contextmanager
def needs_training_stack(what: str) -> Iterator[None]:
    """Round an import that the slim install cannot satisfy. `what` is the subject of the message."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(
            f"{what} needs the training stack, and {error.name} is not installed. "
            "Install the full package: run `pip install .` in FGeo-Parser's repository."
        ) from error
