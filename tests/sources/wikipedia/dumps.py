"""Dumps written for tests."""

import random
from xml.sax.saxutils import escape


def page(number, text, ns=0, extra="", title=None):
    return (
        f"  <page>\n    <title>{escape(title or f'Page {number}')}</title>\n    <ns>{ns}</ns>\n"
        f"    <id>{number}</id>{extra}\n    <revision>\n      <id>7</id>\n"
        f'      <text bytes="9" xml:space="preserve">{escape(text)}</text>\n    </revision>\n  </page>\n'
    )


def dump(pages, lang="en"):
    return (
        f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="{lang}">\n'
        f"  <siteinfo>\n    <dbname>{lang}wiki</dbname>\n  </siteinfo>\n{''.join(pages)}</mediawiki>\n"
    ).encode()


def articles(*texts, lang="en"):
    return dump([page(number, text) for number, text in enumerate(texts, 1)], lang)


def many_pages(count, words=120):
    chance = random.Random(count)
    vocabulary = ["".join(chance.choices("abcdefgãभार", k=5)) for _ in range(300)]
    forms = ["{}"] * 8 + ["[[{}]]", "[[{} {}]]", "[[{}|{} {}]]", "{}."]
    return [
        page(
            number, " ".join(chance.choice(forms).format(*chance.sample(vocabulary, 3)) for _ in range(words))
        )
        for number in range(1, count + 1)
    ]
