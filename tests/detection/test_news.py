"""How much a text reads like news, on texts that no model has learnt from."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from newsburst.detection.patterns import MOST_WORDS, TokenSpans, log_odds, patterns_of
from newsburst.detection.reports.news import news_in
from newsburst.detection.reports.selection import LEAST_NEWS_IN_CHATTER
from newsburst.text.tokens import tokenise
from newsburst.text.vectors.table import word_vectors

WEIGHTS = np.random.default_rng(0).normal(size=256).astype(np.float32)


def news_of(*texts):
    tokens = tokenise(texts)
    words = np.arange(len(tokens.hashes), dtype=np.int32)
    return news_in(tokens, words, word_vectors(tokens, words)[0])


def odds_of(*texts):
    tokens = tokenise(texts)
    return log_odds(tokens, TokenSpans.of_posts(tokens), WEIGHTS)


@pytest.mark.parametrize(
    ("report", "other"),
    [
        ("Army rescued 200 villagers from floods in Assam", "Please donate to help flood victims in Assam"),
        ("The Senate just confirmed the new trade envoy", "The Senate must confirm the new trade envoy"),
        ("Police arrested two men after a raid in Leeds", "Thanks to the police for all their work in Leeds"),
        ("Crolla un ponte a Torino, due operai feriti", "Oroscopo della settimana: le previsioni dei segni"),
        ("पटना में बस पलटी, चार लोगों की मौत", "आप सभी को दिवाली की हार्दिक शुभकामनाएं"),
    ],
)
def test_a_report_reads_like_news_and_its_neighbour_does_not(report, other):
    reported, said = news_of(report, other)
    assert said < LEAST_NEWS_IN_CHATTER <= reported


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.text("abcdé ह1#@.A", max_size=120), min_size=1, max_size=5))
def test_training_sees_the_patterns_that_a_run_weighs_whatever_the_other_texts(texts):
    tokens = tokenise(texts)
    rows = patterns_of(tokens, TokenSpans.of_posts(tokens), len(WEIGHTS))
    matrix = sparse.csr_array((rows.values, rows.columns, rows.offsets), (len(texts), len(WEIGHTS)))
    assert matrix @ WEIGHTS == pytest.approx(odds_of(*texts), abs=1e-4)
    assert odds_of(*texts).tolist() == [odds_of(text)[0] for text in texts]


def test_only_the_first_words_of_a_long_text_have_patterns():
    opening = "lengthy " * (MOST_WORDS - 1)
    cut, longer, other = odds_of(opening + "report", opening + "report follows", opening + "rumour")
    assert cut == longer != other
