"""What the chain sees of each word: traits of the word and its neighbours, alone and together."""

import zlib

import numpy as np

from newsburst.frames.tagging.words import GRAMS, TaggerWords, Trait, mix
from newsburst.kernels import Ints, inline, kernel

# `STEM-1` is the stem of the word before. Templates that share a name before the colon share weights.
TEMPLATES = """
    WORD FIRST3 FIRST4 STEM FIRST7 LAST2 LAST3 LAST4 SHAPE,CLOSER OPENER,SHAPE
    WORD-1 WORD+1 WORD-2 WORD+2 FIRST4-1 FIRST4+1 LAST2-1 LAST2+1
    WORD-1,WORD WORD,WORD+1 STEM+1,STEM+2 STEM-2,STEM-1 LAST2,STEM+1 SHAPE,WORD+1 WORD-1,SHAPE
    SHAPE-1,SHAPE,SHAPE+1 CLOSER-1,SHAPE CLOSER,SHAPE+1 CLOSER,WORD+1
    before:STEM-3 before:STEM-4 after:STEM+3 after:STEM+4
    STEM,CLOSER,LENGTH+1 LENGTH-1,STEM STEM,LAST1+1 FIRST4,FIRST4+1
    POSITION SENTENCE,SHAPE SEEN,USES,SHAPE SEEN,STEM SENTENCE,STEM
"""


def compile_templates(templates: list[str]) -> Ints:
    """Each template as a seed and three pairs of trait and distance."""
    table = np.zeros((len(templates), 7), np.int64)
    for row, template in zip(table, templates, strict=True):
        row[0] = zlib.crc32(template.partition(":")[0].encode())
        for at, part in enumerate(template.rpartition(":")[2].split(",")):
            name, distance = (part[:-2], part[-2:]) if part[-2] in "+-" else (part, "0")
            row[1 + 2 * at : 3 + 2 * at] = Trait[name], int(distance)
    return table


@inline
def key_at(traits: Ints, word: int, base: int, end: int, templates: Ints, template: int) -> int:
    """One template's key for one word of the text that runs from `base` to `end`."""
    key: int = templates[template, 0]
    for part in range(1, templates.shape[1], 2):
        if templates[template, part]:
            other = word + templates[template, part + 1]
            key = mix(key, traits[other, templates[template, part]] if base <= other < end else 0)
    return key


_TABLE = compile_templates(TEMPLATES.split())


def word_features(words: TaggerWords) -> Ints:
    """A row of keys for each template, and a column for each word."""
    owners = np.repeat(np.arange(len(words.offsets) - 1, dtype=np.int32), np.diff(words.offsets))
    return _keys(_transposed(words.traits), owners, _TABLE)


@kernel
def _transposed(traits: Ints) -> Ints:
    """In blocks that stay in the cache, which NumPy's copy does not."""
    columns = np.empty(traits.shape[::-1], traits.dtype)
    for start in range(0, len(traits), 128):
        block = traits[start : start + 128]
        for trait in range(len(columns)):
            column = columns[trait, start : start + 128]
            for word in range(len(block)):
                column[word] = block[word, trait]
    return columns


@kernel
def _keys(traits: Ints, owners: Ints, templates: Ints) -> Ints:
    count = len(owners)
    # Padded to a multiple of four with a key that has no weights.
    keys = np.zeros(((len(templates) + GRAMS + 3) // 4 * 4, count), np.uint32)
    for template in range(len(templates)):
        row = keys[template]
        row[:] = templates[template, 0]
        for part in range(1, templates.shape[1], 2):
            if not templates[template, part]:
                break
            step = templates[template, part + 1]
            low = min(max(-step, 0), count)
            high = max(count - max(step, 0), low)
            # Slices let the loop be vectorised. Beyond its own text, a word sees a trait of 0.
            own, texts, others = row[low:high], owners[low:high], owners[low + step :]
            seen = traits[templates[template, part], low + step :]
            for word in range(len(own)):
                own[word] = mix(own[word], seen[word] * (others[word] == texts[word]))
            for word in range(low):
                row[word] = mix(row[word], 0)
            for word in range(high, count):
                row[word] = mix(row[word], 0)
    for gram in range(GRAMS):
        for word in range(count):
            keys[len(templates) + gram, word] = traits[Trait.GRAM.value + gram, word]
    return keys
