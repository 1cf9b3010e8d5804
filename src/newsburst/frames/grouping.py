"""From an article's spans to its events: arguments attach to a trigger, and mentions of one event merge."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from newsburst.frames.labels import CLASS_OF
from newsburst.model.frame import Frame, Span

# Subtypes that one happening goes by.
_KIN = (
    "ACCIDENTS AVIATION_HAZARD INDUSTRIAL_ACCIDENT MISCELLANEOUS TRAIN_COLLISION TRANSPORT_HAZARDS "
    "VEHICULAR_COLLISION",
    "ARMED_CONFLICTS CRIME NORMAL_BOMBING SHOOT_OUT SUICIDE_ATTACK SURGICAL_STRIKES TERRORIST_ATTACK",
    "BLIZZARD CYCLONE HURRICANE STORM TORNADO",
    "EARTHQUAKE SEISMIC_RISK",
    "EPIDEMIC PANDEMIC",
    "FIRE FOREST_FIRE",
    "LAND_SLIDE ROCK_FALL",
)
_ACCIDENTS = _KIN[0]
_FAMILY = {subtype: subtype for subtype in CLASS_OF} | {name: kin for kin in _KIN for name in kin.split()}
_SENTENCE_END = re.compile(r"[.।|!?\n](?:(?<=\n)\s*\n|(?<!\n)(?<!\b[A-Za-z]\.)[\"”’']?\s)")
_YEAR = re.compile(r"(?:19|20|१९|२०|১৯|২০)\d\d\b")
_PAST = re.compile(
    r"last (?:year|month)|(?:year|month)s? ago|पिछले (?:साल|वर्ष|महीने)|(?:साल|वर्ष) पहले|গত (?:বছর|মাসে)|"
    r"বছর আগে|गेल्या (?:वर्षी|महिन्यात)|वर्षांपूर्वी|கடந்த (?:ஆண்டு|மாதம்)",
    re.IGNORECASE,
)
_ANOTHER = re.compile(
    r"[Ii]n (?:another|a separate|an unrelated|a second|the second) |Another |A separate |"
    r"Separately|Elsewhere|"
    r"(?:एक अन्य|दूसरी|दूसरा|दूसरे) (?:घटना|हादस|दुर्घटना|मामले)|(?:অন্য একটি|অন্য এক|অপর|আর একটি|দ্বিতীয়) |"
    r"অন্য ?দিকে|(?:दुसऱ्या|अन्य एका) (?:घटने|अपघात)|மற்றொரு "
)
_EDGES = ".,;:!?।॥|…\"'“”‘’«»*#–—-\u200b\u200c\u200d\ufeff"
_CLINGING = frozenset(_EDGES + "()[] \n")


def frames_of(text: str, spans: Sequence[Span]) -> list[Frame]:
    """One frame for each event, by their number of spans, which counts double for the opening one."""
    events: dict[int, list[Span]] = {}
    for span, event in zip(spans, link(text, spans)[1], strict=False):
        events.setdefault(event, []).append(trimmed(span))
    frames, lead = [], min(events, default=0)
    for event in sorted(events, key=lambda event: -len(events[event]) * (1 + (event == lead))):
        own = events[event]
        subtypes = [span.type for span in own if span.type]
        subtype = max(dict.fromkeys(subtypes), key=subtypes.count)
        frames.append(Frame(CLASS_OF[subtype], subtype, spans=own))
    return frames


def link(text: str, spans: Sequence[Span]) -> tuple[list[int], list[int]]:
    """For each span, the positions of its trigger and of its event's first one. Empty without a trigger."""
    triggers = [at for at, span in enumerate(spans) if span.type]
    if len(triggers) < 2:
        return triggers * len(spans), triggers * len(spans)
    starts = [span.start for span in spans]
    openings = [0, *map(re.Match.end, _SENTENCE_END.finditer(text, 0, max(starts)))]
    sentences = [bisect_right(openings, start) - 1 for start in starts]
    heads = _attach(spans, sentences, triggers)
    beside = {
        (head, span.label): span
        for span, head, sentence in zip(spans, heads, sentences, strict=True)
        if not span.type and sentence == sentences[head]
    }
    lead = [*openings, len(text)][sentences[triggers[0]] + 1]
    own_years = {int(year) for year in _YEAR.findall(text, 0, lead)}

    def occasion(at: int, main: int) -> str | None:
        """What sets a mention apart from the first of its family, if anything does."""
        span, time, place = spans[at], beside.get((at, "TIME")), beside.get((at, "PLACE"))
        if time and (year := _YEAR.search(time.text)) and int(year[0]) not in own_years:
            return f"year {int(year[0])}"
        if time and _PAST.search(time.text):
            return f"sentence {sentences[at]}"
        if place and _ANOTHER.search(text, max(openings[sentences[at]], span.start - 200), span.end + 1):
            return f"sentence {sentences[at]}"
        # A round-up of briefs: another kind of attack, say, with a new place and a toll, past the lead.
        if span.type != spans[main].type and _FAMILY[span.type or ""] != _ACCIDENTS:
            told = place and (at, "CASUALTIES") in beside and sentences[at] > sentences[main] + 2
            if place and told and place.text[:4] not in text[max(place.start - 2000, 0) : place.start]:
                return span.type
        return None

    firsts: dict[tuple[str, str | None], int] = {}
    events: dict[int, int] = {}
    occasions: dict[int, str | None] = {}
    for at in triggers:
        span, sentence = spans[at], sentences[at]
        if at - 1 in events and spans[at - 1].end + 1 == span.start and text[span.start - 2].isalpha():
            events[at] = events[at - 1]  # One phrase, as in "riots erupted".
            continue
        family, apart = _FAMILY[span.type or ""], None
        main = firsts.setdefault((family, None), at)
        if (family, span.type) in firsts:
            apart = span.type
        elif sentence != sentences[main]:
            apart = occasions[sentence] = occasions.get(sentence) or occasion(at, main)
        events[at] = firsts.setdefault((family, apart), at)
    return heads, [events[head] for head in heads]


def _attach(spans: Sequence[Span], sentences: list[int], triggers: list[int]) -> list[int]:
    """The nearest trigger, counting first in sentences. Writers name the event before they give details."""
    heads = [triggers[0]] * triggers[0]
    for before, after in pairwise(triggers):
        heads.append(before)
        for at in range(before + 1, after):
            back = spans[at].start - spans[before].end + 1000 * (sentences[at] - sentences[before])
            ahead = spans[after].start - spans[at].end + 1000 * (sentences[after] - sentences[at])
            heads.append(before if back <= 1.6 * ahead else after)
    return heads + [triggers[-1]] * (len(spans) - triggers[-1])


def trimmed(span: Span) -> Span:
    """Without the punctuation that clings to its first and last words."""
    if span.text[0] not in _CLINGING and span.text[-1] not in _CLINGING:
        return span
    edges = _EDGES + "()[]" * (span.text.count("(") != span.text.count(")") or span.text[0] in "([")
    text = span.text.strip(edges + " \n")
    if not text or text == span.text:
        return span
    start = span.start + span.text.index(text)
    return Span(start, start + len(text), span.label, text, span.type)
