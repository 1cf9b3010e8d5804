// The front page and the map: two ways to look at the selected stories.

import { atlas } from "../atlas.js";
import { sparkline, storyTimeline } from "../charts.js";
import { isoDay, ms } from "../clock.js";
import { embedded, h } from "../dom.js";
import { isLocated, smallMap } from "../map.js";
import { FILTERS, listAddress, period, selection, storyAddress } from "../route.js";
import { counted, number, sentence } from "../words.js";
import { filterBar, listHeading, spanAddress, withoutFilters } from "./filters.js";
import { healthPanel } from "./health.js";
import { hitsOf } from "./hits.js";
import {
  emptyState,
  frameAsOf,
  frameLine,
  headlineTime,
  labelButtons,
  latestLine,
  panel,
  readableLine,
  singleSourceBadge,
  spoken,
  timeStamp,
} from "./parts.js";

const MOST_ON_MAP = 200;

export async function frontView({ asked }, context) {
  const { overview, shown } = context;
  if (!overview.start) return nothingYet(context);
  const [found, disasters] = await Promise.all([
    cardsFor(asked, context, shown),
    disastersAmong(asked, context, 50),
  ]);
  const title = asked.q
    ? `Stories about “${asked.q.trim()}”`
    : asked.show === "rejected"
      ? "Rejected candidates"
      : `${asked.order === "latest" ? "Latest" : "Top"} stories`;
  const { start, end } = period(asked, overview);
  const leads = !asked.q && asked.show !== "rejected" && asked.order !== "latest";
  const body = [
    listHeading(title, asked, overview),
    filterBar(asked, context),
    h(
      "div.columns",
      h("div", storyList(found, asked, context, leads)),
      h(
        "aside",
        healthPanel(overview.sources),
        labelsPanel(overview.labels, asked),
        mapPanel(disasters.cards),
        found.cards.length > 1 &&
          panel(["Timeline", h("span", "Sources per story")], storyTimeline(found.cards, start, end)),
        phrasesPanel(found.cards),
      ),
    ),
  ];
  return { title, body };
}

export async function mapView({ asked }, context) {
  if (!context.overview.start) return nothingYet(context);
  const { cards, more } = await disastersAmong(asked, context, MOST_ON_MAP);
  const unplaced = cards.filter((card) => !isLocated(card)).length;
  const legend = h(
    "p.legend",
    h("span", { "data-class": "NATURAL_DISASTER" }, "Natural"),
    h("span", { "data-class": "MANMADE_DISASTER" }, "Man-made"),
    h("span.country", "Somewhere in the country"),
    unplaced > 0 && `${counted(unplaced, "story", "stories")} without a known place. `,
    more && `The first ${MOST_ON_MAP} are shown; narrow the period for the rest.`,
  );
  const listed = { cards: cards.slice(0, context.shown), more: cards.length > context.shown };
  const body = [
    listHeading("Disasters", asked, context.overview),
    filterBar(asked, context, asked.type ?? "disaster"),
    atlas(cards),
    legend,
    h("div", storyList(listed, asked, context, false, "disasters")),
  ];
  return { title: "Disasters", body };
}

/** A story that went on after the period is shown, and opens, as it was known then. */
async function cardsFor(asked, { source, overview }, most) {
  const { cards, more } = await source.stories(selection(asked, overview), most);
  const { end } = period(asked, overview);
  const placed = (card) => {
    const goesOn = end < ms(overview.end) && end <= ms(card.story.last_seen);
    return { ...card, goesOn, href: storyAddress(card.story.id, goesOn && card.event.id) };
  };
  return { cards: cards.map(placed), more };
}

const disastersAmong = (asked, context, most) =>
  cardsFor({ ...asked, type: asked.type ?? "disaster" }, context, most);

function storyList({ cards, more }, asked, context, leads, things = "stories") {
  if (!cards.length) return nothingFound(asked, context.overview, things);
  const shared = { ...context, hits: hitsOf(asked.q) };
  return [
    h(
      leads ? "ol.cards.leads" : "ol.cards",
      cards.map((card) => storyCard(card, shared)),
    ),
    more && h("button.more", { "data-action": "more", "data-key": "more" }, "Show more"),
  ];
}

function storyCard(card, { source, arrivals, overview, hits }) {
  const { story, event, labels, goesOn, href } = card;
  const frame = goesOn ? frameAsOf(story, event) : story.frame;
  const time = headlineTime(event);
  const kicker = [
    arrivals.has(story.id) && h("span.badge.fresh", "New"),
    !event.kept && h("span.badge", "Rejected"),
    !event.kept && event.why.rejected && h("span", sentence(event.why.rejected)),
    singleSourceBadge(story),
    frame && frameLine(frame),
  ].filter(Boolean);
  const link = { href, "data-key": `story ${story.id}` };
  return h(
    "li.card",
    h(
      "div.telling",
      kicker.length > 0 && h("div.kicker", kicker),
      h("h2", spoken(event.lang), h("a.stop", link, hits.marked(event.headline))),
      hits.elsewhere(card),
      !goesOn && (readableLine(story, event) || latestLine(story, event)),
      h("p.phrases", spoken(event.lang), event.segments.slice(0, 5).join(" · ")),
      h(
        "p.meta",
        h("strong", counted(story.n_sources, "source")),
        h("span", counted(story.n_posts, "post")),
        timeStamp(time),
        isoDay(story.first_seen) !== isoDay(time) && h("span", "First seen ", timeStamp(story.first_seen)),
        overview.zone === null && h("span", "Last seen ", timeStamp(story.last_seen)),
        story.n_events > 1 && h("span", counted(story.n_events, "development")),
      ),
    ),
    h("div.pulse", sparkline(story.spark), source.label && labelButtons(event, labels)),
  );
}

function labelsPanel(labels, asked) {
  if (!labels || !(labels.news || labels.not_news || asked.show)) return null;
  const { news, not_news, needed } = labels;
  const advice =
    Math.min(news, not_news) < needed
      ? `Training needs at least ${needed} of each.`
      : ["That is enough for ", h("code", "newsburst train filter"), "."];
  return panel("Marks", h("p.marks", h("strong", `${number(news)} news, ${number(not_news)} not news. `), advice));
}

function mapPanel(cards) {
  const link = h("a", { href: listAddress({}, "map") }, "Open the map");
  return cards.some(isLocated) && panel(["Disasters", link], smallMap(cards));
}

/** Each story's strongest phrase, by how far it stands above its usual level. */
function phrasesPanel(cards) {
  const events = cards.map((card) => card.event).filter((event) => event.segments.length);
  const excess = ({ why }) => why.observed - why.expected;
  const distinct = Map.groupBy(
    events.sort((a, b) => excess(b) - excess(a)),
    (event) => event.segments[0].toLowerCase(),
  );
  const rising = [...distinct.values()].slice(0, 8).map(([event]) => event);
  const row = (event) =>
    h(
      "li",
      { style: { "--share": Math.max(excess(event) / excess(rising[0]), 0).toFixed(2) } },
      h("a", { href: listAddress({ q: `"${event.segments[0]}"` }) }, h("bdi", event.segments[0])),
      h("span", { title: "Sources above the usual level" }, `+${Math.max(Math.round(excess(event)), 0)}`),
    );
  return rising.length > 2 && panel("Bursting phrases", h("ul.rising", rising.map(row)));
}

function nothingFound(asked, overview, things) {
  const filtered = FILTERS.some((name) => asked[name]);
  return emptyState(
    filtered ? `No ${things} match` : `No ${things} in this period`,
    asked.show === "rejected" &&
      !overview.path &&
      h("p", "A report holds rejected candidates only if it was made with ", h("code", "--all"), "."),
    h(
      "p",
      filtered && h("a.button", { href: withoutFilters() }, "Clear the search and filters"),
      period(asked, overview).span !== "all" &&
        h("a.button", { href: spanAddress("all") }, "Look at all time"),
      !asked.show && h("a.button", { href: listAddress({ show: "all" }) }, "Include rejected candidates"),
    ),
  );
}

const whyEmpty = (unselected) =>
  unselected
    ? `This report’s query or filters left out all that was found: ${counted(unselected, "story", "stories")}.`
    : "Nothing in these posts was reported by two sources, told of deaths or burst.";

function nothingYet({ source, overview }) {
  const db = overview.path
    ? ` --db ${/[^\w./-]/.test(overview.path) ? `"${overview.path}"` : overview.path}`
    : "";
  const advice = !source.label
    ? h("p", whyEmpty(embedded.n_unselected))
    : overview.sources.length
      ? h("p", "Stories appear here as they break. Bursts can be told once the usual level is known.")
      : [
          h(
            "p",
            "Stories appear here as soon as a detector stores them. In another terminal, try one of these:",
          ),
          h("pre", `newsburst watch bluesky${db}\nnewsburst detect posts.csv${db}`),
        ];
  const title = source.label ? "No stories yet" : "No stories";
  return { title, body: h("div.narrow", emptyState(title, advice), healthPanel(overview.sources)) };
}
