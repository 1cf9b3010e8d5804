"""Where, when and why, by vote among an event's sources."""

from collections import Counter
from datetime import date
from math import dist

from newsburst.frames.posts.claim import Claim
from newsburst.frames.values.places.choice import Vote, choose
from newsburst.frames.values.places.gazetteer import Location, is_country, location
from newsburst.frames.values.reasons import reason_in
from newsburst.frames.values.times import days_in, local_day
from newsburst.model.frame import Place, Span, Time


def agreed_place(posts: list[Claim], lang: str | None, quorum: float) -> tuple[Place | None, list[Span]]:
    votes = [
        Vote(mention, post.words.quote(mention.first, mention.stop), voter)
        for voter, post in enumerate(posts)
        for mention in post.mentions
    ]
    choice = choose(votes, lang, quorum, share=0.3)
    if choice is None:
        return None, []
    spans = [
        posts[vote.voter].span(vote.mention.first, vote.mention.stop, "PLACE") for vote in choice.votes[:3]
    ]
    return choice.place(spans[0].text if choice.named else None), spans


def is_elsewhere(post: Claim, place: Place | None) -> bool:
    """Whether a post surely names other places, and none that could be this one."""
    if place is None:
        return False
    mentions = [mention for mention in post.mentions if mention.weight == 1]
    readings = (location(index) for mention in mentions for index in mention.readings)
    could_be_here = any(
        found.country == place.country and (len(found.chain) == 1 or near(found, place) or is_country(place))
        for found in readings
    )
    return not could_be_here and bool(choose([Vote(mention, "", 0) for mention in mentions], None, 0, 0))


def near(one: Place | Location, other: Place) -> bool:
    return dist((one.lat or 0, one.lon or 0), (other.lat or 0, other.lon or 0)) < 5  # Degrees.


def agreed_time(posts: list[Claim], lang: str | None, place: Place | None) -> tuple[Time | None, list[Span]]:
    named: dict[date, list[Span]] = {}
    for post in posts:
        if post.signs.marks.isdisjoint(("forecast", "past", "policy")):
            today = local_day(post.time, place)
            for day in days_in(post.words, lang, today)[:1]:
                # In a post, a weekday more than half a week back is rather one to come.
                if day.date and 0 <= (today - day.date).days <= (3 if day.stop - day.first == 1 else 30):
                    # Distant writers keep another calendar, but no event follows its early reports.
                    when = min(day.date, local_day(posts[len(posts) // 4].time, place))
                    named.setdefault(when, []).append(post.span(day.first, day.stop, "TIME"))
    # "Today" also dates the aftermath, so the earliest day with fair support is the disaster's own.
    most = max(map(len, named.values()), default=0)
    agreed = min((day for day, spans in named.items() if len(spans) >= max(2, most / 2)), default=None)
    return (Time(named[agreed][0].text, agreed.isoformat()), named[agreed]) if agreed else (None, [])


def agreed_reasons(posts: list[Claim], lang: str | None) -> list[Span]:
    """The causes given with the word that most sources use, if two do; the shortest first."""
    found = [
        (post, *extent)
        for post in posts
        # "The damage caused by the earthquake" gives no cause of the earthquake.
        if (extent := reason_in(post.words, lang)) and any(cue.stop <= extent[0] for cue in post.signs.cues)
    ]
    uses = Counter(
        word for post, a, b in found for word in sorted(set(post.words.folded[a:b])) if len(word) > 3
    )
    return [
        post.span(first, stop, "REASON")
        for word, sources in uses.most_common(1)
        for post, first, stop in sorted(found, key=lambda reason: reason[2] - reason[1])
        if sources > 1 and word in post.words.folded[first:stop]
    ]
