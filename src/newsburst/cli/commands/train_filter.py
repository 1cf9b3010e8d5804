import logging
import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def train_filter(
    output: Annotated[Path, Option("--output", "-o", help="The filter file, for `detect --filter`.")],
    labels: Annotated[
        list[Path] | None, Argument(help="What `label` wrote. Without any, the database's labels.")
    ] = None,
    db: Annotated[
        Path | None, Option(help="A database with labels from `label` or from the web page.")
    ] = None,
    preset: Annotated[
        str | None,
        Option(
            help="The preset that found the candidates. Default: duarte if they have the paper's features."
        ),
    ] = None,
    model: Annotated[
        str | None,
        Option(
            help="forest, xgboost, svm, bayes, logistic, or all to compare them and keep the best. "
            "Default: svm for fred, else forest."
        ),
    ] = None,
    rebalance: Annotated[bool, Option(help="Train on at most four negatives for each positive.")] = True,
) -> None:
    """Train a filter on labelled candidates, and report how good it is and which features matter."""
    from newsburst.cli.steps import shown_steps
    from newsburst.detection.learned.files import save_filter
    from newsburst.evaluation.labels import read_label_file
    from newsburst.learning.filters.teaching import report, teach
    from newsburst.pipeline.targets import check_targets
    from newsburst.store.database import Store
    from newsburst.store.labels import read_labels
    from newsburst.text.controls import printable

    sources = list(labels or [])
    given = [label for source in sources for label in read_label_file(source)]
    if db or not labels:
        with Store(db, create=False) as store:
            given += read_labels(store)
            sources.append(store.path)
    check_targets([output], sources)
    latest = {
        label.event_id: label for label in sorted(given, key=lambda label: label.labelled_at.timestamp())
    }
    with shown_steps() as show:
        trained = teach(list(latest.values()), preset, model, rebalance, show)
    trained.card["sources"] = [source.name for source in sources]
    save_filter(trained, output)
    print("\n".join(map(printable, report(trained))))
    flags = ([] if trained.preset == "default" else ["--preset", trained.preset]) + ["--filter", str(output)]
    logging.getLogger("newsburst").info("Wrote %s; detect with %s", output, shlex.join(flags))
