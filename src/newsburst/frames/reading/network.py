"""The network, in two sizes: the reader, and a skimmer that spares it most posts at an eighth of the cost.

models/CARD.md says how they were trained. Sums run in a fixed order, text by text, so that an answer does
not depend on the threads or on the other texts. A matrix has a row for each input, and last its biases.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from newsburst.frames.reading.embedding import Embedding, embedded
from newsburst.frames.reading.inputs import Inputs
from newsburst.frames.reading.layers import dense, peaks, rectify, run_lstm, softmax
from newsburst.frames.reading.scheme import AMOUNTS, KINDS, ROLES, SCOPES, Statuses
from newsburst.kernels import Floats, kernel

FOLDER = Path(__file__).with_name("models")
# Where each group of answers starts, and how many there are.
KIND, TEXT_ANSWERS = len(Statuses._fields), len(Statuses._fields) + len(KINDS)
AMOUNT, SCOPE, WORD_ANSWERS = len(ROLES), len(ROLES) + len(AMOUNTS), len(ROLES) + len(AMOUNTS) + len(SCOPES)
FIRST_TOLL = ROLES.index("dead")


class Reader(NamedTuple):
    embedding: Embedding
    recurrent: Floats
    """By layer and direction: from a word's values and the state before it, to the four gates."""
    gist: Floats
    text_answers: Floats
    word_hidden: Floats
    context: Floats
    """From the gist, to be added to `word_hidden`."""
    word_answers: Floats


@cache
def shipped_reader(name: str) -> Reader:
    with np.load(FOLDER / f"{name}.npz") as file:
        arrays = {key: one if one.dtype == np.int8 else one.astype(np.float32) for key, one in file.items()}
    return Reader(Embedding(*map(arrays.pop, Embedding._fields)), **arrays)


@kernel
def answers_to(inputs: Inputs, reader: Reader) -> tuple[Floats, Floats]:
    """Probabilities: TEXT_ANSWERS for each text, and WORD_ANSWERS for each word."""
    of_texts = np.zeros((len(inputs.offsets) - 1, TEXT_ANSWERS), np.float32)
    of_words = np.empty((len(inputs.shapes), WORD_ANSWERS), np.float32)
    for text in range(len(of_texts)):
        first, stop = inputs.offsets[text], inputs.offsets[text + 1]
        if first == stop:
            of_texts[text, 0] = of_texts[text, -1] = 1
            continue
        words = states = embedded(inputs, text, reader.embedding)
        for layer in range(len(reader.recurrent)):
            found = run_lstm(states, reader.recurrent[layer])
            states = states + found if layer else found
        gist = rectify(dense(np.hstack((peaks(states), peaks(words))), reader.gist))
        hidden, context = dense(states, reader.word_hidden), dense(gist, reader.context)
        for word in range(len(hidden)):
            for unit in range(hidden.shape[1]):
                hidden[word, unit] += context[0, unit]
        of_texts[text] = softmax(dense(gist, reader.text_answers), np.array([0, KIND, TEXT_ANSWERS]))[0]
        groups = np.array([0, AMOUNT, SCOPE, WORD_ANSWERS])
        of_words[first:stop] = softmax(dense(rectify(hidden), reader.word_answers), groups)
    return of_texts, of_words
