from collections import Counter

import numpy as np
import pytest

from newsburst.frames.tagging import chain
from newsburst.frames.tagging.weights import STEP


def labellings(start, count, opens):
    if start == count:
        yield ()
        return
    yield from labellings(start + 1, count, opens)
    for last in range(start, count):
        if last > start and opens[last]:
            break
        for kind in range(chain.K):
            for rest in labellings(last + 1, count, opens):
                yield ((start, last, kind), *rest)


def span_score(scores, first, last, kind):
    inside = scores[first : last + 1, chain.INSIDE + kind].sum()
    edges = scores[first, chain.BEGIN + kind] + scores[last, chain.END + kind]
    return STEP * (inside + edges + (first == last) * scores[first, chain.ALONE + kind])


@pytest.mark.parametrize("seed", range(6))
def test_probabilities_equal_those_of_listing_every_labelling(seed):
    random = np.random.default_rng(seed)
    scores = random.normal(0, 50, (4, chain.COLUMNS)).astype(np.int16)
    scores[:, chain.ALONE :] -= 150
    opens = np.array([True, False, seed % 2 == 1, False])
    mass, total = Counter(), 0
    for spans in labellings(0, 4, opens):
        weight = np.exp(sum(span_score(scores, *span) for span in spans))
        total += weight
        mass.update(dict.fromkeys(spans, weight))
    expected = {
        span: weight / total
        for span, weight in mass.items()
        if weight / total > chain.UNLIKELY and span[2] < chain.REPORTED
    }
    found, probabilities = chain._likely_spans(scores, np.array([0, 4]), opens)
    assert expected
    assert dict(zip(map(tuple, found[:, 1:].tolist()), probabilities, strict=True)) == pytest.approx(expected)
