"""The real texts that the taggers learn from, and those that are kept apart to test them."""

import json
import zlib
from functools import cache
from pathlib import Path
from typing import Literal

import polars as pl

from newsburst.learning.tagger.training import Unlabelled
from newsburst.model.frame import Span
from newsburst.sources.article import NewsArticle
from newsburst.sources.labelled import read_labelled
from training.data import data_file

LABELS = Path(__file__).parents[1] / "labels"
HUMAN_LABELLED = ("en", "hi", "bn")
CALM_TOPICS = ["Sports", "Manoranjan", "Tech", "sports", "cinema", "science-technology"]
OTHER_TOPICS = ["Auto", "Bhakti", "Education", "Fashion", "Politics", "Travel", "finance", "politics"]
NEWS_TOPICS = ["Crime", "International", "crime", "india", "tamilnadu", "world"]
GRAVE = (
    r"(?i)killed|injured|drowned|victims|wounded|evacu|death toll|disaster|"
    r"gunman|gunmen|mass shooting|terrorist|bombing|"
    r"quake|hurricane|cyclone|typhoon|tornado|tsunami|flooding|floods|wildfire|firefight|famine|derailment|"
    r"volcano|landslides|मौत|मृत|घायल|शहीद|मारे|हादस|दुर्घटना|मुठभे|भूस्खलन|जखमी|ठार|अपघात|"
    r"உயிரிழ|பலி|விபத்|படுகாயம்|நிலநடுக்க|கஜா|கனமழை"
)
DOUBTFUL = (
    r"kill|dead|death|\bdie[ds]?\b|injur|victim|wound|rescu|surviv|traged|tragic|pray|damage|relief|emergenc|"
    r"police|gun|shooting|terror|militant|bomb|fires|blaze|drought|pandemic|epidemic|outbreak|covid|virus|riot|"
    r"violen|murder|stab|rape|accident|explosion|derail|avalanche|rains|storms|sandy|troops|army|\bwar\b|weather|"
    r"flood(?:[^e ]| [^o])|fire (?:at|in) |(?:house|building) (?:is |was )?on fire|"
    r"ढेर|आतंक|बाढ|भूकंप|बारिश|हत्या|पुलिस|फायरिंग|गोली|हिंसा|आग |கொலை|துப்பாக்கிச்|வெள்ள"
)


@cache
def labelled(lang: str, split: str = "train") -> list[NewsArticle]:
    """All of EDNIL's articles for English, Hindi and Bengali; else a split of our model-labelled ones."""
    if lang in HUMAN_LABELLED:
        return read_labelled([data_file(f"news/{lang}.jsonl")])
    texts = {row["id"]: row["text"] for row in _rows(data_file(f"news/{lang}-unlabelled.jsonl"))}
    articles = []
    for row in _rows(LABELS / f"{lang}-spans.jsonl"):
        text = texts[row["id"]]
        spans = [Span(**span, text=text[span["start"] : span["end"]]) for span in row["spans"]]
        if row["split"] == split:
            articles.append(NewsArticle(row["id"], text, spans=spans))
    return articles


def unlabelled(lang: str) -> Unlabelled:
    """Posts and headlines, sorted by their topics and words into those that report a disaster or none."""
    calm_topics: list[str] = []
    if lang in ("mr", "ta"):
        calm_topics = _half(_headlines(lang, CALM_TOPICS), 0) + _headlines(lang, OTHER_TOPICS)
        mixed = _headlines(lang, NEWS_TOPICS)
    elif lang == "bn":
        mixed = []
    else:
        news = _stream("india-news-hi-en")
        mixed = news.filter(news.str.contains("[क-ह]") == (lang == "hi")).to_list()
        if lang == "en":
            mixed += _half(_tweets_2012("anti"), 0) + _tweets_2012("semi")
            mixed += _stream("congress-2021").gather_every(12).to_list()
        calm_topics = mixed
    grave, calm = pl.Series(mixed, dtype=pl.String), pl.Series(calm_topics, dtype=pl.String)
    return Unlabelled(
        grave.filter(grave.str.contains(GRAVE)).to_list(),
        calm.filter(~calm.str.contains(f"{GRAVE}|{DOUBTFUL}")).to_list(),
    )


def unseen_calm_texts(lang: str) -> list[str]:
    """The other half of the sport, cinema and technology headlines, or of the everyday posts; unfiltered."""
    return _half(_tweets_2012("anti") if lang == "en" else _headlines(lang, CALM_TOPICS), 1)


def _half(texts: list[str], half: int) -> list[str]:
    return [text for text in texts if zlib.crc32(text.encode()) % 2 == half]


def _headlines(lang: str, topics: list[str]) -> list[str]:
    headlines = pl.read_csv(data_file(f"news/{lang}-headlines.csv"))
    return headlines.filter(pl.col("topic").is_in(topics))["text"].drop_nulls().to_list()


def _tweets_2012(how: Literal["semi", "anti"]) -> list[str]:
    """Those about a labelled event, or the everyday ones around them."""
    posts = pl.read_parquet(data_file("streams/events2012-in-chatter.parquet"))
    events = pl.read_csv(data_file("streams/events2012-in-chatter.gold.csv"), infer_schema=False)
    return posts.join(events, on="id", how=how, maintain_order="left")["text"].to_list()


def _stream(name: str) -> pl.Series:
    return pl.read_parquet(data_file(f"streams/{name}.parquet"), columns=["text"])["text"]


def _rows(path: Path) -> list[dict]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]
