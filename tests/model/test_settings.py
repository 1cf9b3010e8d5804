from datetime import timedelta

import pytest

from newsburst import Monitor, UsageError, detect
from newsburst.model.settings import parse_duration


@pytest.mark.parametrize(("text", "minutes"), [("1m", 1), ("15Min", 15), ("1.5H", 90), (" 1 D", 1440)])
def test_lengths_of_time(text, minutes):
    assert parse_duration(text) == timedelta(minutes=minutes)


@pytest.mark.parametrize("text", ["1MS", "1ME", "1mo", "1Y", "1Q", "500ms", 60])
def test_other_units_are_refused(text):
    with pytest.raises(UsageError, match="not a length of time"):
        parse_duration(text)


@pytest.mark.parametrize(
    "start", [lambda: detect([], window="1M"), lambda: Monitor(window="1M"), lambda: Monitor(retention="1M")]
)
def test_a_capital_m_is_not_taken_for_minutes(start):
    with pytest.raises(UsageError, match="1m for minutes, or days, like 30d"):
        start()
