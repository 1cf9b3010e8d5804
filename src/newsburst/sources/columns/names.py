"""The names that people and their tools give to a post's fields."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from newsburst.sources.options import ReadOptions

# Best first, and without case, accents or punctuation.
_USUAL = {
    "time": "createdat createdutc created createdtime createtime createddate datecreated creationdate "
    "creationtime publishedat published pubdate publishdate publisheddate datepublished publicationdate "
    "takenat postedat posted dateposted sentat datetime timestamp timestampms timestamputc time timeutc "
    "date dateutc datetimeutc unixtime unixtimestamp epoch ts seendate datahora data fechahora fecha datum "
    "timeus zeit hora hour heure uhrzeit stunde день дата время час दिनांक तारीख समय",
    "minute": "minute minutes minuto",
    "full_text": "extendedtweetfulltext notetweettext fulltext",
    "text": "text rawcontent content tweet message body selftext post comment article caption captiontext "
    "texto conteudo contenido mensagem mensaje texte inhalt testo текст сообщение पाठ msg "
    "textoriginal textdisplay",
    "summary": "description desc summary snippet videodescription openingtext hitsentence",
    "title": "title headline videotitle titulo titre titel заголовок शीर्षक",
    "card": "linktext linktitle cardtitle embedexternaltitle",
    "id": "idstr id docid guid uuid uri pk idvideoid",
    "author": "userscreenname screenname authorusername userusername authorhandle accountacct handle "
    "username authoruniqueid author user authorname autor auteur usuario автор sender from account channel "
    "channeltitle channelname authordisplayname influencer ownername ownerusername userid authorid authordid "
    "senderid fromid fromiduserid fromidchannelid peeridchannelid",
    "name": "name fullname displayname nickname nome nombre nom имя",
    "publisher": "outlet publisher publishername publishertitle publication newspaper medianame sourcename",
    "site": "source domain site sitename website fonte fuente quelle источник",
    "link": "permalink link url weburl",
    "lang": "lang language langs idioma",
    "repost": "repost isrepost isretweet retweet",
    "reply": "isreply reply",
    "mentions": "mentions",
    "hashtags": "hashtags",
    "urls": "urls outlinks",
    "audience": "visibility reblogvisibility privacy privacystatus chattype channeltype subreddittype peerid",
    "private": "private isprivate protected isprotected userprotected authorprotected userisprivate "
    "ownerisprivate authorprivateaccount",
    "labels": "labels labelsvalues authorlabels",
}
TEXT_ROLES = ("title", "full_text", "text", "summary")
_PREFIXES = ["", *"tweet post status message comment article record data snippet source".split()]  # noqa: SIM905
# Addresses of what a post shows, shares or belongs to.
_OTHER_LINKS = re.compile(
    "image|img|photo|pic|thumb|avatar|icon|cover|media|music|audio|download|profile|author|user|owner|account|"
    "channel|page|source|platform|feed|expanded|external|final|share|quote|parent|reply|card|embed|attach"
)


def plain(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name).casefold())


_RANKS = {
    prefix + plain(name): (role, prefix != "", rank)
    for prefix in reversed(_PREFIXES)
    for role, names in _USUAL.items()
    for rank, name in enumerate(names.split())
    if (prefix, name) not in (("source", "id"), ("source", "url"), ("source", "link"), ("source", "title"))
    and not (prefix and role == "name")
}


@lru_cache(maxsize=4096)
def _rank(name: str) -> tuple[str, bool, int] | None:
    # A remark in brackets, as in "Date (UTC)", is no part of the name.
    return _RANKS.get(plain(re.sub(r"\s*\([^(]*\)\s*$", "", name[:200])))


def asked_for(role: str, options: ReadOptions) -> str | None:
    return getattr(options, f"{role}_column", None)


def candidates(role: str, names: Iterable[str], options: ReadOptions) -> list[str]:
    """The usual columns for a field, best first; or the user's, all of which count, as in "date+time"."""
    if (asked := asked_for(role, options)) is None:
        ranked = [(rank, name) for name in names if (rank := _rank(name)) and rank[0] == role]
        return [name for _, name in sorted(ranked)]
    names = list(names)
    if asked in names:
        return [asked]
    by_plain = {plain(name): name for name in reversed(names)}
    found = [by_plain.get(plain(part)) for part in asked.split("+")]
    return [name for name in found if name] if all(found) else []


def may_be_link(name: str) -> bool:
    """Such as tiktok_url."""
    return (
        name[-4:].lower().endswith(("url", "link"))
        and "." not in name
        and not _OTHER_LINKS.search(plain(name))
    )


def is_wanted(name: str, options: ReadOptions) -> bool:
    asked = (part for role in _USUAL for part in (asked_for(role, options) or "").split("+") if part)
    return _rank(name) is not None or may_be_link(name) or plain(name) in map(plain, asked)


def names_text(names: list[str], options: ReadOptions) -> bool:
    roles = ("text",) if options.text_column else TEXT_ROLES
    return any(candidates(role, names, options) for role in roles)


def names_posts(names: list[str], options: ReadOptions, need_time: bool) -> bool:
    return names_text(names, options) and (not need_time or bool(candidates("time", names, options)))
