"""The network, in two sizes: the reader, and a skimmer that spares it most posts at a sixth of the cost.

models/CARD.md says how they were trained. Sums run in a fixed order, word by word, so that an answer does
not depend on the threads or on the other texts. A matrix has a row for each input, and last its biases.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from newsburst.frames.reading.embedding import Embedding, Words, embedded
from newsburst.frames.reading.inputs import Inputs
from newsburst.frames.reading.layers import dense, peaks, rectify, run_lstm, softmax
from newsburst.frames.reading.scheme import AMOUNTS, KINDS, ROLES, SCOPES, Statuses
from newsburst.frames.reading.tiles import Strips, strips_of
from newsburst.kernels import Floats, Ints, kernel

FOLDER = Path(__file__).with_name("models")
# Where each group of answers starts, and how many there are.
KIND, TEXT_ANSWERS = len(Statuses._fields), len(Statuses._fields) + len(KINDS)
AMOUNT, SCOPE, WORD_ANSWERS = len(ROLES), len(ROLES) + len(AMOUNTS), len(ROLES) + len(AMOUNTS) + len(SCOPES)
TEXT_GROUPS, WORD_GROUPS = np.array([0, KIND, TEXT_ANSWERS]), np.array([0, AMOUNT, SCOPE, WORD_ANSWERS])
FIRST_TOLL = ROLES.index("dead")
# The weights outgrow the processor's cache, so each layer serves several texts before the next is fetched.
TEXTS_AT_ONCE = 16
_WORDLESS = np.isin(np.arange(TEXT_ANSWERS), [0, TEXT_ANSWERS - 1])


class Reader(NamedTuple):
    embedding: Embedding
    from_word: Strips
    """By layer and direction, to the four gates."""
    from_state: Strips
    gist: Strips
    text_answers: Strips
    word_hidden: Strips
    context: Strips
    """From the gist, to be added to `word_hidden`."""
    word_answers: Strips


@cache
def shipped_reader(name: str) -> Reader:
    with np.load(FOLDER / f"{name}.npz") as file:
        embedding = file["shapes"].astype(np.float32), file["spellings"], strips_of(file["matrix"])
        recurrent, heads = file["recurrent"], [file[head] for head in Reader._fields[3:]]
    # Its rows are those for a word's values, those for the state before it, and the biases.
    state = np.s_[-1 - recurrent.shape[3] // 4 : -1]
    layers = np.delete(recurrent, state, axis=2), recurrent[:, :, state], *heads
    return Reader(embedding, *map(strips_of, layers))


def answers_to(inputs: Inputs, reader: Reader) -> tuple[Floats, Floats]:
    """Probabilities: TEXT_ANSWERS for each text, and WORD_ANSWERS for each word."""
    of_texts = np.empty((len(inputs.offsets) - 1, TEXT_ANSWERS), np.float32)
    of_words = np.empty((len(inputs.shapes), WORD_ANSWERS), np.float32)
    # Numba is slow to recognise a named tuple, which a call for one text would feel.
    words = inputs.directions, inputs.shapes, inputs.spellings
    _answer(of_texts, of_words, inputs.offsets, words, *reader)
    of_texts[inputs.offsets[1:] == inputs.offsets[:-1]] = _WORDLESS
    return of_texts, of_words


@kernel
def _answer(
    of_texts: Floats, of_words: Floats, offsets: Ints, inputs: Words, embedding: Embedding,
    from_word: Strips, from_state: Strips, gist: Strips, text_answers: Strips, word_hidden: Strips,
    context: Strips, word_answers: Strips,
) -> None:  # fmt: skip
    for text in range(0, len(of_texts), TEXTS_AT_ONCE):
        edges = np.empty(min(TEXTS_AT_ONCE, len(of_texts) - text) + 1, np.int64)
        for at in range(len(edges)):
            edges[at] = offsets[text + at] - offsets[text]
        words = states = embedded(inputs, offsets[text], edges[-1], embedding)
        for layer in range(len(from_word)):
            states = run_lstm(states, edges, from_word[layer], from_state[layer], layer > 0)
        gists = rectify(dense(peaks(states, words, edges), gist))
        hidden, shared = dense(states, word_hidden), dense(gists, context)
        for own in range(len(gists)):
            for word in range(edges[own], edges[own + 1]):
                for unit in range(hidden.shape[1]):
                    hidden[word, unit] += shared[own, unit]
        softmax(dense(gists, text_answers), TEXT_GROUPS, of_texts[text:])
        softmax(dense(rectify(hidden), word_answers), WORD_GROUPS, of_words[offsets[text] :])
