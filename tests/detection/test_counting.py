from collections import defaultdict
from datetime import timedelta

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from newsburst.background.counts import SOURCES
from newsburst.detection.default.cluster import average_link
from newsburst.detection.sparse import Rows, cosines, product, transpose
from newsburst.detection.window import count_window
from newsburst.model.posts import conform
from newsburst.text.tokens import hash_phrases
from tests.detection.made import START


def window_of(texts):
    posts = pl.DataFrame({"id": map(str, range(len(texts))), "time": [START] * len(texts), "text": texts})
    return count_window(START, START + timedelta(days=1), conform(posts))


@given(
    st.lists(
        st.lists(st.sampled_from(["red", "fox", "dam", "owl", "gap", "ivy", "elm"]), max_size=7), min_size=1
    )
)
def test_phrases_are_counted_once_for_each_source(posts):
    window = window_of([" ".join(words) for words in posts])
    sources = defaultdict(set)
    for post, words in enumerate(posts):
        for phrase in (words[i : i + n] for n in (1, 2, 3) for i in range(len(words) - n + 1)):
            sources[" ".join(phrase)] |= {post} if window.originals[post] == post else set()
    expected = {
        phrase: len(found) for phrase, found in sources.items() if " " not in phrase or len(found) >= 2
    }
    counted = dict(zip(window.phrases.keys.tolist(), window.phrases.counts[:, SOURCES].tolist(), strict=True))
    assert counted == dict(zip(hash_phrases(list(expected)).tolist(), expected.values(), strict=True))


WIRE = "Orlen bridge collapses into Varta river after lorry hits central pier, police confirm"


@pytest.mark.parametrize(
    ("text", "is_copy"),
    [
        (f"RT @desk: {WIRE}", True),
        (f"{WIRE.upper()} https://example.org/a via @desk", True),
        (f"Awful news. {WIRE} #orlen", True),
        (WIRE[:62] + "…", True),
        ("Police confirm that a lorry struck the Orlen bridge shortly before it fell", False),
        ("Orlen bridge collapses", False),
    ],
)
def test_copies(text, is_copy):
    assert window_of([WIRE, text]).originals.tolist() == [0, 0 if is_copy else 1]


def test_a_text_keeps_its_fingerprint_in_another_window():
    first, copy, other = window_of([WIRE, f"Awful news. {WIRE}", "Dockers strike in Melkor"]).fingerprints
    assert first == copy == window_of(["Ferry runs aground", WIRE]).fingerprints[1] != other


def sparse(dense):
    offsets = np.concatenate([[0], np.cumsum((dense != 0).sum(axis=1))])
    return Rows(offsets, np.nonzero(dense)[1].astype(np.int32), dense[dense != 0], dense.shape[1])


def dense(rows):
    result = np.zeros((len(rows.sizes), rows.width))
    result[np.repeat(np.arange(len(result)), rows.sizes), rows.columns] = rows.values
    return result


@given(
    arrays(
        np.float32, st.tuples(st.integers(1, 6), st.integers(1, 6)), elements=st.sampled_from([0, 0, 1, 2.5])
    )
)
def test_sparse_operations_agree_with_dense_ones(matrix):
    rows, gram = sparse(matrix), matrix @ matrix.T
    assert np.allclose(dense(product(rows, transpose(rows))), gram)
    lengths = np.sqrt(np.maximum(gram.diagonal(), 1e-9))
    assert np.allclose(cosines(rows), gram / np.outer(lengths, lengths) * (1 - np.eye(len(gram))), atol=1e-5)


@given(st.integers(2, 25), st.integers(0, 1000))
def test_average_link_agrees_with_scipy(size, seed):
    distances = np.random.default_rng(seed).random(size * (size - 1) // 2)
    ours = average_link((1 - squareform(distances)).astype(np.float32), np.ones(size), 0.6)
    theirs = fcluster(linkage(distances, "average"), 0.4, "distance")
    assert np.array_equal(ours[:, None] == ours, theirs[:, None] == theirs)
