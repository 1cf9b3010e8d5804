"""A post's sentence, made fit to stand alone."""

import html
import re

LONGEST_HEADLINE = 240
PAIRS = ("[]", "()", "“”", "«»", "「」", "【】")

_MARKDOWN_LINK = re.compile(r"\[([^\]]*)\]\(\S*\)?")
_CLUTTER = re.compile(r"https?:/\S*|\b(?:www\.|pic\.twitter\.com/)\S+|\*\*|__|^\W*(?:RT|rt|MT) @\w+:?")
# Those who are quoted or addressed. Before a small word, a name is the sentence's subject.
_LEADING_NAMES = re.compile(r"^[\W_]*?(?:@\w+(?: ?: ?| - | (?=[A-Z@#])))+(?=\S)")
# After a short word such as "about", the tags are part of the sentence.
_TRAILING_TAGS = re.compile(r"(?<=[^\s#@]{6})(?: [#@]\w+){2,}$| via @\w+$")
_PICTURES = "\u2190-\u21ff\u2300-\u23ff\u2500-\u2bff\ufe0f\u200d\U0001f000-\U0001faff"
_ENDS = re.compile(f"^[{_PICTURES} .:|–—,>•*-]+|[{_PICTURES} :|–—,>&/#-]+$")
# "Title: the body's first words, as far as there was r..."
_CUT_BODY = re.compile(r"^((?:\S+ ){3,}?\S+): .*(?:\.\.|…)$")
_SIGNS = re.compile(r"[&\[*_@#]|:/|www\.|pic\.")
_BRACKETS = re.compile(f"[{re.escape(''.join(PAIRS))}]")


def tidy(sentence: str) -> str:
    """On one line, without links, markup, names before it, a tail of tags or a body that is cut off."""
    text = " ".join(sentence.split())
    if _SIGNS.search(text):
        text = " ".join(_CLUTTER.sub("", _MARKDOWN_LINK.sub(r"\1", html.unescape(text))).split())
        text = _TRAILING_TAGS.sub("", _LEADING_NAMES.sub("", text))
    if text.endswith(("..", "…")):
        text = _CUT_BODY.sub(r"\1", text)
    if text and not (text[0].isalnum() and text[-1].isalnum()):
        text = _ENDS.sub("", text)
    for opening, closing in (tuple(pair) for pair in PAIRS) if _BRACKETS.search(text) else ():
        # German quotes close with the sign that opens English ones.
        if (opening in text) != (closing in text) and not (opening == "“" and "„" in text):
            text = text.replace(opening, "").replace(closing, "").strip()
    if text.count('"') == 1:
        text = text.replace('"', "")
    if len(text) > LONGEST_HEADLINE:
        text = text[: max(text.rfind(" ", 0, LONGEST_HEADLINE), LONGEST_HEADLINE // 2)] + "…"
    return text
