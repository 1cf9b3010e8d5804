import { percent, tollChart, volumeChart } from "../charts.js";
import { dateTime, ms, periodName } from "../clock.js";
import { h, icon, outsideLink } from "../dom.js";
import { disasterMap, isLocated } from "../map.js";
import { listAddress, storyAddress } from "../route.js";
import { counted, languageName, number, sentence } from "../words.js";
import {
  authorName,
  emptyState,
  frameFacts,
  frameLine,
  labelButtons,
  latestLine,
  panel,
  singleSourceBadge,
  spoken,
  timeStamp,
} from "./parts.js";

export async function storyView({ id, asked }, { source, lastList }) {
  const detail = await source.story(id);
  const back = h("a.back", { href: lastList, "data-key": "back" }, icon("back"), "All stories");
  if (!detail) {
    const advice = h("p", "A later run may have replaced it, or its posts were deleted.");
    return { title: "Story not found", body: [back, emptyState("This story is not here", advice)] };
  }
  const { story, volume, tolls, events, labels } = detail;
  const strongest = events.toSorted((a, b) => b.kept - a.kept || b.score - a.score)[0];
  const event = events.find((each) => each.id === asked.event) ?? strongest;
  const told = events.filter((each) => each.kept || each === event);
  const [first] = story.evidence;
  const others = event.evidence.filter((post) => post.id !== first?.id);
  const [mainToll, ...otherTolls] = tolls.map((toll) => tollPanel(toll, volume));
  const buttons = ({ id }) => source.label && labelButtons({ id }, id in labels ? { [id]: labels[id] } : {});
  const card = { story, event };
  const body = [
    back,
    storyHeader(story, event, buttons(event)),
    h(
      "div.columns",
      h(
        "div",
        panel(["Volume", volumeLegend(story.volume.length > 1)], volumeChart(volume, event)),
        mainToll,
        first && panel("First report", quotedPost(first)),
        others.length > 0 && panel("Evidence", others.map(quotedPost)),
        otherTolls,
      ),
      h(
        "aside",
        story.frame &&
          panel(
            "What is known",
            frameFacts(story.frame),
            isLocated(card) && disasterMap([card], { aspect: 1.6 }),
          ),
        told.length > 1 &&
          panel(
            "Developments",
            h(
              "ol.developments",
              told.map((each) => development(each, event, story, buttons(each))),
            ),
          ),
        whyPanel(event),
      ),
    ),
  ];
  return { title: event.headline, body };
}

function storyHeader(story, event, buttons) {
  const kicker = [
    !event.kept && h("span.badge", "Rejected"),
    singleSourceBadge(story),
    story.frame && frameLine(story.frame),
  ];
  const [start, end] = [story.volume[0].start, story.volume.at(-1).end];
  const search = (phrase) => h("a", { href: listAddress({ q: `"${phrase}"` }) }, h("bdi", phrase));
  return h(
    "header.story",
    h("div.kicker", kicker),
    h("h1", spoken(event.lang), event.headline),
    latestLine(story, event),
    h("p.chips", spoken(event.lang), event.segments.map(search)),
    h(
      "div.byline",
      h(
        "p.meta",
        h("strong", counted(story.n_sources, "source")),
        h("span", `${counted(story.n_posts, "post")}, ${periodName(start, end)}`),
        h("span", "First seen ", timeStamp(story.first_seen)),
        story.langs.length > 0 && h("span", story.langs.map(languageName).join(", ")),
      ),
      buttons,
    ),
  );
}

function volumeLegend(isLong) {
  return h(
    "span.legend",
    h("span.chosen", isLong ? "This development" : "Posts"),
    isLong && h("span.rest", "Other posts"),
    h("span.usual", { title: "How often its strongest phrase is usually used" }, "Expected"),
  );
}

function quotedPost(post) {
  return h(
    "figure.post",
    h("blockquote", { dir: "auto" }, unescaped(post.text)),
    h(
      "figcaption.meta",
      post.author && h("strong", authorName(post.author)),
      h("span", dateTime(post.time)),
      outsideLink(post.link, "Open the post"),
    ),
  );
}

function development(event, chosen, story, buttons) {
  const link = {
    href: storyAddress(story.id, event.id),
    "data-key": `event ${event.id}`,
    ...spoken(event.lang),
  };
  return h(
    "li",
    { "aria-current": event === chosen && "true" },
    h(
      "p.meta",
      h("strong", periodName(event.window_start, event.window_end)),
      h("span", counted(event.n_sources, "source")),
    ),
    h("a.stop", link, event.headline),
    buttons,
  );
}

function tollPanel({ kind, reports, stood }, volume) {
  const dated = reports.filter((report) => report.time).sort((a, b) => ms(a.time) - ms(b.time));
  const row = (report, i) => {
    const backing = reports.filter(({ count }) => count === report.count).length;
    return h(
      "tr",
      { "aria-current": stood.length > 0 && i === 0 && "true" },
      h("th", number(report.count)),
      h("td", h("bdi", `“${report.text}”`), report.source && h("small", authorName(report.source))),
      h("td", report.time && dateTime(report.time), h("small", counted(backing, "report"))),
    );
  };
  const changes = new Set(dated.map(({ count }) => count)).size > 1;
  const legend = h("span.legend", h("span.chosen", "Accepted figure"), h("span.reported", "One report"));
  return panel(
    [`Reported ${kind}`, stood.length ? changes && legend : h("span", "Unconfirmed")],
    changes && tollChart(dated, stood, volume),
    h("div.scrolls", h("table.tolls", h("tbody", (stood.length ? stood : reports).toReversed().map(row)))),
  );
}

/** Tables often hold posts as Twitter sent them, with these three escaped. The result is still only text. */
function unescaped(text) {
  return text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
}

function whyPanel(event) {
  const { observed, expected, features, rejected } = event.why;
  const bar = (name, value, text) =>
    h(
      "div.bar",
      h("span", name),
      h("strong", text),
      h("i", { style: { width: percent(value / Math.max(observed, expected, 1)) } }),
    );
  const usual = expected < 1 ? "fewer than 1" : `about ${number(Math.round(expected))}`;
  const feature = ([name, value]) => [
    h("dt", name.replaceAll("_", " ")),
    h("dd", value === null ? "–" : number(value)),
  ];
  return panel(
    event.kept ? "Why it was picked" : "Why it was rejected",
    rejected && h("p", h("strong", `${sentence(rejected)}.`)),
    h(
      "p",
      `${counted(observed, "source")} used “`,
      h("bdi", event.segments[0]),
      `” in this window, where ${usual} would be usual.`,
    ),
    h("div.bars", bar("Observed", observed, number(observed)), bar("Expected", expected, number(expected))),
    h(
      "dl.measures",
      [h("dt", "Newsworthiness"), h("dd", `${event.score.toFixed(2)} of 1`)],
      [h("dt", "Rank in its window"), h("dd", event.rank)],
      event.n_authors > 0 && [h("dt", "Authors"), h("dd", number(event.n_authors))],
    ),
    h(
      "details",
      h("summary", "The filter’s features"),
      h("dl.measures", Object.entries(features).map(feature)),
    ),
  );
}
