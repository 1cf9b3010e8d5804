"""How often the chosen sentence is good, on streams that no model has seen."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from newsburst.detection.headlines.choice import FEATURES, chances_of
from training.headlines.fitting import fit
from training.headlines.groups import FAIR, GOOD, Group
from training.reports.news import fit_news

# Each fold: how the names of its streams begin, and its sources among the grades of news.
FOLDS = {
    "world-2024": (("world-2024",), ("world", "summary-sentence")),
    "europe-2023": (("europe-2023",), ("europe",)),
    "congress-2020": (("congress-2020",), ("congress", "congress-sentence")),
    "congress-2021": (("congress-2021",), ()),
    "India, Telegram, aggregator": (("india", "telegram", "aggregator"), ("india", "telegram", "aggregator")),
    "Events2012": (("events2012",), ("events2012", "raw", "chatter")),
    "Disasters": (("crises", "overlaid"), ("crises",)),
}


def held_out(groups: Sequence[Group]) -> Iterator[tuple[str, Group, list[int]]]:
    """Each group with its fold, and the sentences that the models and `most_typical` choose."""
    for fold, (streams, sources) in FOLDS.items():
        judges, network = fit(groups, fit_news(sources), streams, sources)
        for group in groups:
            if group.stream.startswith(streams):
                features = group.features(judges)
                yield fold, group, [int(chances_of(features, network).argmax()), most_typical(features)]


def table_of(groups: Sequence[Group]) -> Iterator[str]:
    """Of the groups that have a good sentence. A choice without a grade counts as bad."""
    picks = defaultdict[str, list[np.ndarray]](list)
    for fold, group, chosen in held_out(groups):
        if GOOD in group.grades:
            picks[fold].append(group.grades[chosen])
    picks["All"] = [pick for own in picks.values() for pick in own]
    yield "| Held out | Groups | Good | Good or fair | Most typical title: good | Good or fair |"
    yield "|---|--:|--:|--:|--:|--:|"
    for fold, own in picks.items():
        shares = (np.mean(grades >= least) for grades in np.array(own).T for least in (GOOD, FAIR))
        yield f"| {fold} | {len(own)} | {' | '.join(f'{share:.0%}' for share in shares)} |"


def most_typical(features: np.ndarray) -> int:
    """A simple rule: of the sentences that open a post, the nearest to the group's mean vector."""
    columns = dict(zip(FEATURES, features.T, strict=True))
    return int((columns["opens post"] * (1 - columns["pair"]) * columns["typical"]).argmax())
