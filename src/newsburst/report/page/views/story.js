// A story as it stands now, or as it was known at the end of one development.

import { volumeChart } from "../charts.js";
import { ms, periodName } from "../clock.js";
import { h, icon } from "../dom.js";
import { mergeButton, takeOutButton } from "../editing.js";
import { isLocated, smallMap } from "../map.js";
import { listAddress, storyAddress } from "../route.js";
import { counted, languageName, readersLanguage } from "../words.js";
import { developmentsPanel } from "./developments.js";
import { groundsOf, quotedPost, tollPanel } from "./grounds.js";
import {
  authorName,
  emptyState,
  frameAsOf,
  frameFacts,
  frameLine,
  labelButtons,
  panel,
  singleSourceBadge,
  spoken,
  timeStamp,
} from "./parts.js";
import { whyPanel } from "./why.js";

export async function storyView({ id, asked }, { source, lastList }) {
  const detail = await source.story(id);
  const back = h("a.back", { href: lastList, "data-key": "back" }, icon("back"), "All stories");
  if (!detail) {
    const advice = h("p", "A later run may have replaced it, or its posts were deleted.");
    return { title: "Story not found", body: [back, emptyState("This story is not here", advice)] };
  }
  const { story, volume, tolls, events, labels } = detail;
  const chosen = events.find((each) => each.id === asked.event);
  const event = chosen ?? events.toSorted((a, b) => b.kept - a.kept || b.score - a.score)[0];
  const told = events.filter((each) => each.kept || each === event);
  const end = chosen ? ms(chosen.window_end) : Infinity;
  const frame = chosen ? frameAsOf(story, chosen) : story.frame;
  const heading = chosen ?? currentHeading(story);
  const [first, ...rest] = story.evidence;
  const others = chosen ? chosen.evidence.filter((post) => post.id !== first?.id) : rest;
  const buttons = (each, shown = each.id in labels ? { [each.id]: labels[each.id] } : {}) =>
    source.label && labelButtons(each, shown);
  const controls = (each) => [source.takeOut && takeOutButton(each), buttons(each)];
  const card = { story, event };
  const body = [
    back,
    chosen && thenBanner(story, chosen),
    h(
      "header.story",
      h("div.kicker", !event.kept && h("span.badge", "Rejected"), singleSourceBadge(story), frame && frameLine(frame)),
      h("h1", spoken(heading.lang), heading.headline),
      !chosen && summaryOf(story, heading),
      h("p.chips", spoken(event.lang), event.segments.map(phraseLink)),
      h("div.byline", reachOf(story), source.merge && mergeButton(story), chosen ? buttons(event) : buttons(event, labels)),
    ),
    h(
      "div.columns.whole",
      h(
        "aside.known",
        frame &&
          panel(
            chosen ? "What was known" : "What is known",
            frameFacts(frame, groundsOf(detail, frame, end)),
            isLocated(card) && smallMap([card]),
          ),
      ),
      h(
        "div",
        told.length > 1 && developmentsPanel(told, chosen, story, controls),
        tolls.map((toll) => tollPanel(toll, detail, end)),
        panel(["Volume", volumeLegend(chosen)], volumeChart(volume, chosen), voicesOf(story)),
        first && panel("First report", quotedPost(first)),
        others.length > 0 && panel("Evidence", others.map(quotedPost)),
      ),
      h("aside", whyPanel(event)),
    ),
  ];
  return { title: heading.headline, body };
}

/** In the reader's language, where a post has it. */
function currentHeading({ headline, headlines }) {
  const lang = readersLanguage(headlines) ?? Object.keys(headlines).find((each) => headlines[each] === headline);
  return { lang, headline: headlines[lang] ?? headline };
}

function summaryOf(story, heading) {
  const sentences = story.summary.filter((sentence) => sentence !== heading.headline);
  return sentences.map((sentence) => h("p.summary", { dir: "auto" }, sentence));
}

function thenBanner(story, event) {
  const now = h("a", { href: storyAddress(story.id) }, "Show it as it stands now");
  return h("p.then", `As known on ${periodName(event.window_start, event.window_end)}. `, now);
}

const phraseLink = (phrase) => h("a", { href: listAddress({ q: `"${phrase}"` }) }, h("bdi", phrase));

function reachOf(story) {
  return h(
    "p.meta",
    h("strong", counted(story.n_sources, "source")),
    h("span", `${counted(story.n_posts, "post")}, ${periodName(story.volume[0].start, story.volume.at(-1).end)}`),
    h("span", "First seen ", timeStamp(story.first_seen)),
  );
}

function voicesOf({ langs, outlets }) {
  const row = (name, values) =>
    values.length > 0 && [h("dt", name), h("dd", values.map((value, i) => [i > 0 && ", ", value]))];
  return h("dl.voices", row("Languages", langs.map(languageName)), row("First to post", outlets.map(authorName)));
}

function volumeLegend(chosen) {
  return h(
    "span.legend",
    h("span.chosen", chosen ? "This development" : "Posts"),
    chosen && h("span.rest", "Other posts"),
    h("span.usual", { title: "How often its strongest phrase is usually used" }, "Expected"),
  );
}
