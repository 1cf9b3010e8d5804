"""Articles through the reader, or through a tagger."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, TypedDict, Unpack, overload

import polars as pl
from msgspec.structs import replace

from newsburst.frames.articles.excerpts import excerpts_of
from newsburst.frames.articles.frames import frames_in, with_values
from newsburst.frames.grouping import frames_of, trimmed
from newsburst.frames.labels import CLASSES
from newsburst.frames.languages import languages_of
from newsburst.frames.svc import Svc, load_svc
from newsburst.frames.tagger import LANGUAGES, Tagger, load_tagger
from newsburst.frames.tagging.model import read_model
from newsburst.model.errors import NewsburstError, UsageError
from newsburst.model.frame import Frame, Span
from newsburst.pipeline.workers import open_workers
from newsburst.sources.article import ExtractedArticle, NewsArticle
from newsburst.sources.in_memory import articles_in
from newsburst.sources.options import ReadOptions
from newsburst.text.language import language_code

ModelName = str | PathLike[str]
BATCH_CHARACTERS = 100_000
_HAS_MODELS = (
    f"EDNIL's formats and the SVC exist only for {', '.join(LANGUAGES)}; "
    "name one with --lang, or see `newsburst train tagger`"
)
log = logging.getLogger("newsburst")


class ModelChoice(NamedTuple):
    """The user's model, "default", "svc" or a path; and the language, if it is not to be detected."""

    model: str
    lang: str | None


class FrameOptions(TypedDict, total=False):
    """How to read a frame, where its column names do not tell."""

    text_column: str
    time_column: str
    lang_column: str
    tz: str
    date_order: str


@overload
def extract(
    text: str, lang: str | None = None, *, model: ModelName = ..., time: datetime | None = None
) -> list[Frame]: ...
@overload
def extract(
    text: Iterable[Any] | pl.DataFrame | pl.LazyFrame,
    lang: str | None = None,
    *,
    model: ModelName = ...,
    time: datetime | None = None,
    **options: Unpack[FrameOptions],
) -> list[list[Frame]]: ...
def extract(
    text: Any,
    lang: str | None = None,
    *,
    model: ModelName = "default",
    time: datetime | None = None,
    **options: Unpack[FrameOptions],
) -> list[Frame] | list[list[Frame]]:
    """The disasters that an article reports, the main one first.

    Several texts, or a pandas or Polars Series or frame, give a list for each row.
    `lang` is detected unless given. `time`, when the article was written, turns "on Tuesday" into a date;
    a frame's own times come first.
    """
    if not isinstance(time, datetime | None):
        raise UsageError(f"time must be a datetime, not {time!r}.")
    choice = choose(str(model), lang)
    articles = articles_in([text] if isinstance(text, str) else text, ReadOptions(**options))
    dated = [replace(article, time=article.time or time) for article in articles]
    found = [result.frames or [] for result in _noticed(_results(dated, choice, True, None))]
    return found[0] if isinstance(text, str) else found


def extract_articles(
    articles: Iterable[NewsArticle], choice: ModelChoice, *, frames: bool = True, cluster: str | None = None
) -> Iterator[ExtractedArticle]:
    """The result of each article that a model can read, in order. Without `frames`, only EDNIL's spans."""
    results = _noticed(_results(articles, choice, frames, cluster))
    return (result for result in results if result.frames is not None)


def _noticed(results: Iterable[ExtractedArticle]) -> Iterator[ExtractedArticle]:
    """Articles in a language without a tagger are counted in a notice; it is an error if all are."""
    skipped: Counter[str] = Counter()
    done = False
    for result in results:
        if result.frames is None:
            skipped[result.lang or ""] += 1
        else:
            done = True
        yield result
    languages = [lang for lang, _ in skipped.most_common(5)]
    if skipped and not done:
        raise _no_model(languages)
    if skipped:
        log.warning(
            "Skipped %s in %s: %s.", f"{skipped.total():,} article(s)", ", ".join(languages), _HAS_MODELS
        )


def choose(model: str, lang: str | None, frames: bool = True) -> ModelChoice:
    """Check the options before any input is read."""
    lang = language_code(lang)
    if model not in ("default", "svc"):
        if not Path(model).is_file():
            raise UsageError(
                f"Unknown model {model!r}; choose default, svc or a file from `newsburst train tagger`."
            )
        own = _own_tagger(model, Path(model).stat().st_mtime_ns)
        return ModelChoice(str(model), lang or own.model.lang)
    if lang and lang not in LANGUAGES and (model == "svc" or not frames):
        raise UsageError(f"There is no model for the language {lang!r}: {_HAS_MODELS}.")
    return ModelChoice(model, lang)


def _no_model(languages: list[str]) -> NewsburstError:
    return NewsburstError(f"The text seems to be in {', '.join(map(repr, languages))}, but {_HAS_MODELS}.")


def _results(
    articles: Iterable[NewsArticle], choice: ModelChoice, frames: bool, cluster: str | None
) -> Iterator[ExtractedArticle]:
    if isinstance(articles, list) and len(articles) == 1 and cluster is None:
        yield from _extract_batch(articles, choice, frames)  # Starting a thread would take as long.
        return
    with open_workers(cluster) as workers:
        for results in workers.map(_extract_batch, _batches(articles), choice, frames):
            yield from results


def _batches(articles: Iterable[NewsArticle]) -> Iterator[list[NewsArticle]]:
    batch, size = [], 0
    for article in articles:
        batch.append(article)
        size += len(article.text)
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _extract_batch(
    articles: list[NewsArticle], choice: ModelChoice, with_frames: bool
) -> list[ExtractedArticle]:
    languages = [choice.lang] * len(articles) if choice.lang else languages_of(articles)
    if choice.model != "default" or not with_frames:
        return _tagged(articles, languages, choice, with_frames)
    return [
        ExtractedArticle(article, lang, [], frames_in(article, excerpts, lang))
        for article, lang, excerpts in zip(
            articles, languages, excerpts_of([a.text for a in articles]), strict=True
        )
    ]


def _tagged(
    articles: list[NewsArticle], languages: Sequence[str | None], choice: ModelChoice, with_frames: bool
) -> list[ExtractedArticle]:
    results = [
        ExtractedArticle(a, lang, [], None if lang else [])
        for a, lang in zip(articles, languages, strict=True)
    ]
    for lang in filter(None, set(languages) if choice.lang else set(languages) & set(LANGUAGES)):
        own = [at for at, other in enumerate(languages) if other == lang]
        tagger = _tagger(choice.model, lang)
        for at, spans in zip(own, tagger.tag([articles[at].text for at in own]), strict=True):
            article = articles[at]
            if not with_frames:
                frames = []
            elif isinstance(tagger, Svc):
                frames = _class_frames(spans)
            else:
                frames = with_values(frames_of(article.text, spans), article, lang)
            results[at] = ExtractedArticle(article, lang, spans, frames)
    return results


def _class_frames(spans: list[Span]) -> list[Frame]:
    """The SVC knows neither subtypes nor arguments."""
    by_class = {label: [trimmed(span) for span in spans if span.label == label] for label in CLASSES}
    frames = [Frame(label, "", spans=own) for label, own in by_class.items() if own]
    return sorted(frames, key=lambda frame: -len(frame.spans))


def _tagger(model: str, lang: str) -> Tagger | Svc:
    if model == "svc":
        return load_svc(lang)
    if model == "default":
        return load_tagger(lang)
    return _own_tagger(model, Path(model).stat().st_mtime_ns)


@lru_cache(maxsize=4)
def _own_tagger(path: str, changed: int) -> Tagger:
    return Tagger(read_model(Path(path)))
