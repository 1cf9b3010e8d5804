"""Messages in Telegram Desktop's export of a chat or of a whole account."""

from typing import Any

from msgspec import field

from newsburst.sources.platforms.platform import NOT_A_POST, Platform, Record, Row, string, words


class Piece(Record):
    type: str | None = None
    text: str = ""
    href: str | None = None


class Message(Record):
    id: int | str | None = None
    type: str | None = None
    date: str | None = None
    date_unixtime: str | int | None = None
    sender: str | None = field(default=None, name="from")
    from_id: str | int | None = None
    forwarded_from: str | None = None
    reply_to_message_id: int | None = None
    text: str | list[str | Piece] | None = None


def _rows(message: Message) -> list[Row | str]:
    if message.type != "message":
        return [NOT_A_POST]
    parts = message.text if isinstance(message.text, list) else [message.text or ""]
    marked = [part for part in parts if isinstance(part, Piece)]
    sender = string(message.from_id) or ""
    channel = sender.removeprefix("channel")
    row = Row(
        # Every chat numbers its messages from one.
        None if message.id is None else f"{sender}/{message.id}".lstrip("/"),
        # `date` is in the zone of the computer that made the export.
        string(message.date_unixtime) or message.date,
        "".join([part if isinstance(part, str) else part.text for part in parts]),
        message.sender or sender,
        f"https://t.me/c/{channel}/{message.id}" if channel != sender else None,
        None,
        message.forwarded_from is not None,
        message.reply_to_message_id is not None,
        words([piece.text[1:] for piece in marked if piece.type == "mention"]),
        words([piece.text[1:] for piece in marked if piece.type == "hashtag"]),
        words([piece.text if piece.type == "link" else piece.href for piece in marked]),
    )
    return [row]


def _recognises(record: dict[str, Any]) -> bool:
    return record.get("type") in ("message", "service") and {"id", "date", "text"} <= record.keys()


PLATFORM = Platform("Telegram", _recognises, Message, _rows)
