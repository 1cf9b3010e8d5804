"""Other ways in which a labelled text might have been written."""

import re
from collections import defaultdict
from collections.abc import Sequence
from random import Random

from training.reader.examples import Example
from training.reader.glossary import WORD, Glossary

TRANSLATED = 0.35
_FIGURE = re.compile(r"(?<![\d.,:])[1-9]\d{0,2}(?![\d]|[.,:]\d)")


class Variants:
    def __init__(self, examples: Sequence[Example], glossary: Glossary, outlets: Sequence[str]) -> None:
        self._outlets = outlets
        self._random, self._glossaries = Random(0), list(glossary.values())
        self._places: dict[str, list[str]] = defaultdict(list)
        self._asides: dict[tuple[str, str], list[str]] = defaultdict(list)
        for example in examples:
            self._places[example.lang] += {words: 0 for words, mark in example.pieces if mark == "p"}
            if example.status in "NP" and len(example.text) < 200:
                self._asides[example.lang, example.status].append(example.text)
        self._places = {lang: sorted(set(names)) for lang, names in self._places.items()}

    def of(self, example: Example) -> Example:
        chance, choose, pieces = self._random.random, self._random.choice, list(example.pieces)
        if chance() < 0.45:
            pieces = [(choose(self._places[example.lang]) if m == "p" else w, m) for w, m in pieces]
        if chance() < 0.5:
            pieces = [(_FIGURE.sub(self._other_figure, words), mark) for words, mark in pieces]
        if chance() < 0.03 and example.status == "R" and {"t", "p"} <= {mark for _, mark in pieces}:
            pieces = [
                piece for words, mark in pieces if mark in ("t", "p") for piece in ((words, mark), (" ", ""))
            ]
        # An article goes on about other things, and about earlier disasters.
        asides = self._asides[example.lang, choose("NP") if example.status == "R" else "N"]
        if chance() < 0.1 and asides:
            pieces.append((choose([". ", "\n\n"]) + choose(asides), ""))
        elif chance() < 0.03 and (others := self._asides[example.lang, "N"]):
            pieces.insert(0, (choose(others) + ". ", ""))
        # An outlet's name often holds a place or a day.
        if chance() < 0.1:
            pieces.append((choose([" - ", " | ", " — ", " via "]) + choose(self._outlets), ""))
        if chance() < 0.06 and any(mark == "p" for _, mark in pieces):
            town = choose([str, str.upper])(choose(self._places[example.lang]))
            pieces.insert(0, (town + choose([": ", " (AP) - ", " (Reuters) — ", "। ", " — "]), ""))
        if chance() < TRANSLATED:
            glossary, share = choose(self._glossaries), chance()
            pieces = [(self._translated(words, glossary, share), mark) for words, mark in pieces]
        if chance() < 0.12:
            case = choose([str.lower, str.lower, str.upper, _title])
            pieces = [(case(words), mark) for words, mark in pieces]
        return example._replace(pieces=tuple(pieces))

    def _translated(self, words: str, glossary: dict[str, list[str]], share: float) -> str:
        def translated(word: re.Match[str]) -> str:
            if self._random.random() > share or not (likes := glossary.get(word[0].lower())):
                return word[0]
            like = self._random.choice(likes)
            return like.capitalize() if word[0][0].isupper() else like

        return WORD.sub(translated, words)

    def _other_figure(self, found: re.Match[str]) -> str:
        return found[0] if found[0] == "1" else str(int(2 * 10 ** (self._random.random() ** 1.5 * 2.6)))


def _title(words: str) -> str:
    return " ".join(word[:1].upper() + word[1:] for word in words.split(" "))
