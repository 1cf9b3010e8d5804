"""Whether a file's numeric dates begin with the day, the month or the year."""

import re
from dataclasses import dataclass, field
from datetime import date

from newsburst.model.errors import NewsburstError
from newsburst.sources.options import DATE_ORDERS


class AmbiguousDateError(NewsburstError):
    """Nothing read so far says in which order the dates are written."""


@dataclass
class DateOrder:
    given: str | None = None
    more_to_come: bool = False
    """Later dates may yet show that the year comes first, so a lone 24/03/10 settles nothing."""
    seen: dict[str, dict[str, date]] = field(default_factory=dict)
    """Each date that could be read in some order, with its readings."""

    def decide(self) -> str:
        """The order that all the dates seen so far bear out."""
        if self.given or not self.seen:
            return self.given or "dmy"
        if self._year_comes_first():
            return "ymd"
        proofs: dict[str, str] = {}
        for written, readings in self.seen.items():
            if len(orders := readings.keys() - {"ymd"}) == 1:
                proofs.setdefault(orders.pop(), written)
        if len(proofs) == 2:
            raise NewsburstError(
                f"{proofs['dmy']!r} has the day first but {proofs['mdy']!r} the month; "
                "write the dates one way, or choose with --date-order dmy or mdy."
            )
        for written, readings in self.seen.items() if not proofs else ():
            dotted = re.search(r"\d\. ?\d+\.", written)  # No country puts the month first with dots.
            if readings.get("dmy") != readings.get("mdy") and not dotted:
                raise AmbiguousDateError(
                    f"the date {written!r} may have the day or the month first; pass --date-order dmy or mdy."
                )
        return next(iter(proofs), "dmy")

    def _year_comes_first(self) -> bool:
        """Read from the wrong end, a few days spread over as many years."""
        dates = {order: [one[order] for one in self.seen.values() if order in one] for order in DATE_ORDERS}
        if len(dates["ymd"]) < 0.9 * len(self.seen):
            return False
        spans = {order: (max(days) - min(days)).days for order, days in dates.items() if days}
        if spans["ymd"]:
            usual = max(("dmy", "mdy"), key=lambda order: len(dates[order]))
            return usual not in spans or spans[usual] > max(300, 4 * spans["ymd"])
        written, readings = next(iter(self.seen.items()))
        # Dashes are the habit of those who put the year first, and a recent year is the likelier one.
        year = readings.get("ymd", date.min).year
        is_likely = "-" in written and all(year >= day.year for day in readings.values())
        if len(set(readings.values())) > 1 and (self.more_to_come or is_likely):
            raise AmbiguousDateError(
                f"the date {written!r} may have the year first or last; pass --date-order ymd, dmy or mdy."
            )
        return False
