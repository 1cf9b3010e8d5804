// A report answers for itself what the store answers for the served page.

import { start } from "./app.js";
import { ms } from "./clock.js";
import { embedded } from "./dom.js";
import { lastWord, matches, parseQuery, searchableLines } from "./query.js";

const allCards = embedded.stories.flatMap(({ story, events }) =>
  events.map((event) => ({ story, event, about: embedded.about[story.id] })),
);
const ORDERS = {
  top: (a, b) =>
    b.score - a.score || b.n_sources - a.n_sources || ms(a.window_end) - ms(b.window_end) || a.rank - b.rank,
  latest: (a, b) => ms(b.window_end) - ms(a.window_end) || a.rank - b.rank,
};

const placeOf = (card) => card.about.place;

function wordsOf(card) {
  const { event, about } = card;
  const posts = event.kept ? event.evidence.map((post) => post.text) : [];
  const own = () => searchableLines([event.headline, ...event.segments, ...posts]);
  return (card.words ??= [own(), about.words, about.place].join(` ${embedded.search.break} `));
}

/** A last word that no story has is taken for unfinished. */
function matcher(query, textOf) {
  if (!query.trim()) return () => true;
  const test = (clauses) => (card) => matches(clauses, textOf(card));
  const last = lastWord(query);
  return test(parseQuery(last && !allCards.some(test(parseQuery(last))) ? `${query}*` : query));
}

function selects({ q = "", place = "", type, country, lang, show = "kept", since, until }) {
  const [hasWords, hasPlace] = [matcher(q, wordsOf), matcher(place.replaceAll(",", " "), placeOf)];
  const [start, end] = [ms(since), ms(until)];
  return (card) => {
    const { event, about } = card;
    return (
      (show === "all" || event.kept === (show === "kept")) &&
      (!type || (about.type && ["disaster", about.type].includes(type))) &&
      (!country || about.country === country) &&
      (!lang || event.lang === lang) &&
      ms(event.window_end) > start &&
      ms(event.window_start) < end &&
      hasPlace(card) &&
      hasWords(card)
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
