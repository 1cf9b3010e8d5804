"""How well frames are found: python -m benchmarks.tagging [shipped | all]

Alone, it holds out one fold of the English articles. `all` cross-validates the three labelled languages,
in about ten minutes. `shipped` scores the shipped models on everything that they have not seen.
"""

import sys
import tarfile

from benchmarks.folds import FOLDS, folds
from benchmarks.plain_crf import plain_crf
from newsburst.evaluation.frames import score_links, score_spans
from newsburst.frames.grouping import frames_of
from newsburst.frames.labels import ROLES, SUBTYPES
from newsburst.frames.svc import load_svc
from newsburst.frames.tagger import LANGUAGES, Tagger, load_tagger
from newsburst.learning.tagger.svc import train_svc
from newsburst.sources.ednil import read_ednil
from training.data import data_file
from training.tagger import corpus
from training.tagger.recipe import train_default
from training.tagger.sentences import checks

SYSTEMS = {
    "svc": lambda training, texts, lang: train_svc(training, lang).tag(texts),
    "plain CRF": lambda training, texts, lang: plain_crf(training, texts),
    "default": lambda training, texts, lang: Tagger(train_default(training, lang)).tag(texts),
}


def show(name, found, articles, details=False):
    scores = score_spans(found, [article.spans for article in articles])
    print(f"{name}: task 1 {scores['task1']['f1']:.3f}, task 2 {scores['task2']['f1']:.3f}", flush=True)
    if details:
        print("  F1:", *(f"{role} {scores[role]['f1']:.2f}" for role in ROLES))
        rows = {subtype: scores[subtype] for subtype in SUBTYPES if scores.get(subtype, {}).get("labelled")}
        print(
            "  recall:",
            *(f"{subtype} {row['recall']:.2f} ({row['labelled']})" for subtype, row in rows.items()),
        )
        print(f"  articles without a frame: {sum(not spans for spans in found)} of {len(found)}")


def cross_validate(lang, held_out):
    articles = corpus.labelled(lang)
    pairs = list(zip(articles, folds([article.text for article in articles]), strict=True))
    for name, system in SYSTEMS.items():
        tested, found = [], []
        for fold in held_out:
            unseen = [article for article, own in pairs if own == fold]
            found += system(
                [article for article, own in pairs if own != fold], [a.text for a in unseen], lang
            )
            tested += unseen
        show(f"{lang} {name}", found, tested, details=name == "default")


def shipped(lang):
    tagger = load_tagger(lang)
    if lang not in corpus.HUMAN_LABELLED:
        ours = corpus.labelled(lang, "test")
        texts = [article.text for article in ours]
        answers = {"svc": load_svc(lang).tag(texts), "plain CRF": plain_crf(corpus.labelled(lang), texts)}
        answers["default"] = tagger.tag(texts)
        for name, found in answers.items():
            show(f"{lang} {name}", found, ours, details=name == "default")
    if lang in ("hi", "bn"):
        with tarfile.open(data_file(f"news/{lang}-xml.tar.xz")) as archive:
            files = (archive.extractfile(member) for member in archive if member.isfile())
            print(
                lang,
                "links:",
                score_links([read_ednil(file.read().decode("utf-8-sig"), "") for file in files]),
            )
    else:
        calm = tagger.tag(corpus.unseen_calm_texts(lang))
        print(f"{lang} calm texts with a frame: {sum(map(bool, calm)) / len(calm):.1%} of {len(calm):,}")
    subtypes, texts = zip(*checks(lang), strict=True)
    found = [
        [frame.type for frame in frames_of(*pair)] for pair in zip(texts, tagger.tag(texts), strict=True)
    ]
    wrong = [
        (wanted, got) for wanted, got in zip(subtypes, found, strict=True) if (got or [None])[0] != wanted
    ]
    calm = subtypes.count(None)
    print(f"{lang} written checks: {len(texts) - calm} disasters and {calm} calm; wrong: {wrong}")


if __name__ == "__main__":
    if sys.argv[1:] == ["shipped"]:
        for language in LANGUAGES:
            shipped(language)
    elif sys.argv[1:] == ["all"]:
        for language in corpus.HUMAN_LABELLED:
            cross_validate(language, range(FOLDS))
    else:
        cross_validate("en", [0])
