"""Words a second of whole frames, against one python-crfsuite chain with its feature extraction."""

import gc
import time
from functools import lru_cache

from benchmarks.plain_crf import CLASSES, features, train_chain
from newsburst.frames.tagger import MODELS
from newsburst.pipeline.extraction import choose, extract, extract_articles
from newsburst.sources.article import NewsArticle
from training.tagger.corpus import HUMAN_LABELLED, labelled


def forget_words():
    """Empty the caches of words and names, which repeated articles would fill. Loaded models stay."""
    kind = type(lru_cache(len))
    for found in gc.get_objects():
        if type(found) is kind and found.cache_info().maxsize and "newsburst.frames" in found.__module__:
            found.cache_clear()


def seconds(work, *arguments, afresh=True):
    """The least of three runs, by the clock and in CPU time."""
    runs = []
    for _ in range(3):
        if afresh:
            forget_words()
        clock, cpu = time.perf_counter(), time.process_time()
        work(*arguments)
        runs.append((time.perf_counter() - clock, time.process_time() - cpu))
    return min(clock for clock, _ in runs), min(cpu for _, cpu in runs)


def one_chain(chain, articles):
    return [chain.tag(features(article.text)) for article in articles]


def whole_frames(articles):
    return list(extract_articles(articles, choose("default", None)))


WAYS = {
    "whole frames": whole_frames,
    "all words known": whole_frames,
    "EDNIL spans": lambda articles: list(extract_articles(articles, choose("default", None), frames=False)),
    "one at a time": lambda articles: [extract(article.text) for article in articles],
}


def main():
    print(f"{'':18}{'words/s':>10}{'x CRF':>8}{'x CRF, CPU':>12}")
    for lang in HUMAN_LABELLED:
        articles = [NewsArticle(article.id, article.text) for article in labelled(lang)[:640]]
        words = sum(len(article.text.split()) for article in articles)
        # Tagging takes as long after a short training as after a long one.
        clock, cpu = seconds(one_chain, train_chain(labelled(lang)[:200], CLASSES, iterations=20), articles)
        print(f"{lang} {'one CRF chain':15}{words / clock:10,.0f}")
        for name, way in WAYS.items():
            our_clock, our_cpu = seconds(way, articles, afresh=name != "all words known")
            print(f"{lang} {name:15}{words / our_clock:10,.0f}{clock / our_clock:8.1f}{cpu / our_cpu:12.1f}")
    print(f"Shipped models: {sum(path.stat().st_size for path in MODELS.glob('*.npz')) / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
