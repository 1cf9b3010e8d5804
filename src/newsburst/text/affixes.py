"""A name without the case ending, postposition or preposition that is written onto it."""

from functools import cache

from newsburst.languages import LANGUAGES
from newsburst.text.passage import fold
from newsburst.text.scripts import languages_of_script, script_of

SHORTEST_STEM = 2


def bare_forms(word: str) -> list[str]:
    """What else a folded word may stand for in any language of its script, the least changed first."""
    script = script_of(word)
    prefixes, endings = _replacements(script, "prefixes"), _replacements(script, "endings")
    cuts = range(1, len(word) - SHORTEST_STEM + 1)
    unprefixed = [new + word[cut:] for cut in cuts for new in prefixes.get(word[:cut], ())]
    stems = [
        form[:cut] + new
        for form in (word, *unprefixed)
        for cut in range(len(form) - 1, SHORTEST_STEM - 1, -1)
        for new in endings.get(form[cut:], ())
    ]
    return [form for form in dict.fromkeys(unprefixed + stems) if form != word]


@cache
def _replacements(script: str, side: str) -> dict[str, list[str]]:
    table: dict[str, list[str]] = {}
    for code in languages_of_script(script):
        for listed in getattr(LANGUAGES[code], side):
            affix, _, replacements = listed.partition(">")
            table.setdefault(fold(affix), []).extend(fold(new.strip("-")) for new in replacements.split("/"))
    return table
