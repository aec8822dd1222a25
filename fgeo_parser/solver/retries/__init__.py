"""What is tried when the first search stalls."""
