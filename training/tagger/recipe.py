"""How each language's tagger is made from its labelled articles."""

from collections.abc import Sequence

from newsburst.frames.tagging.model import Model
from newsburst.learning.tagger.training import Unlabelled, train
from newsburst.sources.article import NewsArticle
from training.tagger.corpus import HUMAN_LABELLED, unlabelled
from training.tagger.sentences import written_articles

SMALL_CORPUS_REPEATS = 3
CALM_HEADLINES = 800


def train_default(articles: Sequence[NewsArticle], lang: str) -> Model:
    written, texts = written_articles(lang), unlabelled(lang)
    repeats, more = 1, []
    if lang not in HUMAN_LABELLED:
        # A hundred articles show too little ordinary language, so calm headlines join them.
        repeats = SMALL_CORPUS_REPEATS
        more = [NewsArticle("calm", text) for text in texts.calm[:CALM_HEADLINES]]
    grave, calm = ([a.text for a in written if bool(a.spans) == marked] for marked in (True, False))
    texts = Unlabelled([*texts.grave, *grave], [*texts.calm, *calm * 3 * repeats])
    return train([*articles, *written] * repeats + more, lang, texts)
