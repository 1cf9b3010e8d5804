"""How each language's tagger is made from its labelled articles."""

from collections.abc import Sequence

from newsburst.evaluation.tagger.training import train
from newsburst.frames.tagging.model import Model
from newsburst.sources.article import Article
from training.tagger.corpus import HUMAN_LABELLED, calm_texts, labelled
from training.tagger.sentences import written_articles


def train_default(articles: Sequence[Article], lang: str) -> Model:
    # A small corpus needs more passes.
    repeats = 1 if lang in HUMAN_LABELLED else 2
    related = labelled("hi") if lang == "mr" else []
    return train([*articles, *written_articles(lang)] * repeats, lang, related, calm_texts(lang))
