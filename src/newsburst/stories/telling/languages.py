"""The languages of a story."""

from collections import Counter, defaultdict

import numpy as np

from newsburst.detection.window import Window
from newsburst.text.language import identify, identify_each
from newsburst.text.tokens import HASHTAG, MENTION, NUMBER

# A mistaken post is mostly names and words that the story's other posts use too.
LEAST_OWN_WORDS, WORDS_READ = 6, 100


def post_languages(sample: Window) -> np.ndarray:
    """As stated, or else identified. None for a language that too little speaks for."""
    stated, tokens = sample.posts["lang"].to_list(), sample.tokens
    langs = np.array(stated, object)
    if unstated := [post for post, lang in enumerate(stated) if lang is None]:
        langs[unstated] = identify_each(list(map(tokens.post, unstated)))
    commonest = [lang for lang, _ in Counter(filter(None, langs)).most_common()]
    if doubtful := set(commonest[1:]) - set(stated):
        holders, words = np.arange(len(langs)).repeat(np.diff(tokens.offsets)), sample.phrases.at[0]
        is_own = tokens.flags & (HASHTAG | MENTION | NUMBER) == 0
        is_own &= ~np.isin(words, words[(langs == commonest[0])[holders]])
        for lang in doubtful:
            own = np.flatnonzero(is_own & (langs == lang)[holders])
            spelt = (tokens.post(holders[at], tokens.starts[at], tokens.ends[at]) for at in own[:WORDS_READ])
            if len(np.unique(words[own])) < LEAST_OWN_WORDS or identify(" ".join(spelt).lower()) != lang:
                langs[langs == lang] = None
    return langs


def ranked_languages(stated: dict[str | None, int], identified: np.ndarray) -> list[str]:
    """`identified` is a sample of the posts that came without a language, and stands for all of them."""
    posts = defaultdict[str, float](float, {lang: n for lang, n in stated.items() if lang})
    for lang, n in Counter(filter(None, identified)).items():
        posts[lang] += n * stated.get(None, 0) / len(identified)
    return sorted(posts, key=lambda lang: (-posts[lang], lang))
