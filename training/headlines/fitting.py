"""Fitting the network that rates a sentence in its group."""

from collections.abc import Collection, Sequence

import numpy as np

from newsburst.detection.headlines.choice import FEATURES, Judges
from newsburst.detection.learned.network import Network
from newsburst.detection.reports.news import NewsModel
from training.headlines.groups import UNGRADED, Group
from training.headlines.wording import fit_plain, fit_preview
from training.network import fit_network

UNITS, PENALTY, PARTS = 16, 5e-3, 5


def fit(
    groups: Sequence[Group], news: NewsModel, streams: tuple[str, ...] = (), sources: Collection[str] = ()
) -> tuple[Judges, Network]:
    """Without the `streams`, and without the `sources` among the grades of news."""
    groups = [group for group in groups if not group.stream.startswith(streams)]
    judges, features, answers = (
        Judges(fit_plain(groups, sources), fit_preview(streams, sources), news),
        [],
        [],
    )
    for part in range(PARTS):
        # The network must see wording judged by weights that did not learn it, or it trusts them too far.
        plain = fit_plain([group for at, group in enumerate(groups) if at % PARTS != part], sources)
        for group in groups[part::PARTS]:
            features.append(group.features(judges._replace(plain=plain))[group.grades > UNGRADED])
            answers.append(group.worth)
    taught, signs = np.vstack(features), np.array(list(FEATURES.values()))
    return judges, fit_network(taught, np.concatenate(answers), np.ones(len(taught)), signs, UNITS, PENALTY)
