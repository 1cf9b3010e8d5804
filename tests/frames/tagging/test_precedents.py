import numpy as np

from newsburst.frames.tagger import load_tagger
from newsburst.frames.tagging.decode import mark_topics
from newsburst.frames.tagging.precedents import OWN, WITHIN_STEM, precedent_clues
from newsburst.frames.tagging.words import Spans, Trait, split_words
from newsburst.learning.tagger.kin import fit_kinship
from newsburst.learning.tagger.precedents import fit_precedents


def kin_of(kinship, text):
    words = split_words([text])
    kinship.mark(words, np.arange(len(words.starts)))
    return words.traits[:, Trait.KIN].tolist()


def test_a_precedent_holds_within_its_topic():
    texts = np.arange(20)
    words = split_words(["heavy rain fell"] * len(texts))
    mark_topics(words, texts, texts % 2, np.ones(len(texts)))
    rain = Spans(texts, 3 * texts + 1, 3 * texts + 1, np.zeros_like(texts))
    clues = precedent_clues(words, rain, fit_precedents(words, rain.select(texts % 2 == 0)))
    opening = clues[:, 6 * (len(OWN) + WITHIN_STEM.index("TOPIC,STEM"))]
    assert (opening[::2] > 0).all() and (opening[1::2] < 0).all()


def test_an_unseen_word_joins_the_kin_of_its_translation():
    kinship = fit_kinship(["earthquake monday hospital police river"])
    assert kin_of(kinship, "भूकंप lunes …") == [*kin_of(kinship, "earthquake monday"), 0]


def test_a_known_word_has_the_kin_that_its_vector_gives():
    kinship, text = load_tagger("en").model.kinship, "flood killed Tuesday village"
    forgetful = kinship._replace(known=fit_kinship(["other"]).known)
    assert kin_of(kinship, text) == kin_of(forgetful, text)
