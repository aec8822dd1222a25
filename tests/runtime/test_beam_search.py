import numpy as np

from fgeo_parser.runtime.beam_search import beam_search

END, X, Y = 1, 4, 5


def step(tokens, rows):
    """X is the likelier start, but only Y leads on to a confident end."""
    probabilities = np.full((6, 6), 1e-30)
    probabilities[2, [X, Y]] = 0.6, 0.4
    probabilities[X, [END, X, Y]] = 0.4, 0.3, 0.3
    probabilities[Y, [END, X]] = 0.9, 0.1
    probabilities[[0, END], X] = 1
    return np.log(probabilities[tokens])


def test_a_wider_search_finds_what_a_greedy_one_misses():
    tokens, scores = beam_search(step, batch=1, beams=1, max_tokens=5)
    assert tokens.tolist() == [[[X, END]]]
    tokens, scores = beam_search(step, batch=2, beams=2, max_tokens=5)
    assert tokens.tolist() == [[[Y, END], [X, END]]] * 2
    np.testing.assert_allclose(np.exp(scores), [[0.36, 0.24]] * 2)
