"""A frame without the words and figures of deleted posts and accounts."""

from collections.abc import Collection

from msgspec.structs import replace

from newsburst.frames.posts.tolls import casualties_of
from newsburst.model.frame import TOLLS, Frame


def without_posts(frame: Frame, post_ids: Collection[str], authors: Collection[str] = ()) -> Frame:
    tolls = frame.casualties
    gone = {*post_ids, *(report.post_id for report in tolls.reports if report.source in authors)}
    spans = [span for span in frame.spans if span.post_id not in gone]
    left = [report for report in tolls.reports if report.post_id not in gone]
    if len(spans) == len(frame.spans) and len(left) == len(tolls.reports):
        return frame
    quoted, place, time = {(span.label, span.text) for span in spans}, frame.place, frame.time
    if place and ("PLACE", place.text) not in quoted:
        place = replace(place, text=place.name or "")
    if time and ("TIME", time.text) not in quoted:
        time = replace(time, text=time.iso or "")
    counting = [span.text for span in spans if span.label == "CASUALTIES"]
    vague = {kind: word for kind, word in tolls.vague.items() if any(word in text for text in counting)}
    return replace(
        frame,
        place=place,
        time=time,
        casualties=casualties_of(left, [kind for kind in TOLLS if getattr(tolls, kind) is not None], vague),
        reason=frame.reason if ("REASON", frame.reason) in quoted else None,
        spans=spans,
        disputed=frame.disputed and any(span.label == "DENIAL" for span in spans),
    )
