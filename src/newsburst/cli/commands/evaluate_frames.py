import json

from newsburst.cli.commands.extract import Lang, Model
from newsburst.cli.commands.train_tagger import Labelled


def evaluate_frames(inputs: Labelled, model: Model = "default", lang: Lang = None) -> None:
    """Score a tagger on labelled articles: both EDNIL tasks, each role and subtype, and the links."""
    from newsburst.evaluation.frames import score_links, score_spans
    from newsburst.pipeline.extraction import choose, extract_articles
    from newsburst.sources.labelled import read_labelled

    choice = choose(model, lang, frames=False)
    articles = read_labelled(inputs)
    results = list(extract_articles(articles, choice, frames=False))
    scores = score_spans([result.spans for result in results], [result.article.spans for result in results])
    if links := score_links(articles):
        scores["links"] = links
    lines = [f'"articles": {len(results)}', *(f'"{name}": {json.dumps(row)}' for name, row in scores.items())]
    print("{\n  " + ",\n  ".join(lines) + "\n}")
