import logging
from pathlib import Path
from typing import Annotated

import typer

Labelled = Annotated[
    list[Path],
    typer.Argument(
        metavar="LABELLED...", help="EDNIL XML files, JSON Lines with text and spans, or folders."
    ),
]


def train_tagger(
    inputs: Labelled,
    output: Annotated[
        Path, typer.Option("-o", "--output", help="The model to write, for `extract --model`.")
    ],
    lang: Annotated[
        str | None,
        typer.Option("--lang", metavar="CODE", help="The articles' language; detected unless given."),
    ] = None,
) -> None:
    """Train a tagger for one language on labelled articles."""
    from collections import Counter

    from newsburst.frames.languages import languages_of
    from newsburst.frames.tagging.model import write_model
    from newsburst.learning.tagger.training import train
    from newsburst.pipeline.targets import check_targets
    from newsburst.sources.labelled import read_labelled
    from newsburst.text.language import language_code

    check_targets([output], inputs)
    articles = read_labelled(inputs)
    lang = language_code(lang) or Counter(languages_of(articles)).most_common(1)[0][0] or "und"
    log = logging.getLogger("newsburst")
    log.info("Training on %s articles in %r.", f"{len(articles):,}", lang)
    write_model(output, train(articles, lang))
    log.info("Wrote %s; use it with `newsburst extract --model`.", output)
