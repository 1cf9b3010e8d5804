// A report answers for itself what the store answers for the served page.

import { start } from "./app.js";
import { ms } from "./clock.js";
import { embedded } from "./dom.js";
import { isCurrent } from "./words.js";

const allCards = embedded.stories.flatMap(({ story, events }) => events.map((event) => ({ story, event })));
const UNSPACED = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]/g;
const ORDERS = {
  top: (a, b) =>
    b.score - a.score || b.n_sources - a.n_sources || ms(a.window_end) - ms(b.window_end) || a.rank - b.rank,
  latest: (a, b) => ms(b.window_end) - ms(a.window_end) || a.rank - b.rank,
};

/** The words between single spaces, folded as the store's index folds them. */
function spaced(text) {
  const folded = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/(?<=[a-z])[\u0300-\u036f]+|[\u00ad\u200c\u200d\ufe0f]/g, "");
  const words = folded
    .normalize("NFC")
    .replaceAll("ß", "ss")
    .replace(UNSPACED, " $& ")
    .match(/[\p{L}\p{N}\p{M}]+/gu);
  return ` ${(words ?? []).join(" ")} `;
}

function matcher(query = "") {
  const parts = (query.match(/["“][^"“”]*["”]|[^\s"“”]+/g) ?? []).filter((part) =>
    /[\p{L}\p{N}]/u.test(part),
  );
  const unfinished = (part, i) => i === parts.length - 1 && !/^["“]/.test(part) && part.length > 2;
  const phrases = parts.map((part, i) => (unfinished(part, i) ? spaced(part).trimEnd() : spaced(part)));
  return (text) => phrases.every((phrase) => text().includes(phrase));
}

function selects({ q, place, type, country, lang, show = "kept", since, until }) {
  const [hasWords, hasPlace, start, end] = [matcher(q), matcher(place), ms(since), ms(until)];
  return (card) => {
    const { event } = card;
    const where = event.frame?.place;
    const places = () => (card.places ??= spaced([where?.text, where?.name, where?.country].join(" ")));
    const words = () =>
      (card.words ??=
        places() +
        spaced(
          [
            event.headline,
            ...event.segments,
            ...event.evidence.map((post) => (event.kept ? post.text : "")),
            event.frame?.type,
          ].join(" "),
        ));
    return (
      (show === "all" || event.kept === (show === "kept")) &&
      (!type || (isCurrent(event.frame) && ["disaster", event.frame.type].includes(type))) &&
      (!country || where?.country === country) &&
      (!lang || event.lang === lang) &&
      ms(event.window_end) > start &&
      ms(event.window_start) < end &&
      hasPlace(places) &&
      hasWords(words)
    );
  };
}

start({
  overview: async () => embedded.overview,
  async stories(chosen, most) {
    const order = ORDERS[chosen.order] ?? ORDERS.top;
    const found = allCards.filter(selects(chosen)).sort((a, b) => order(a.event, b.event));
    const cards = [...Map.groupBy(found, (card) => card.story.id).values()].map(([lead]) => lead);
    // A report has no posts by which to score a part of its period, so there the events' order stands.
    const { start, end } = embedded.overview;
    const isWhole = ms(chosen.since) <= ms(start) && ms(chosen.until) >= ms(end);
    if (isWhole && order === ORDERS.top && (chosen.show ?? "kept") === "kept")
      cards.sort((a, b) => b.story.score - a.story.score);
    return { cards: cards.slice(0, most), more: cards.length > most };
  },
  story: async (id) => embedded.stories.find(({ story }) => story.id === id),
});
