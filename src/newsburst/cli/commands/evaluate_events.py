import json
import logging
from pathlib import Path
from typing import Annotated

from typer import Argument

from newsburst.model.errors import NewsburstError


def evaluate_events(
    events: Annotated[Path, Argument(help="What `detect -o FILE.jsonl` wrote, or - for standard input.")],
    gold: Annotated[Path, Argument(help="A CSV table of labelled posts, with the columns id and event.")],
) -> None:
    """Precision, recall, duplicates, purity and story F1 against labelled posts, as JSON."""
    from newsburst.evaluation.events import Reported, read_gold, score_events
    from newsburst.evaluation.lines import EVENTS, read_lines

    candidates, labels = read_lines(events, Reported, EVENTS), read_gold(gold)
    kept = [event for event in candidates if event.kept]
    scores = score_events(kept, labels)
    if candidates and not any(str(post) in labels for event in candidates for post in event.post_ids):
        raise NewsburstError(
            f"No id in {gold} is among the events' posts; check that both are of one stream, that detect "
            "took the right --id-column, and that no spreadsheet has rounded the ids."
        )
    if len(kept) < len(candidates):
        logging.getLogger("newsburst").info("Left out %d rejected candidates.", len(candidates) - len(kept))
    print(json.dumps(scores))
