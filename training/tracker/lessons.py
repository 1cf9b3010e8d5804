"""Running the tracker over a labelled stream, and noting the right answer to each question that it asks."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random

import numpy as np
import polars as pl

from newsburst.detection.learned.network import Network
from newsburst.stories.tracking.groups import Group
from newsburst.stories.tracking.judge import Judge, Question, name_of
from newsburst.stories.tracking.policy import Policy
from newsburst.stories.tracking.tracker import Tracker
from training.tracker.streams import CHATTER, NOT, Stream

# A burst is a happening's if this share of its labelled posts is, and at least two if it has two posts.
MAJORITY = 0.6
PROMPT = 0.6


@dataclass
class Pupil(Judge):
    networks: Mapping[str, Network]

    def network(self, name: str) -> Network:
        return self.networks[name]


@dataclass
class Tutor(Judge):
    """Lets the pupil answer, so that it learns where its own mistakes lead (Ross et al., 2011).

    Without a pupil it gives the right answers itself.
    """

    pupil: Judge | None
    labels: list[str | None] = field(default_factory=list)
    """Of the window's posts."""
    members: dict[str, Counter] = field(default_factory=lambda: defaultdict(Counter))
    chance: Random = field(default_factory=lambda: Random(0))
    lessons: dict[str, list[pl.DataFrame]] = field(default_factory=lambda: defaultdict(list))

    def belongs(self, question: Question) -> np.ndarray:
        right = self._note("belongs", question, [self.labels[post] for post in question.ones])
        return self.pupil.belongs(question) if self.pupil else right

    def same(self, question: Question) -> np.ndarray:
        right = self._note("same", question, self._labels_of(question, question.ones))
        # Left apart now and then, two stories of one happening show what those look like.
        return self.pupil.same(question) if self.pupil else right * (self.chance.random() < PROMPT)

    def sieve(self, is_desk: bool) -> None:
        """Unlikely pairs teach too."""

    def _note(self, name: str, question: Question, ones: list[str | None]) -> np.ndarray:
        columns = {"one": ones, "other": self._labels_of(question, question.others)}
        asked = pl.DataFrame(columns, dict.fromkeys(columns, pl.String))
        # Two pieces of chatter may or may not be about one thing.
        is_known = (pl.col("one") != CHATTER) | (pl.col("other") != CHATTER)
        is_known &= ~pl.col("one").str.starts_with(NOT) | (pl.col("one") == NOT + pl.col("other"))
        asked = asked.with_columns(answer=pl.when(is_known).then(pl.col("one") == pl.col("other")))
        if len(asked):
            lessons = asked.with_columns(features=question.features).drop_nulls()
            self.lessons[name_of(name, question.is_desk)].append(lessons)
        return asked["answer"].cast(pl.Float32).fill_null(0.4).to_numpy(writable=True) * np.float32(0.9)

    def _labels_of(self, question: Question, numbers: np.ndarray) -> list[str | None]:
        labels = {number: self._label_of(question.groups[number]) for number in set(numbers.tolist())}
        return [labels[number] for number in numbers.tolist()]

    def _label_of(self, group: Group) -> str | None:
        votes = sum((self.members[track.id] for track in group.tracks), Counter())
        votes.update(self.labels[row] for part in group.parts for row in part.rows.tolist())
        n_posts = max(votes.total(), 1)
        votes = Counter({label: count for label, count in votes.items() if not _is_unread(label)})
        label, count = max(votes.items(), key=lambda vote: vote[1], default=(None, 0))
        # A story that has gathered several happenings must still be told that it should gather no more.
        least = min(2, n_posts)
        return label if count >= max(least, 0 if group.tracks else MAJORITY * votes.total()) else None


def _is_unread(label: str | None) -> bool:
    return label is None or label.startswith(NOT)


def lessons_in(stream: Stream, pupil: Judge | None) -> dict[str, pl.DataFrame]:
    tutor, tracker = Tutor(pupil), Tracker()
    for findings in stream.windows:
        tutor.labels = list(map(stream.labels.get, findings.context.window.posts["id"]))
        step = tracker.step(findings, Policy(judge=tutor))
        for gone, kept in step.merged.items():
            tutor.members[kept] += tutor.members[gone]
        for post, story in step.posts.select("id", "story_id").iter_rows():
            tutor.members[story][stream.labels.get(post)] += 1
    return {
        name: pl.concat(lessons).with_columns(stream=pl.lit(stream.name))
        for name, lessons in tutor.lessons.items()
    }


def stories_in(stream: Stream, judge: Judge) -> list[list[str]]:
    """The ids of each story's posts."""
    tracker, stories = Tracker(), defaultdict(list)
    for findings in stream.windows:
        step = tracker.step(findings, Policy(judge=judge))
        for gone, kept in step.merged.items():
            stories[kept] += stories.pop(gone, [])
        for post, story in step.posts.select("id", "story_id").iter_rows():
            stories[story].append(post)
    return list(stories.values())
