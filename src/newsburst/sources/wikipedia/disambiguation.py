"""Telling a disambiguation page, which a dump does not flag, from an article."""

from collections.abc import Sequence

import polars as pl

# Whole names only: a longer one, such as "ver desambiguação" or "voir homonymes", heads an article.
TEMPLATES = {
    "ar": ["توضيح"],
    "bn": ["দ্ব্যর্থতা নিরসন"],
    "ca": ["desambiguació"],
    "cs": ["rozcestník"],
    "da": ["flertydig"],
    "de": ["begriffsklärung"],
    "el": ["αποσαφήνιση"],
    "en": [
        "disambiguation",
        "disambiguation cleanup",
        "disambig",
        "disamb",
        "dab",
        "hndis",
        "geodis",
        "numberdis",
    ],
    "es": ["desambiguación", "desambig"],
    "fa": ["ابهام‌زدایی"],
    "fi": ["täsmennyssivu"],
    "fr": ["homonymie"],
    "he": ["פירושונים"],
    "hi": ["बहुविकल्पी शब्द", "बहुविकल्पी"],
    "hu": ["egyért"],
    "it": ["disambigua"],
    "ja": ["aimai", "曖昧さ回避"],
    "ko": ["동음이의"],
    "mr": ["निःसंदिग्धीकरण"],
    "nl": ["dp", "dpintro"],
    "no": ["peker"],
    "pl": ["ujednoznacznienie"],
    "pt": ["desambiguação"],
    "ro": ["dezambiguizare"],
    "ru": ["неоднозначность", "многозначность"],
    "sv": ["förgrening"],
    "ta": ["பக்கவழி நெறிப்படுத்தல்"],
    "tr": ["anlam ayrımı"],
    "uk": ["неоднозначність"],
    "vi": ["trang định hướng"],
    "zh": ["消歧义", "消歧義"],
}
ENGLISH_KINDS = (
    r"(?:[a-z]+ (?:name|title)|letter.number combination|airport|call sign|genus|hospital|mathematical"
    r"|road|school|station)"
)


def is_disambiguation(wikitext: pl.Expr, lang: str, more_templates: Sequence[str] = ()) -> pl.Expr:
    """English names count everywhere, because most wikis redirect them to their own."""
    own = TEMPLATES.get(lang) or [name for names in TEMPLATES.values() for name in names if len(name) > 5]
    names = [
        pl.escape_regex(name.replace("_", " ").strip("{} ")).replace(" ", "[ _]")
        for name in (*own, *TEMPLATES["en"], *more_templates)
    ]
    names.append(f"{ENGLISH_KINDS} disambiguation")
    return wikitext.str.contains(
        rf"__DISAMBIG__|\{{\{{\s*(?i:(?:[^{{}}|:\s]+:)?(?:{'|'.join(names)}))\s*[|}}]"
    )
