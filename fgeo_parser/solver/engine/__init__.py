"""Matches theorems against a figure and applies them until the goal is known."""
