"""Where, when and why, by vote among a story's sources."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from newsburst.frames.places.choice import Vote, choose
from newsburst.frames.posts.claim import Claim
from newsburst.frames.values.days import day_at, local_day
from newsburst.model.frame import Place, Span, Time


def agreed_place(posts: list[Claim], homes: Sequence[str], quorum: float) -> tuple[Place | None, list[Span]]:
    votes = [
        Vote(mention, post.reading.passage.quote(mention.first, mention.stop), voter)
        for voter, post in enumerate(posts)
        for mention in post.reading.mentions
    ]
    choice = choose(votes, homes, quorum, share=0.3)
    if choice is None:
        return None, []
    spans = [
        posts[vote.voter].span(vote.mention.first, vote.mention.stop, "PLACE") for vote in choice.votes[:3]
    ]
    return choice.place(spans[0].text if choice.named else None), spans


def agreed_time(posts: list[Claim], lang: str | None, place: Place | None) -> tuple[Time | None, list[Span]]:
    named: dict[date, list[Span]] = {}
    for post in posts:
        stretch, today = post.reading.likeliest("day"), local_day(post.time, place)
        day = stretch and day_at(post.reading.passage, stretch.first, stretch.stop, lang, today)
        if day and day.date and post.reading.statuses.reported > 0.5 and (today - day.date).days <= 30:
            # Distant writers keep another calendar, but no event follows its early reports.
            when = min(day.date, local_day(posts[len(posts) // 4].time, place))
            named.setdefault(when, []).append(post.span(day.first, day.stop, "TIME"))
    # "Today" also dates the aftermath, so the earliest day with fair support is the disaster's own.
    least = max(1 if len(posts) <= 8 else 2, max(map(len, named.values()), default=0) / 2)
    agreed = min((day for day, spans in named.items() if len(spans) >= least), default=None)
    return (Time(named[agreed][0].text, agreed.isoformat()), named[agreed]) if agreed else (None, [])


def agreed_reasons(posts: list[Claim]) -> list[Span]:
    """The causes given with the word that most sources use, if two do; the shortest first."""
    found = [
        (post, cause, [post.reading.passage.folded(word) for word in range(cause.first, cause.stop)])
        for post in posts
        if (cause := post.reading.likeliest("cause"))
    ]
    uses = Counter(word for *_, words in found for word in sorted(set(words)) if len(word.encode()) > 3)
    return [
        post.span(cause.first, cause.stop, "REASON")
        for word, sources in uses.most_common(1)
        for post, cause, words in sorted(found, key=lambda reason: len(reason[2]))
        if sources > 1 and word in words
    ]
