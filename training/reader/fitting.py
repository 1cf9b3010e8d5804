"""The training loop."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from newsburst.frames.reading.inputs import Inputs
from newsburst.frames.reading.network import AMOUNT, KIND, SCOPE
from training.reader.examples import Example
from training.reader.lessons import IGNORED, Lessons, lessons_of
from training.reader.networks import Batch, ReaderNetwork
from training.reader.variants import Variants

BATCH, RATE, DECAY = 64, 4e-3, 0.05
# Counts matter most, and labellers agree least on where a trigger or a cause ends.
ROLE_WEIGHTS = torch.tensor([1.5, 0.75, 1.5, 1.5, 0.75, 2, 2, 2, 2])


def _loss(network: ReaderNetwork, batch: Batch, of_texts: Tensor, of_words: Tensor) -> Tensor:
    texts, words = network(batch)
    words, of_words = words.flatten(0, 1), of_words.flatten(0, 1)
    return (
        _surprise(texts[:, :KIND], of_texts[:, 0], label_smoothing=0.02)
        + _surprise(texts[:, KIND:], of_texts[:, 1], label_smoothing=0.02)
        + 0.6 * _surprise(words[:, :AMOUNT], of_words[:, 0], weight=ROLE_WEIGHTS)
        + 0.5 * _surprise(words[:, AMOUNT:SCOPE], of_words[:, 1])
        + 0.5 * _surprise(words[:, SCOPE:], of_words[:, 2])
    )


def _surprise(logits: Tensor, wanted: Tensor, **options: float | Tensor) -> Tensor:
    return cross_entropy(logits, wanted, ignore_index=IGNORED, reduction="sum", **options)


def fit(
    examples: Sequence[Example], variants: Variants, size: int, n_layers: int, epochs: int
) -> ReaderNetwork:
    torch.manual_seed(0)
    network = ReaderNetwork(size, n_layers)
    spellings = network.embedder.spellings.weight
    others = [weights for weights in network.parameters() if weights is not spellings]
    optimisers = [
        torch.optim.AdamW(others, RATE, weight_decay=DECAY, fused=True),
        torch.optim.SparseAdam([spellings], 3 * RATE),
    ]
    n_steps = epochs * len(examples) / BATCH
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(
            one, lambda step: min(20 * (step + 1) / n_steps, max(1 - step / n_steps, 0.01))
        )
        for one in optimisers
    ]
    chance = np.random.default_rng(0)
    for epoch in range(epochs):
        total = 0.0
        for lesson in _batches(lessons_of([variants.of(example) for example in examples]), chance):
            network.zero_grad()
            error = _loss(network, *lesson) / BATCH
            error.backward()
            nn.utils.clip_grad_norm_(others, 3)
            for optimiser, schedule in zip(optimisers, schedules, strict=True):
                optimiser.step()
                schedule.step()
            total += error.item()
        print(f"epoch {epoch + 1}: loss {total * BATCH / len(examples):.3f}", flush=True)
    return network.eval()


def _batches(lessons: Lessons, chance: np.random.Generator) -> Iterator[tuple[Batch, Tensor, Tensor]]:
    """Of texts of like length, so that little is padding."""
    sizes = np.diff(lessons.inputs.offsets)
    order = np.argsort(sizes * chance.uniform(0.8, 1.2, len(sizes)))
    order = order[sizes[order] > 0]
    for first in chance.permutation(range(0, len(order), BATCH)):
        texts = order[first : first + BATCH]
        batch, words = batch_of(lessons.inputs, texts)
        of_words = torch.from_numpy(lessons.of_words[words]).masked_fill(~batch.is_word[..., None], IGNORED)
        yield batch, torch.from_numpy(lessons.of_texts[texts]), of_words


def batch_of(inputs: Inputs, texts: np.ndarray) -> tuple[Batch, np.ndarray]:
    """With the number of each of its words."""
    sizes = np.diff(inputs.offsets)[texts, None]
    is_word = np.arange(sizes.max()) < sizes
    words = (inputs.offsets[texts, None] + np.arange(sizes.max())) * is_word
    slots = (
        inputs.shapes[words].astype(np.int64),
        inputs.spellings[words].astype(np.int64) * is_word[..., None],
    )
    return Batch(
        *map(torch.from_numpy, (inputs.directions[words].astype(np.float32), *slots, is_word))
    ), words
