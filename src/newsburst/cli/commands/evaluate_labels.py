import logging

from newsburst.cli.commands.label import Candidates, Db, Labels
from newsburst.model.errors import NewsburstError


def evaluate_labels(candidates: Candidates = None, labels: Labels = None, db: Db = None) -> None:
    """The paper's precision and recall of a filter, from labelled candidates, as JSON."""
    import msgspec

    from newsburst.evaluation.labels import open_sheet
    from newsburst.evaluation.verdicts import score_verdicts

    log = logging.getLogger("newsburst")
    with open_sheet(candidates, labels, db) as sheet:
        given = sheet.labels()
    verdicts = [(label.news, sheet.kept[label.event_id]) for label in given if label.event_id in sheet.kept]
    if not verdicts:
        raise NewsburstError(
            f"{sheet.path} has no label for these candidates; `newsburst label` collects them"
            + (", and --labels names another file." if candidates else ".")
        )
    if len(given) > len(verdicts):
        log.warning("Left out %d labels whose candidates are not here.", len(given) - len(verdicts))
    if len(verdicts) < len(sheet.kept):
        log.info("These figures rest on %d labelled candidates of %d.", len(verdicts), len(sheet.kept))
    scores = score_verdicts(verdicts)
    if candidates and all(sheet.kept.values()):
        log.warning("Recall is unknown without the rejected candidates; detect with --all.")
        scores = msgspec.structs.replace(scores, recall=None, f1=None)
    print(msgspec.json.encode(scores).decode())
