"""Turning a candidate into an event that a person can read."""

from hashlib import blake2b
from itertools import islice

import numpy as np

from newsburst.detection.context import Candidates, Verdicts, WindowContext
from newsburst.detection.evidence import shortlists_of, varied_posts
from newsburst.detection.headlines.choice import rate
from newsburst.detection.sparse import Rows, chosen, distinct, rows_of
from newsburst.detection.spelling import languages_of, spellings
from newsburst.detection.window import SUB_WINDOWS, Window
from newsburst.kernels import Ints
from newsburst.model.event import Event, Evidence, Why
from newsburst.model.posts import moment

MOST_SEGMENTS = 10


def describe(
    context: WindowContext, candidates: Candidates, verdicts: Verdicts, keep_rejected: bool
) -> dict[int, Event]:
    """By candidate: the kept from the best down, then the rejected if they are wanted."""
    window = context.window
    order = sorted(
        range(len(candidates)), key=lambda c: (verdicts.reasons[c] is not None, -verdicts.scores[c])
    )
    order = order if keep_rejected else order[: verdicts.reasons.count(None)]
    if not order:
        return {}
    groups, words, weights = chosen(candidates.posts, np.array(order)), context.words, candidates.weights
    shortlists = shortlists_of(words, weights, groups, window.originals)
    heads, headlines = _headlines(context, shortlists)
    quoted = varied_posts(words, weights, window.authors, window.originals, groups, shortlists, heads)
    posts = iter(evidence_of(window, quoted[quoted >= 0]))
    n_authors, n_texts = (distinct(groups, labels).tolist() for labels in (window.authors, window.originals))
    features = np.array(list(candidates.features.values()))[:, order].round(6).T.tolist()
    has_authors = window.posts["author"].null_count() < len(window.posts)
    ids, head_ids = (window.posts["id"][rows].to_list() for rows in (groups.columns, heads))
    edges, n_quoted = groups.offsets.tolist(), (quoted >= 0).sum(axis=1).tolist()
    timelines, langs = _timelines(window, groups), languages_of(window, groups)
    leads = rows_of([candidates.segments.row(one)[: 2 * MOST_SEGMENTS] for one in order], 0)
    spelt = spellings(window, leads, groups)

    events = {}
    for place, candidate in enumerate(order):
        phrases, post_ids = candidates.segments.row(candidate), ids[edges[place] : edges[place + 1]]
        event_id, evidence = _event_id(window, phrases, post_ids), list(islice(posts, n_quoted[place]))
        events[candidate] = Event(
            id=event_id,
            story_id=event_id,
            window_start=window.start,
            window_end=window.end,
            first_seen=evidence[0].time,
            rank=place + 1,
            score=round(float(verdicts.scores[candidate]), 4),
            kept=verdicts.reasons[candidate] is None,
            headline=headlines[place],
            headline_post_id=head_ids[place],
            segments=list(dict.fromkeys(spelt[place]))[:MOST_SEGMENTS],
            n_posts=len(post_ids),
            n_authors=n_authors[place] if has_authors else 0,
            n_sources=min(n_authors[place], n_texts[place]),
            timeline=timelines[place],
            lang=langs[place],
            post_ids=post_ids,
            evidence=evidence,
            why=Why(
                observed=int(candidates.observed[candidate]),
                expected=round(float(candidates.expected[candidate]), 2),
                features=dict(zip(candidates.features, features[place], strict=True)),
                rejected=verdicts.reasons[candidate],
            ),
        )
    return events


def evidence_of(window: Window, rows: Ints) -> list[Evidence]:
    ids, authors, links = (window.posts[name][rows].to_list() for name in ("id", "author", "link"))
    times = (moment(time, window.start.tzinfo) for time in window.times[rows].tolist())
    return list(map(Evidence, ids, map(window.tokens.post, rows.tolist()), authors, times, links))


def _headlines(context: WindowContext, shortlists: Rows) -> tuple[Ints, list[str]]:
    """For each group, its headline's post and words. Posts without a word give an empty one."""
    sentences, _, chances = rate(context.window, context.meanings.word_vectors, shortlists)
    heads, best = shortlists.columns[shortlists.offsets[:-1]], sentences.best(chances)
    heads[best >= 0] = sentences.posts[best[best >= 0]]
    return heads, [sentences.text(context.window.tokens, at) if at >= 0 else "" for at in best.tolist()]


def _timelines(window: Window, groups: Rows) -> list[list[int]]:
    sizes = groups.sizes
    cells = np.repeat(np.arange(len(sizes)), sizes) * SUB_WINDOWS + window.sub_windows[groups.columns]
    counts = np.bincount(cells, minlength=len(sizes) * SUB_WINDOWS)
    timelines: list[list[int]] = counts.reshape(-1, SUB_WINDOWS).tolist()
    return timelines


def _event_id(window: Window, segments: Ints, post_ids: list[str]) -> str:
    content = (
        f"{window.start.timestamp()} {window.end.timestamp()} {window.phrases.keys[segments[0]]} {post_ids}"
    )
    return blake2b(content.encode(), digest_size=8).hexdigest()
