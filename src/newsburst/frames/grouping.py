"""From an article's spans to its events: arguments attach to a trigger, and mentions of one event merge."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence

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
_FAMILY = {subtype: subtype for subtype in CLASS_OF} | {name: kin for kin in _KIN for name in kin.split()}
_SENTENCE_END = re.compile(r"[.।|!?\n](?:(?<=\n)\s*\n|(?<!\n)(?<!\b\w\.)(?<!\.\w\.)[\"”’']?\s)")
_YEAR = re.compile(r"(?:19|20|१९|२०|১৯|২০)\d\d\b")
_PAST = re.compile(
    r"last (?:year|month)|(?:year|month)s? ago|पिछले (?:साल|वर्ष|महीने)|(?:साल|वर्ष) पहले|গত (?:বছর|মাসে)|"
    r"বছর আগে|गेल्या (?:वर्षी|महिन्यात)|वर्षांपूर्वी|கடந்த (?:ஆண்டு|மாதம்)",
    re.IGNORECASE,
)
_ANOTHER = re.compile(
    r"(?:[Ii]n (?:another|a separate|an unrelated|a second|the second)|Another|A separate|Separately|Elsewhere)\b|"
    r"(?:एक अन्य|दूसरी|दूसरा|दूसरे) (?:घटना|हादस|दुर्घटना|मामले)|(?:অন্য একটি|অন্য এক|অপর|আর একটি|দ্বিতীয়) |"
    r"অন্য ?দিকে|(?:दुसऱ्या|अन्य एका) (?:घटने|अपघात)|மற்றொரு "
)
_EDGES = ".,;:!?।॥|…\"'“”‘’«»*#–—-\u200b\u200c\u200d\ufeff"


def frames_of(text: str, spans: Sequence[Span]) -> list[Frame]:
    """One frame for each event, the most mentioned first. `spans` are in text order."""
    events: dict[int, list[Span]] = {}
    for span, event in zip(spans, link(text, spans)[1], strict=False):
        events.setdefault(event, []).append(trimmed(span))
    counted = [(Counter([span.type for span in own if span.type]), own) for own in events.values()]
    counted.sort(key=lambda pair: -pair[0].total())
    frames = []
    for subtypes, own in counted:
        subtype = max(subtypes, key=subtypes.__getitem__)
        frames.append(Frame(CLASS_OF[subtype], subtype, spans=own))
    return frames


def link(text: str, spans: Sequence[Span]) -> tuple[list[int], list[int]]:
    """For each span, the positions of its trigger and of its event's first trigger; none without a trigger."""
    triggers = [at for at, span in enumerate(spans) if span.type]
    if len(triggers) < 2:
        return triggers * len(spans), triggers * len(spans)
    openings = [0, *(end.end() for end in _SENTENCE_END.finditer(text))]
    sentences = [bisect_right(openings, span.start) - 1 for span in spans]
    heads = _attach(spans, sentences, triggers)
    times, placed = {}, set()
    for span, head, sentence in zip(spans, heads, sentences, strict=True):
        if sentence == sentences[head]:
            if span.label == "TIME":
                times[head] = span.text
            elif span.label == "PLACE":
                placed.add(head)
    # The article's own year, where it opens with a date.
    years = {int(year) for year in _YEAR.findall(text, 0, spans[triggers[0]].end + 120)}
    firsts: dict[tuple[str, object], int] = {}
    events, occasions = {}, {}
    for at in triggers:
        span, sentence = spans[at], sentences[at]
        family = _FAMILY[span.type or ""]
        occasion: object = None
        if (family, None) in firsts and sentence != sentences[firsts[family, None]]:
            if (year := _YEAR.search(times.get(at, ""))) and int(year[0]) not in years:
                occasion = int(year[0])
            elif _PAST.search(times.get(at, "")) or (
                at in placed
                and _ANOTHER.search(text, max(openings[sentence], span.start - 200), span.end + 1)
            ):
                occasion = occasions.get(sentence) or ("sentence", sentence)
            elif span.type != spans[firsts[family, None]].type and (
                at in placed or (family, span.type) in firsts
            ):
                occasion = span.type
            else:
                occasion = occasions.get(sentence)
            occasions[sentence] = occasion
        events[at] = firsts.setdefault((family, occasion), at)
    return heads, [events[head] for head in heads]


def _attach(spans: Sequence[Span], sentences: list[int], triggers: list[int]) -> list[int]:
    """The nearest trigger, counting first in sentences. Writers name the event before they give details."""
    heads = [triggers[0]] * triggers[0]
    for before, after in zip(triggers, triggers[1:], strict=False):
        heads.append(before)
        for at in range(before + 1, after):
            back = spans[at].start - spans[before].end + 1000 * (sentences[at] - sentences[before])
            ahead = spans[after].start - spans[at].end + 1000 * (sentences[after] - sentences[at])
            heads.append(before if back <= 1.6 * ahead else after)
    return heads + [triggers[-1]] * (len(spans) - triggers[-1])


def trimmed(span: Span) -> Span:
    """Without the punctuation that clings to its first and last words."""
    edges = _EDGES + "()[]" * (span.text.count("(") != span.text.count(")") or span.text[0] in "([")
    text = span.text.strip(edges + " \n")
    if not text or text == span.text:
        return span
    start = span.start + span.text.index(text)
    return Span(start, start + len(text), span.label, text, span.type)
