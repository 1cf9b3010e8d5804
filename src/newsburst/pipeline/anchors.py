"""From MediaWiki dumps to a table of anchor probabilities, in two passes.

The first finds the links and sets the plain text aside, compressed. The second counts the articles
that hold each linked phrase. So a dump is decompressed once, and only linked phrases are ever counted.
"""

import io
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np
import polars as pl
from lxml.etree import XMLSyntaxError

from newsburst.background.anchors import KIND, count_links, count_mentions, slots_for
from newsburst.background.sums import Sums
from newsburst.background.table import FileName, check_target, write_table
from newsburst.kernels import Hashes, Ints
from newsburst.model.errors import NewsburstError
from newsburst.pipeline.scratch import scratch_file
from newsburst.pipeline.workers import Progress, Workers, open_workers, unheard
from newsburst.sources.wikipedia import wikitext
from newsburst.sources.wikipedia.dump import (
    Dump,
    Piece,
    Seams,
    Site,
    dump_files,
    read_site,
    split_pages,
    xml_of,
)
from newsburst.sources.wikipedia.pages import read_articles


@dataclass(frozen=True)
class BuiltAnchors:
    articles: int
    skipped: Counter[str]
    anchors: int


@dataclass(frozen=True)
class _Read:
    before: bytes
    after: bytes
    last_title: bytes
    ids: Ints
    skipped: Counter[str]
    keys: Hashes
    linking: Ints
    texts: bytes


def build_anchors(
    dumps: Iterable[str | Path],
    output: FileName,
    templates: Sequence[str] = (),
    cluster: str | None = None,
    progress: Progress = unheard,
) -> BuiltAnchors:
    """`templates` names further templates that mark a disambiguation page."""
    files = [Dump(name) for name in dump_files(dumps)]
    check_target(output, KIND)
    for dump in files:
        dump.check_end()
    total = sum(dump.size or 0 for dump in files) or None
    skipped: Counter[str] = Counter()
    seen: dict[str, Ints] = {}
    sizes = []
    with open_workers(cluster) as workers, scratch_file() as texts, scratch_file() as runs:
        links = Sums(runs)
        for dump in files:
            site, reads = _read_dump(dump, templates, workers)
            earlier = seen.get(site.database, np.empty(0, np.int64))
            ids = []
            for read in reads:
                links.add(read.keys, read.linking[:, None].astype(np.uint32))
                sizes.append(texts.write(read.texts))
                skipped += read.skipped
                ids.append(read.ids)
                progress("Reading links", sum(dump.bytes_read for dump in files), total)
            if np.isin(np.concatenate(ids), earlier).any():
                raise NewsburstError(
                    f"{dump.name} repeats articles of an earlier file; give each shard once."
                )
            seen[site.database] = np.concatenate([earlier, *ids])

        keys, linking = map(np.concatenate, zip(*links.parts(), strict=True))
        articles = sum(map(len, seen.values()))
        if not len(keys):
            raise NewsburstError(
                f"Found {articles:,} articles and no link; use a wiki's pages-articles dump."
            )
        slots, places = slots_for(keys)
        holding = np.zeros(len(slots), np.uint32)
        texts.seek(0)
        for numbers, counts in workers.map(_count_mentions, map(texts.read, sizes), slots):
            holding[numbers] += counts.astype(np.uint32)
            progress("Counting phrases", texts.tell(), sum(sizes))
    meta = {"articles": articles, "wikis": sorted(seen)}
    return BuiltAnchors(
        articles,
        skipped,
        write_table(output, KIND, [(keys, np.column_stack([linking, holding[places]]))], meta),
    )


def _read_dump(dump: Dump, templates: Sequence[str], workers: Workers) -> tuple[Site, Iterator[_Read]]:
    pieces = dump.pieces()
    first = next(pieces, b"")
    if not first and not next(pieces, None) and not dump.whole:
        raise dump.cut_off()
    try:
        site = read_site(xml_of(first[:1] if isinstance(first, list) else first), dump.name)
    except (OSError, ValueError) as error:
        raise dump.damaged(error) from None

    def reads() -> Iterator[_Read]:
        seams = Seams(dump)
        for read in workers.map(_read_piece, chain([first], pieces), site.lang, tuple(templates)):
            yield (read := _checked(read, dump))
            for xml in (read.before, read.last_title, read.after):
                dump.note_title(xml)
            if pages := seams.add(read.before + read.after):
                yield _checked(_read_piece(pages, site.lang, templates), dump)
        yield _checked(_read_piece(seams.finish(), site.lang, templates), dump)

    return site, reads()


def _checked(read: _Read | str, dump: Dump) -> _Read:
    if isinstance(read, str):
        raise dump.damaged(read)
    return read


def _read_piece(piece: Piece, lang: str, templates: Sequence[str]) -> _Read | str:
    """A string says why the piece cannot be read."""
    try:
        before, pages, after = split_pages(xml_of(piece))
        articles = read_articles(pages, lang, templates)
    except XMLSyntaxError as error:
        return str(error.msg).partition(", line")[0].strip()
    except (OSError, ValueError) as error:
        return str(error)
    links = wikitext.anchors(articles.wikitexts)
    # An article holds what it links, even where its readers see the link's shorter form.
    linked = links.group_by("article").agg(pl.col("anchor").str.join("\n"))
    texts = io.BytesIO()
    (
        pl.DataFrame({"text": articles.wikitexts})
        .with_row_index("article")
        .join(linked, on="article", how="left")
        .select(
            pl.concat_str(wikitext.plain_text(pl.col("text")), "anchor", separator="\n", ignore_nulls=True)
        )
        .write_ipc(texts, compression="lz4")
    )
    keys, linking = count_links(links["anchor"], links["article"].to_numpy())
    title = pages[max(0, pages.rfind(b"<title>")) :][:1024]
    ids = articles.ids.fill_null(-1).to_numpy()
    return _Read(before, after, title, ids, articles.skipped, keys, linking, texts.getvalue())


def _count_mentions(texts: bytes, slots: Hashes) -> tuple[Ints, Ints]:
    return count_mentions(pl.read_ipc(texts).to_series(), slots)
