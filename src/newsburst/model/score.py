"""How much a story matters. It rests on no other story, so periods and interfaces agree on it."""

from math import log, log10

from newsburst.model.frame import Frame, figures_in

SOURCES_FOR_HALF_SCORE = 20
# What one person counts for, in round figures.
HARM = {"dead": 1, "missing": 0.5, "injured": 0.1, "displaced": 0.001}


def severity_of(frame: Frame | None) -> float:
    """0 without a toll, and 1 more for each tenfold toll."""
    if frame is None or frame.status != "reported":
        return 0
    return log10(1 + sum(HARM[kind] * count for kind, count in figures_in(frame).items()))


def score_of(n_sources: int, n_texts: int, severity: float) -> float:
    """From 0 to 1. Every outlet covers every large story, so their further texts count too, but ever less."""
    if not n_sources:
        return 0
    weight = n_sources * (1 + log(n_texts / n_sources)) * (1 + severity)
    return round(weight / (weight + SOURCES_FOR_HALF_SCORE), 6)
