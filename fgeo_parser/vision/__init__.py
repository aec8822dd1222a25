"""Loading pictures."""
