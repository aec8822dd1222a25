"""Supplying the construction where a text, with no picture, fixes its figure."""
