"""Bluesky's posts, and the views in which its API lists them: feeds, searches, threads and repositories."""

from typing import Any

from msgspec import field

from newsburst.sources.platforms.platform import NOT_A_POST, Card, Platform, Reading, Record, Row, words
from newsburst.sources.visibility import HIDING_LABELS, LABELLED

COLLECTION = "app.bsky.feed.post"


class Feature(Record):
    did: str | None = None
    tag: str | None = None
    uri: str | None = None


class Facet(Record):
    features: list[Feature] | None = None


class External(Card):
    uri: str | None = None


class Embed(Record):
    external: External | None = None
    media: "Embed | None" = None


class SelfLabel(Record):
    val: str | None = None
    neg: bool | None = None


class SelfLabels(Record):
    values: list[SelfLabel] | None = None


class BlueskyPost(Record):
    text: str | None = None
    created: str | None = field(default=None, name="createdAt")
    created_at: str | None = None
    """As the Python client writes it."""
    langs: list[str] | None = None
    tags: list[str] | None = None
    reply: Record | None = None
    facets: list[Facet] | None = None
    embed: Embed | None = None
    labels: SelfLabels | list[SelfLabel] | None = None

    @property
    def is_hidden(self) -> bool:
        return _hide(self.labels.values if isinstance(self.labels, SelfLabels) else self.labels)

    def row(
        self, did: str | None, rkey: str | None, time: str | None, handle: str | None = None
    ) -> Row | str:
        if self.labels and self.is_hidden:
            return LABELLED
        features = [feature for facet in self.facets or () for feature in facet.features or ()]
        card = (self.embed.media or self.embed).external if self.embed else None
        # An animation is attached as a card too, and its caption is no news.
        is_read = card and "//media.tenor.com/" not in (card.uri or "")
        known = did and rkey
        return Row(
            f"at://{did}/{COLLECTION}/{rkey}" if known else None,
            time or self.created or self.created_at,
            card.after(self.text) if card and is_read else self.text,
            handle or did,
            f"https://bsky.app/profile/{did}/post/{rkey}" if known else None,
            self.langs[0] if self.langs else None,
            False,
            self.reply is not None,
            words([feature.did for feature in features]),
            words(dict.fromkeys([*(feature.tag for feature in features), *(self.tags or ())])),
            words(dict.fromkeys([*(feature.uri for feature in features), card.uri if card else None])),
        )


class Author(Record):
    did: str | None = None
    handle: str | None = None
    labels: list[SelfLabel] | None = None

    @property
    def is_hidden(self) -> bool:
        return _hide(self.labels)


class PostView(Record):
    uri: str | None = None
    author: Author | None = None
    record: BlueskyPost | None = None
    value: BlueskyPost | None = None
    labels: list[SelfLabel] | None = None
    post: "PostView | None" = None
    parent: "PostView | None" = None
    replies: "list[PostView] | None" = None


def _hide(labels: list[SelfLabel] | None) -> bool:
    return any(label.val in HIDING_LABELS and not label.neg for label in labels or ())


def _rows(item: PostView) -> list[Reading]:
    thread = [row for other in (item.parent, *(item.replies or ())) if other for row in _rows(other)]
    view = item.post or item
    post, author = view.record or view.value, view.author or Author()
    did, _, rkey = (view.uri or "").removeprefix("at://").partition(f"/{COLLECTION}/")
    if post is None or (view.uri and not rkey):
        return [NOT_A_POST, *thread]
    is_hidden = _hide(view.labels) or author.is_hidden
    return [LABELLED if is_hidden else post.row(did, rkey, None, author.handle), *thread]


def _recognises(record: dict[str, Any]) -> bool:
    view = record.get("post", record)
    has_post = isinstance(view, dict) and isinstance(view.get("record", view.get("value")), dict)
    return has_post and f"/{COLLECTION}/" in str(view.get("uri"))


PLATFORM = Platform("Bluesky", _recognises, PostView, _rows)
