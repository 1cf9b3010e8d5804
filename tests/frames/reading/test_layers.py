import numpy as np
import pytest

from newsburst.frames.reading.layers import dense, run_lstm
from newsburst.frames.reading.tiles import CACHE_LINE, strips_of

chance = np.random.default_rng(0)


def noise(*shape):
    return chance.normal(0, 0.3, shape).astype(np.float32)


@pytest.mark.parametrize(("rows", "width"), [(0, 16), (1, 18), (4, 47), (11, 64)])
def test_a_dense_layer_is_the_matrix_product_at_any_size(rows, width):
    values, matrix = noise(rows, 20), noise(21, width)
    assert strips_of(matrix).ctypes.data % CACHE_LINE == 0
    found = dense(values, strips_of(matrix))
    np.testing.assert_allclose(found[:, :width], values @ matrix[:-1] + matrix[-1], atol=1e-5)


def plain_lstm(words, from_word, from_state):
    cell = state = np.zeros(len(from_state))
    for word in words:
        entry, keep, news, show = np.split(np.tanh([*word, 1] @ from_word + state @ from_state), 4)
        cell = (keep + 1) / 2 * cell + (entry + 1) / 2 * news
        yield (state := (show + 1) / 2 * np.tanh(cell))


def test_texts_of_any_lengths_run_in_step_as_they_would_alone():
    edges = np.cumsum([0, 3, 0, 7, 1, 7, 2, 5])
    values, from_word, from_state = noise(edges[-1], 16), noise(2, 17, 32), noise(2, 8, 32)
    texts = np.split(values, edges[1:-1])
    left = [state for text in texts for state in plain_lstm(text, from_word[0], from_state[0])]
    right = [s for text in texts for s in [*plain_lstm(text[::-1], from_word[1], from_state[1])][::-1]]
    found = run_lstm(values, edges, strips_of(from_word), strips_of(from_state), True)
    np.testing.assert_allclose(found, values + np.hstack([left, right]), atol=1e-3)
