"""The paper's precision and recall (eq. 15 and 16), from labelled candidates."""

from collections.abc import Sequence

from msgspec import Struct


class VerdictScores(Struct, frozen=True):
    """A row of the paper's Table 6. A ratio of nothing is None."""

    candidates: int
    news: int
    kept: int
    kept_news: int
    precision: float | None
    recall: float | None
    """Of the news that became candidates; what the earlier stages missed does not count."""
    f1: float | None


def score_verdicts(verdicts: Sequence[tuple[bool, bool]]) -> VerdictScores:
    """Each pair says whether a candidate is news, and whether it was kept."""
    news = sum(is_news for is_news, _ in verdicts)
    kept = sum(is_kept for _, is_kept in verdicts)
    right = verdicts.count((True, True))
    ratios = _ratio(right, kept), _ratio(right, news), _ratio(2 * right, kept + news)
    return VerdictScores(len(verdicts), news, kept, right, *ratios)


def _ratio(part: int, whole: int) -> float | None:
    return round(part / whole, 3) if whole else None
