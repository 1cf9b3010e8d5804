"""Exports of chats, in which only the object around the messages says who may read them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from newsburst.sources.formats.outline import spans_at
from newsburst.sources.tally import Tally
from newsburst.sources.visibility import PRIVATE, PRIVATE_AUDIENCE

HOLDS_CHATS = re.compile(rb'"messages"\s*:\s*\[')
_TOKEN = re.compile(rb'"(?:[^"\\\n]|\\.)*+"|[{}:]')


@dataclass
class _Wrapper:
    key: bytes = b""
    is_private: bool | None = None
    messages: list[bytes] = field(default_factory=list)


def public_messages(level: int, blocks: Iterable[bytes], tally: Tally, typed: bool) -> Iterator[list[bytes]]:
    """`typed` says that every chat has a type. If it follows the messages, as sorted keys do, they wait."""
    wrappers, key, last = [_Wrapper()], b"", b""
    public: list[bytes] = []

    def release(wrapper: _Wrapper) -> None:
        if wrapper.is_private:
            tally.reject(PRIVATE, len(wrapper.messages))
        else:
            public.extend(wrapper.messages)
        wrapper.messages.clear()

    for data, spans, done in spans_at(level, blocks, tally):
        at = 0
        for start, end in [*spans, (done, done)]:
            for token in _TOKEN.findall(data, at, start):
                if token == b":":
                    key = last
                elif token == b"{":
                    wrappers.append(_Wrapper(key if last == b":" else b""))
                elif token == b"}" and len(wrappers) > 1:
                    release(closed := wrappers.pop())
                    if closed.key in (b'"channel"', b'"chat"'):  # Discord describes the chat beside them.
                        wrappers[-1].is_private = closed.is_private
                elif (key, last) == (b'"type"', b":"):
                    wrappers[-1].is_private = bool(re.match(PRIVATE_AUDIENCE, token[1:-1].decode("latin-1")))
                last = token
            if start < end:
                wrappers[-1].messages.append(data[start:end])
                if wrappers[-1].is_private is not None or not typed:
                    release(wrappers[-1])
            at = end
        yield public
        public = []
    # In a file that is cut off, a chat may never have said what it is.
    tally.reject("cut off", sum(len(wrapper.messages) for wrapper in wrappers[1:]))
    yield wrappers[0].messages
