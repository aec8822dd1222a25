"""The tokens that stand for a text's names (@0) and values (#0) in both of the text model's vocabularies."""

NAME_SLOTS = 48
VALUE_SLOTS = 24
SLOT_TOKENS = [*(f"@{n}" for n in range(NAME_SLOTS)), *(f"#{n}" for n in range(VALUE_SLOTS))]
