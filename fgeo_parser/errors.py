"""The error that users see."""


class InputError(ValueError):
    """Something that the user gave us cannot be used. The message names the cause and needs no traceback."""
