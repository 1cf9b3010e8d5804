from datetime import UTC, datetime

import numpy as np

import newsburst
from newsburst.model.frame import Casualties, Frame, Report
from newsburst.model.posts import microseconds
from newsburst.stories.telling.current_toll import TollCheck
from tests.stories.happenings import posts

MORNING = """Earthquake kills 12 in {town}, police say
{town} earthquake: 12 dead, says civil defence
12 killed as magnitude 6.4 earthquake hits {town}
Strong earthquake kills 12 people in {town}
Earthquake in {town} leaves 12 dead, officials say
Hospitals confirm 12 dead in the {town} earthquake
At least 12 people killed by earthquake in {town}"""
EVENING = """{town} earthquake death toll rises to 57
Rescuers now count 57 dead in {town} after the earthquake"""


def test_an_event_is_not_headed_by_a_toll_that_its_own_posts_overtake():
    rows = posts("a", MORNING, 0, town="Arequipa").vstack(posts("b", EVENING, 0, hour=13, town="Arequipa"))
    [unread], [event] = newsburst.detect(rows, frames=False), newsburst.detect(rows)
    assert "12" in unread.headline and "57" in event.headline
    [post] = [post for post in event.evidence if post.id == event.headline_post_id]
    assert post.text == event.headline and event.evidence[0].id == rows["id"][0]


def test_a_post_from_before_the_first_death_is_worth_less_as_a_headline():
    def report(minute):
        return Report("dead", 9, "", None, time=datetime(2025, 3, 10, 12, minute, tzinfo=UTC))

    times = np.array([microseconds(report(minute).time) for minute in (0, 10, 20)])
    deadly = Frame("NATURAL_DISASTER", "FLOODS", casualties=Casualties(dead=9, reports=[report(10)]))
    before, first, later = TollCheck(deadly).timeliness(times)
    assert before < first == later == 1
    assert list(TollCheck(Frame("NATURAL_DISASTER", "FLOODS")).timeliness(times)) == [1, 1, 1]
