"""Twenty problems as a new user would bring them. See tools/measure_newcomer.py."""
