"""The paper's candidate events, with the twelve features of its Table 2."""

import numpy as np

from newsburst.detection.context import Candidates, WindowContext
from newsburst.detection.paper.burst import event_segments
from newsburst.detection.paper.cluster import components, mutual_neighbours, similarities, tf_idf
from newsburst.detection.sparse import Rows, bit_counts, distinct, grouped, product, rows_of, transpose
from newsburst.detection.spelling import languages_of, spellings
from newsburst.detection.window import Window
from newsburst.kernels import Floats
from newsburst.text.stems import stems

# In the order of the bits of a post's traits.
TRAIT_FEATURES = ("url", "tag", "men", "rt", "rep")


def find_candidates(context: WindowContext, wikipedia_factor: bool) -> Candidates | None:
    assert context.segments is not None
    window = context.window
    bursts = event_segments(context, wikipedia_factor)
    holders = window.holders(bursts.segments, context.segments[None])
    vectors, idf = tf_idf(window)
    similarity = similarities(window, holders, vectors)
    edges = mutual_neighbours(similarity)
    clusters = components(edges)
    if not edges.any():
        return None

    members = grouped(clusters, int(clusters.max()) + 1)
    segments = Rows(members.offsets, bursts.segments[members.columns].astype(np.int32), members.values, 0)
    posts = transpose(product(holders, transpose(members)))
    n_segments, n_posts = members.sizes, posts.sizes

    def total(by_segment: Floats) -> Floats:
        return np.add.reduceat(by_segment[members.columns], members.offsets[:-1])

    n_edges = total(edges.sum(axis=1)) / 2
    traits = bit_counts(posts, window.traits(), len(TRAIT_FEATURES)) / n_posts[:, None]
    features = {
        "seg": n_segments / n_segments.max(),
        "edge": n_edges / n_edges.max(),
        "wiki": total(context.q(bursts.segments)) / n_segments,
        "sim": total((similarity * edges).sum(axis=1)) / 2 / n_edges,
        "df": n_posts / len(window.posts),
        "udf": distinct(posts, window.authors) / (window.authors.max() + 1),
        **dict(zip(TRAIT_FEATURES, traits.T, strict=True)),
        "dup": _duplicated_words(window, segments, posts),
        "density": total((similarity * edges).sum(axis=1)) / 2 / n_segments,
    }
    heaviest = members.columns[members.offsets[:-1]]
    return Candidates(segments, posts, bursts.frequencies[heaviest], bursts.expected[heaviest], features, idf)


def _duplicated_words(window: Window, segments: Rows, posts: Rows) -> Floats:
    """The share of a candidate's one-word segments that repeat the stem of another."""
    shares = np.zeros(len(segments.sizes))
    for candidate, lang in enumerate(languages_of(window, posts)):
        words = segments.row(candidate)
        words = words[window.phrases.lengths[words] == 1]
        if len(words) > 1:
            [spelt] = spellings(window, rows_of([words], 0), rows_of([posts.row(candidate)], 0))
            shares[candidate] = 1 - len(set(stems(spelt, lang))) / len(words)
    return shares
