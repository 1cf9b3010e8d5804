"""The words of Indic news that are hardly ever part of a place, however much they sound like one."""

import json
from collections import Counter
from pathlib import Path

from newsburst.frames.values.words import Words, script_of
from training.data import DATA
from training.gazetteer.world import Area, plain

_LABELS = Path(__file__).parents[1] / "labels"
_FILES = {"hi": "hi", "bn": "bn", "mr": "mr-unlabelled", "ta": "ta-unlabelled"}


def everyday_words(areas: list[Area]) -> set[str]:
    news = DATA / "news"
    held_out = {row["id"] for row in _rows(_LABELS / "values.jsonl")}
    articles: Counter[str] = Counter()
    as_place: Counter[str] = Counter()
    for lang, name in _FILES.items():
        spans = (
            {row["id"]: row["spans"] for row in _rows(_LABELS / f"{lang}-spans.jsonl")}
            if lang != name
            else {}
        )
        for row in _rows(news / f"{name}.jsonl"):
            if row["id"] not in held_out:
                text, marked = row["text"], row.get("spans") or spans.get(row["id"], [])
                places = [text[span["start"] : span["end"]] for span in marked if span["label"] == "PLACE"]
                articles.update(set(Words(text).folded))
                as_place.update(set(Words(" ".join(places)).folded))
    # Countries and great cities are often named outside the place of the event.
    famous = {
        plain(name) for area in areas if area.fame > 6 for name, _ in area.names if len(plain(name)) > 4
    }
    return {
        word
        for word, count in articles.items()
        if count >= 4 and as_place[word] < 0.06 * count and script_of(word) != "latin" and word not in famous
    }


def _rows(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
