"""What the tests of the page share."""

from playwright.sync_api import expect

from tests.store.made import event, quake

HUMAN_PAUSE = 150
"""Milliseconds between keys: long enough for the page to be painted again."""
NEWS = [
    event(
        "q1",
        "Quake hits Arequipa",
        story_id="quake",
        score=0.9,
        frame=quake(3),
        link="https://news.example/1",
    ),
    event("q2", "Quake toll rises to nine", story_id="quake", day=1, score=0.7, frame=quake(9, 1, quake(3))),
    event("tram", "Council approves the tram", day=1, score=0.6),
    event("rain", "पटना में भारी बारिश", day=2, score=0.5, lang="hi"),
    event("spam", "Win a free phone", score=0.1, kept=False),
]


def headlines(page):
    return expect(page.locator(".card h2"))


def type_slowly(page, keys):
    page.keyboard.type(keys, delay=HUMAN_PAUSE)
