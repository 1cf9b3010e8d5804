"""Text as searches see it. Unicode's own rules do nearly all, so that a report's script can do the same."""

import re
import unicodedata
from collections.abc import Iterable

# Accents, Hebrew and Arabic vowel signs, nuktas, joiners and emoji selectors.
SILENT = (
    "[\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u0640\u064b-\u065f\u0670\u093c\u09bc\u00ad\u200c\u200d\ufe0f]"
)
# Thai, Lao, Burmese, Khmer, Japanese and Chinese put no spaces between words: each letter is a term.
UNSPACED = "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]"
LETTERS = {"ß": "ss", "æ": "ae", "œ": "oe"} | dict(zip("ıłøđςىیکة", "ilodσييكه", strict=True))
BREAK = "ß"
"""Stands between two texts, so that no phrase matches across them. No query can hold it."""
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


class _Plain(dict[int, str]):
    def __missing__(self, code: int) -> str:
        letter = chr(code)
        if re.match(SILENT, letter):
            return self.setdefault(code, "")
        is_in_word = unicodedata.category(letter)[0] in "LNM"
        return self.setdefault(code, LETTERS.get(letter, letter) if is_in_word else " ")


_PLAIN = _Plain()


def searchable(text: str) -> str:
    """Its words without case or accents, with a space between."""
    plain = unicodedata.normalize("NFC", unicodedata.normalize("NFKD", text).lower().translate(_PLAIN))
    return " ".join(re.sub(UNSPACED, r" \g<0> ", plain).split())


def searchable_lines(texts: Iterable[str]) -> str:
    """A hashtag counts both whole and as its words."""
    lines = list(texts)
    lines += [_CAMEL_HUMP.sub(" ", tag) for line in lines for tag in re.findall(r"#\w*[a-z][A-Z]\w*", line)]
    return f" {BREAK} ".join(filter(None, map(searchable, lines)))
