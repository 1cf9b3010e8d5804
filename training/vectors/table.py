"""From the teacher's vectors to the shipped ones: fewer dimensions, a weight for each piece, four bits."""

import numpy as np
import polars as pl
import wordfreq
from scipy import linalg, sparse
from sklearn.preprocessing import normalize

from newsburst.text.tokens import tokenise
from newsburst.text.vectors.pieces import Vocabulary
from newsburst.text.vectors.table import DIMENSIONS, FOLDER, HALF
from training.data import data_file

LANGUAGES = (
    "ar",
    "bn",
    "de",
    "en",
    "es",
    "fr",
    "he",
    "hi",
    "id",
    "it",
    "ja",
    "ko",
    "nl",
    "pl",
    "pt",
    "ru",
    "ta",
    "tr",
    "uk",
)
# A piece of this frequency counts half (Arora, Liang and Ma, 2017).
COMMON = 1e-3
# For other languages: past its single characters, the teacher lists pieces of frequency ZIPF / rank or so.
CHARACTERS, ZIPF = 14_950, 2
# What sentences that follow one another do not share is detail, and counts as noise beside translation's.
NEIGHBOURS, RIDGE, WHITENING = 0.3, 0.2, 0.15
# The best step for sixteen levels of a normal distribution, in standard deviations.
STEP = 0.335


def write_table(keys: np.ndarray, ranks: np.ndarray, taught: np.ndarray) -> None:
    vocabulary = Vocabulary.of(keys)

    def bags(column: pl.Series) -> sparse.csr_array:
        tokens = tokenise(column)
        pieces = vocabulary.split(tokens, np.arange(len(tokens.hashes)))
        token, place = np.nonzero(pieces >= 0)
        rows = np.repeat(np.arange(len(column)), np.diff(tokens.offsets))[token]
        entries = np.ones(len(rows), np.float32), (rows, pieces[token, place])
        return sparse.csr_array(entries, (len(column), len(keys)))

    def usage(lang: str) -> np.ndarray:
        frequencies = wordfreq.get_frequency_dict(lang)
        return np.float32(list(frequencies.values())) @ bags(pl.Series(list(frequencies)))

    usages = np.array([usage(lang) for lang in (*LANGUAGES, "zh")])
    guessed = (ranks > CHARACTERS) * ZIPF / np.maximum(ranks - CHARACTERS + 1000, 1)

    vectors = taught.astype(np.float32)
    vectors -= vectors.mean(axis=0, dtype=np.float64)
    vectors *= (COMMON / (COMMON + np.maximum(usages.max(axis=0), guessed)))[:, None]
    # What all texts of a language share is no meaning, and would make any two Korean ones alike.
    neutral = np.float32(linalg.null_space(usages @ vectors))
    pairs, news = (
        pl.read_parquet(data_file(f"text/{name}.parquet")) for name in ("wmt-news", "current-events")
    )
    samples = (
        normalize(bags(column) @ vectors @ neutral)
        for column in (pairs["text"], pairs["english"], news["text"])
    )
    vectors = vectors @ (neutral @ _projection(*samples))

    # A rotation spreads the variance evenly, so that one step suits every dimension.
    vectors = vectors @ (linalg.hadamard(DIMENSIONS) / vectors.std()).astype(np.float32)
    scales = np.maximum(np.sqrt((vectors**2).mean(axis=1)) * STEP, 1e-4)
    codes = np.clip(np.floor(vectors / scales[:, None] + 8), 0, 15).astype(np.uint8)
    np.save(FOLDER / "keys.npy", keys)
    np.save(FOLDER / "codes.npy", codes[:, :HALF] | codes[:, HALF:] << 4)
    np.save(FOLDER / "scales.npy", scales.astype(np.float16))


def _projection(foreign: np.ndarray, english: np.ndarray, news: np.ndarray) -> np.ndarray:
    """Linear discriminants: the directions in which texts differ much, and their translations little."""
    meant = (foreign + english) / 2
    noise = _scatter(foreign - english) + NEIGHBOURS * _scatter(np.diff(english, axis=0))
    noise += RIDGE * noise.diagonal().mean() * np.eye(len(noise))
    gains, directions = linalg.eigh(np.cov(meant.T) + np.cov(news.T), noise)
    best = (directions * gains**-WHITENING)[:, -DIMENSIONS:]
    mean = meant.mean(axis=0)
    return (best - np.outer(mean, mean @ best) / (mean @ mean)).astype(np.float32)


def _scatter(differences: np.ndarray) -> np.ndarray:
    return differences.T @ differences / len(differences)
