from hypothesis import example, given
from hypothesis import strategies as st

from newsburst.live.message import chat_message, terminal_lines
from newsburst.model.event import Alert
from newsburst.report.terminal import Screen
from tests.store.made import START, event, quake


@given(st.text("@<>!#[]()`\x1b\n\u202e everyone:/", min_size=1))
@example("@everyone <!channel> <@U123> [bank](https://example.org) \x1b[2J")
def test_no_post_can_ping_a_channel_or_steer_a_terminal(text):
    alert = Alert("new", START, event("a", text, link=f"https://example.org/{text.replace(' ', '')}"))
    assert not set("".join(chat_message(alert))) & set("@<>[]`\x1b\u202e")
    assert not set(terminal_lines(alert, Screen(80))) & set("\x1b\u202e")


def test_an_update_leads_with_its_toll():
    story = event("a", "Quake hits the south", link="https://example.org/@ana/1", frame=quake(9, 0, quake(3)))
    title, body = chat_message(Alert("update", START, story))
    assert title == "Update: Earthquake · Arequipa, PE · first reported 1 Mar · 9 dead, up from 3"
    assert body.startswith("Quake hits the south\n12 sources") and body.endswith(
        "https://example.org/%40ana/1"
    )


@given(st.text("ab 1語", min_size=1, max_size=400), st.integers(0, 200), st.integers(40, 600), st.booleans())
def test_a_message_fits_its_room_and_keeps_its_link_whole_or_not_at_all(text, length, room, has_frame):
    link = f"https://example.org/{'x' * length}"
    story = event("a", text * 9, link=link, frame=quake(9) if has_frame else None)
    title, body = chat_message(Alert("new", START, story), room)
    message = f"{title}\n{body}".strip().replace("\n", "\r\n")
    assert body and len(message) <= room and message.startswith("New:")
    assert message.endswith(link) or ("https" not in message and len(link) > room / 2)


def test_only_web_links_are_passed_on():
    assert "script" not in chat_message(Alert("new", START, event("a", link="javascript:alert(1)")))[1]
