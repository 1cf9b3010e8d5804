"""What the chain sees of each word: traits of the word and its neighbours, alone and together."""

import zlib

import numpy as np

from newsburst.frames.tagging.words import GRAMS, Trait, Words, mix
from newsburst.kernels import Ints, inline, kernel

# `STEM-1` is the stem of the word before. Templates that share a name before the colon share weights.
TEMPLATES = ["WORD", "FIRST2", "FIRST3", "FIRST4", "STEM", "FIRST7", "LAST1", "LAST2", "LAST3", "LAST4", "SHAPE,CLOSER", "OPENER,SHAPE", "WORD-1", "WORD+1", "WORD-2", "WORD+2", "FIRST4-1", "FIRST4+1", "LAST2-1", "LAST2+1", "FIRST4+2", "WORD-1,WORD", "WORD,WORD+1", "STEM+1,STEM+2", "STEM-2,STEM-1", "LAST2,STEM+1", "SHAPE,WORD+1", "WORD-1,SHAPE", "SHAPE-1,SHAPE,SHAPE+1", "CLOSER-1,SHAPE", "CLOSER,SHAPE+1", "CLOSER,WORD+1", "before:STEM-3", "before:STEM-4", "before:STEM-5", "after:STEM+3", "after:STEM+4", "after:STEM+5", "POSITION", "SENTENCE,SHAPE", "SEEN,USES,SHAPE", "SEEN,STEM", "SENTENCE,STEM"]


def compile_templates(templates: list[str]) -> Ints:
    """Each template as a seed and three pairs of trait and distance."""
    table = np.zeros((len(templates), 7), np.int64)
    for row, template in zip(table, templates, strict=True):
        row[0] = zlib.crc32(template.partition(":")[0].encode())
        for at, part in enumerate(template.rpartition(":")[2].split(",")):
            name, distance = (part[:-2], part[-2:]) if part[-2] in "+-" else (part, "0")
            row[1 + 2 * at : 3 + 2 * at] = Trait[name], int(distance)
    return table


_TABLE = compile_templates(TEMPLATES)


def word_features(words: Words) -> Ints:
    return _keys(words.traits, words.offsets, _TABLE)


@inline
def feature_key(traits: Ints, word: int, first: int, end: int, templates: Ints, template: int) -> int:
    key: int = templates[template, 0]
    for part in range(1, 7, 2):
        if templates[template, part]:
            other = word + templates[template, part + 1]
            key = mix(key, traits[other, templates[template, part]] if first <= other < end else 0)
    return key


@kernel
def _keys(traits: Ints, offsets: Ints, templates: Ints) -> Ints:
    keys = np.empty((len(traits), len(templates) + GRAMS), np.uint32)
    for text in range(len(offsets) - 1):
        first, end = offsets[text], offsets[text + 1]
        for word in range(first, end):
            for template in range(len(templates)):
                keys[word, template] = feature_key(traits, word, first, end, templates, template)
            for gram in range(GRAMS):
                keys[word, len(templates) + gram] = traits[word, Trait.GRAM.value + gram]
    return keys
