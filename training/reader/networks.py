"""The reader in PyTorch, and its weights as newsburst.frames.reading.network takes them."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import relu

from newsburst.frames.reading.inputs import SHAPE_SLOTS, SPELLING_SLOTS
from newsburst.frames.reading.network import TEXT_ANSWERS, WORD_ANSWERS
from newsburst.text.vectors.table import DIMENSIONS

# Makes a direction's values vary by about 1.
DIRECTION_STEP = 1 / 22
# Shares left out in training. Without its spelling, a word must be read by its meaning, as a new one is.
UNITS, VALUES, VECTORS, SPELLINGS = 0.25, 0.15, 0.05, 0.2


class Batch(NamedTuple):
    """By text and word."""

    directions: Tensor
    shapes: Tensor
    spellings: Tensor
    is_word: Tensor


class Embedder(nn.Module):
    def __init__(self, width: int, spelt: int) -> None:
        super().__init__()
        self.shapes = nn.EmbeddingBag(SHAPE_SLOTS, width, mode="sum")
        self.spellings = nn.EmbeddingBag(SPELLING_SLOTS, spelt, mode="sum", padding_idx=0, sparse=True)
        self.matrix = nn.Linear(DIMENSIONS + spelt, width)
        nn.init.normal_(self.shapes.weight, std=0.05)
        nn.init.zeros_(self.spellings.weight)

    def forward(self, batch: Batch) -> Tensor:
        vectors, slots, size = batch.directions * DIRECTION_STEP, batch.spellings, batch.is_word.shape
        if self.training:
            luck = torch.rand(*size, 1)
            is_spelt = (torch.rand(*size, 1) > SPELLINGS) & (torch.rand(size[0], 1, 1) > SPELLINGS)
            slots = slots * (is_spelt & (luck > VECTORS / 2))
            vectors = _dropped(vectors, VALUES, True) * (luck > VECTORS)
        spelling = self.spellings(slots.flatten(0, 1)).view(*size, -1)
        spelling = spelling / (slots > 0).sum(-1, keepdim=True).clamp(min=1).sqrt()
        shape = self.shapes(batch.shapes.flatten(0, 1)).view(*size, -1)
        return relu(self.matrix(torch.cat([vectors, spelling], -1)) + shape)

    def arrays(self) -> dict[str, np.ndarray]:
        spellings, matrix = _array(self.spellings.weight), _matrix(self.matrix)
        step = np.abs(spellings).max() / 127
        # The small steps go into the matrix, which 16 bits would round to nothing.
        matrix[:DIMENSIONS] *= DIRECTION_STEP
        matrix[DIMENSIONS:-1] *= step
        codes = np.rint(spellings / step).astype(np.int8)
        return {"shapes": _array(self.shapes.weight).astype(np.float16), "spellings": codes, "matrix": matrix}


class ReaderNetwork(nn.Module):
    def __init__(self, size: int, n_layers: int) -> None:
        super().__init__()
        width, self.dropped = 2 * size, UNITS * size / 64  # A small network has no units to spare.
        self.embedder = Embedder(width, size // 8 * 4)
        self.recurrent = nn.ModuleList(nn.LSTM(width, size, batch_first=True) for _ in range(2 * n_layers))
        self.gist, self.text_answers = nn.Linear(2 * width, 128), nn.Linear(128, TEXT_ANSWERS)
        self.word_hidden, self.context = nn.Linear(width, size), nn.Linear(128, size)
        self.word_answers = nn.Linear(size, WORD_ANSWERS)

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        words = states = _dropped(self.embedder(batch), self.dropped, self.training)
        for layer, (ahead, back) in enumerate(zip(self.recurrent[::2], self.recurrent[1::2], strict=True)):
            behind = _reversed(back(_reversed(states, batch.is_word))[0], batch.is_word)
            found = _dropped(torch.cat([ahead(states)[0], behind], -1), self.dropped, self.training)
            states = states + found if layer else found
        gist = relu(self.gist(_peaks(torch.cat([states, words], -1), batch.is_word)))
        hidden = relu(self.word_hidden(states) + self.context(gist)[:, None])
        return self.text_answers(gist), self.word_answers(hidden)

    def arrays(self) -> dict[str, np.ndarray]:
        gates = np.stack([_gates(lstm) for lstm in self.recurrent])
        dense = ("gist", "text_answers", "word_hidden", "context", "word_answers")
        arrays = {"recurrent": gates.reshape(-1, 2, *gates.shape[1:])} | {
            n: _matrix(getattr(self, n)) for n in dense
        }
        return self.embedder.arrays() | {name: array.astype(np.float16) for name, array in arrays.items()}


def _dropped(values: Tensor, share: float, is_training: bool) -> Tensor:
    """The same units for all words of a text."""
    if not is_training:
        return values
    return values * ((torch.rand(len(values), 1, values.shape[-1]) > share) / (1 - share))


def _reversed(values: Tensor, is_word: Tensor) -> Tensor:
    """Each text's words, with its padding still last."""
    n_texts, longest = is_word.shape
    places = torch.arange(longest)[None]
    order = torch.where(is_word, is_word.sum(1, keepdim=True) - 1 - places, places)
    rows = order + longest * torch.arange(n_texts)[:, None]
    return values.flatten(0, 1).index_select(0, rows.flatten()).view(n_texts, longest, -1)


def _peaks(values: Tensor, is_word: Tensor) -> Tensor:
    return values.masked_fill(~is_word[..., None], -1e4).max(1).values


def _array(weights: Tensor) -> np.ndarray:
    return weights.detach().numpy().copy()


def _matrix(layer: nn.Linear) -> np.ndarray:
    return np.ascontiguousarray(np.vstack([_array(layer.weight).T, _array(layer.bias)]))


def _gates(lstm: nn.LSTM) -> np.ndarray:
    rows = _array(lstm.weight_ih_l0).T, _array(lstm.weight_hh_l0).T, _array(lstm.bias_ih_l0 + lstm.bias_hh_l0)
    return np.ascontiguousarray(np.vstack(rows) * np.repeat([0.5, 0.5, 1, 0.5], lstm.hidden_size))
