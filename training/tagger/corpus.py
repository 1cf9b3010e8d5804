"""The real texts that the taggers learn from, and those that are kept apart to test them."""

import json
import os
import re
import zlib
from functools import cache
from pathlib import Path

import polars as pl
from msgspec.structs import replace

from newsburst.model.frame import Span
from newsburst.sources.article import Article
from newsburst.sources.labelled import read_labelled

DATA = Path(os.environ.get("NEWSBURST_DATA", Path(__file__).parents[3] / "shared" / "data"))
LABELS = Path(__file__).parents[1] / "labels"
HUMAN_LABELLED = ("en", "hi", "bn")
CALM_TOPICS = ["Sports", "Manoranjan", "Tech", "sports", "cinema", "science-technology"]
OTHER_TOPICS = ["Auto", "Bhakti", "Education", "Fashion", "Politics", "Travel", "finance", "politics"]
# A stream holds real disasters too. A post that might report one is no example of calm.
GRAVE = (
    r"(?i)kill|dead|death|\bdie[ds]?\b|injur|victim|wound|evacu|rescu|surviv|traged|tragic|pray|damage|relief|"
    r"disaster|emergenc|police|gun|shooting|terror|militant|bomb|quake|hurricane|cyclone|tornado|tsunami|"
    r"flooding|floods|wildfire|firefight|fires|blaze|drought|famine|pandemic|epidemic|outbreak|covid|virus|"
    r"riot|violen|murder|stab|rape|accident|explosion|derail|volcan|avalanche|landslides|rains|storms|sandy|"
    r"troops|army|encounter|\bwar\b|weather|"
    r"मौत|मृत|घायल|शहीद|मारे|ढेर|आतंक|हादस|दुर्घटना|बाढ|भूकंप|बारिश|मुठभे|हत्या|पुलिस|फायरिंग|गोली|हिंसा|भूस्खलन|आग |"
    r"जखमी|ठार|अपघात|உயிரிழ|பலி|விபத்|கொலை|படுகாயம்|துப்பாக்கிச்|நிலநடுக்க|கஜா|கனமழை|வெள்ள"
)


@cache
def labelled(lang: str, split: str = "train") -> list[Article]:
    """All of EDNIL's articles for English, Hindi and Bengali; else a split of our model-labelled ones."""
    if lang in HUMAN_LABELLED:
        return read_labelled([DATA / "news" / f"{lang}.jsonl"])
    texts = {row["id"]: row["text"] for row in _rows(DATA / "news" / f"{lang}-unlabelled.jsonl")}
    articles = []
    for row in _rows(LABELS / f"{lang}-spans.jsonl"):
        text = texts[row["id"]]
        spans = [Span(**span, text=text[span["start"] : span["end"]]) for span in row["spans"]]
        if row["split"] == split:
            articles.append(Article(row["id"], text, spans=spans))
    return articles


def winners_answers(lang: str, split: str) -> list[Article]:
    """The same Marathi or Tamil articles with the winning system's answers, which come without offsets."""
    answers = {row["id"]: row["winner"] for row in _rows(DATA / "news" / f"{lang}-unlabelled.jsonl")}
    articles = []
    for article in labelled(lang, split):
        spans, done = [], 0
        for label, subtype, words in answers[article.id]:
            found = re.compile(rf"(?<!\S){re.escape(words)}(?!\S)").search(article.text, done)
            start, done = found.span() if found else (done, done)
            spans.append(Span(start, done, label, words, subtype))
        articles.append(replace(article, spans=spans))
    return articles


def calm_texts(lang: str) -> list[str]:
    """Texts to learn from that report no disaster."""
    if lang in ("mr", "ta"):
        texts = _half(_headlines(lang, CALM_TOPICS), 0) + _headlines(lang, OTHER_TOPICS)
    elif lang == "bn":
        texts = []
    else:
        news = _stream("india-news-hi-en")
        texts = news.filter(news.str.contains("[क-ह]") == (lang == "hi")).to_list()
        if lang == "en":
            texts += _half(_chatter(), 0) + _stream("congress-2021").gather_every(12).to_list()
    series = pl.Series(texts, dtype=pl.String)
    return series.filter(~series.str.contains(GRAVE)).to_list()


def unseen_calm_texts(lang: str) -> list[str]:
    """The other half of the sport, cinema and technology headlines, or of the everyday posts; unfiltered."""
    return _half(_chatter() if lang == "en" else _headlines(lang, CALM_TOPICS), 1)


def _half(texts: list[str], half: int) -> list[str]:
    return [text for text in texts if zlib.crc32(text.encode()) % 2 == half]


def _headlines(lang: str, topics: list[str]) -> list[str]:
    headlines = pl.read_csv(DATA / "news" / f"{lang}-headlines.csv")
    return headlines.filter(pl.col("topic").is_in(topics))["text"].drop_nulls().to_list()


def _chatter() -> list[str]:
    posts = pl.read_parquet(DATA / "streams" / "events2012-in-chatter.parquet")
    events = pl.read_csv(DATA / "streams" / "events2012-in-chatter.gold.csv", infer_schema=False)
    return posts.join(events, on="id", how="anti", maintain_order="left")["text"].to_list()


def _stream(name: str) -> pl.Series:
    return pl.read_parquet(DATA / "streams" / f"{name}.parquet", columns=["text"])["text"]


def _rows(path: Path) -> list[dict]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]
