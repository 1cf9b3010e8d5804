"""What can be made of a window without the running stories, and so by a worker ahead of the tracker."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from newsburst.detection.context import Judged, WindowContext
from newsburst.stories.measuring.wording import Wording, wording_of
from newsburst.stories.tracking.claims import Claims
from newsburst.stories.tracking.groups import Part
from newsburst.stories.tracking.policy import Policy
from newsburst.stories.tracking.promoting import grave_candidates
from newsburst.stories.tracking.settled import NOTHING_SETTLED, Settled
from newsburst.stories.tracking.splitting import SIDE_AMONG_OUTLETS, SIDE_IN_A_CROWD, parts_of


@dataclass(frozen=True)
class Findings:
    context: WindowContext
    judged: Judged | None
    wording: Wording
    claims: Claims
    settled: Settled
    parts: list[Part]
    """Of the kept candidates, in their order."""

    def keeping(self, candidates: list[int], policy: Policy) -> Self:
        if not (self.judged and candidates):
            return self
        rows = {candidate: self.judged.candidates.posts.row(candidate) for candidate in candidates}
        least_side = SIDE_AMONG_OUTLETS if self.context.is_desk else SIDE_IN_A_CROWD
        more = parts_of(rows, self.settled.placed, self.claims, least_side if policy.reshapes else None)
        reasons = [None if one in rows else why for one, why in enumerate(self.judged.verdicts.reasons)]
        return replace(
            self,
            judged=self.judged._replace(verdicts=replace(self.judged.verdicts, reasons=reasons)),
            parts=sorted([*self.parts, *more], key=lambda part: part.candidate),
        )


def findings_of(
    context: WindowContext,
    judged: Judged | None,
    policy: Policy,
    settled: Settled = NOTHING_SETTLED,
    met_until: float = -np.inf,
) -> Findings:
    claims = Claims(context.window)
    kept = [*judged.kept, *grave_candidates(context, judged, settled.waiting, claims)] if judged else []
    return Findings(context, judged, wording_of(context, met_until), claims, settled, []).keeping(
        kept, policy
    )
