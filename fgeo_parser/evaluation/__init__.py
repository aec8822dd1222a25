"""Running and scoring a split or a file of predictions."""
