"""How each language's tagger is made from its labelled articles."""

from collections.abc import Sequence

from msgspec.structs import replace

from newsburst.frames.tagging.model import Model
from newsburst.learning.tagger.training import Unlabelled, train
from newsburst.sources.article import NewsArticle
from training.tagger.corpus import HUMAN_LABELLED, unlabelled, winners_answers
from training.tagger.sentences import written_articles

SMALL_CORPUS_REPEATS = 3
CALM_HEADLINES = 800


def train_default(articles: Sequence[NewsArticle], lang: str, more: Sequence[NewsArticle] = ()) -> Model:
    written, texts = written_articles(lang), unlabelled(lang)
    repeats = 1
    if lang not in HUMAN_LABELLED:
        # A hundred articles show too little ordinary language, so calm headlines join them.
        repeats = SMALL_CORPUS_REPEATS
        more = [*more, *(NewsArticle("calm", text) for text in texts.calm[:CALM_HEADLINES])]
    grave, calm = ([a.text for a in written if bool(a.spans) == marked] for marked in (True, False))
    texts = Unlabelled([*texts.grave, *grave], [*texts.calm, *calm * 3 * repeats])
    return train([*articles, *written] * repeats + [*more], lang, texts)


def train_sparing(articles: Sequence[NewsArticle], lang: str) -> Model:
    """A tagger between our labels, which mark every mention, and the task's winner, which marks few."""
    answers = {article.id: article.spans for article in winners_answers(lang, "train")}
    with_winners_triggers = [
        replace(
            article,
            spans=[span for span in answers[article.id] if span.type and span.end > span.start]
            + [span for span in article.spans if not span.type],
        )
        for article in articles
    ]
    # Three parts to two, so that a mention which only we mark is just likely enough to be reported.
    more = with_winners_triggers * SMALL_CORPUS_REPEATS
    return train_default(articles, lang, more + more[::2])
