// Pieces that several views share.

import { calendarDate, dateTime, ms, when } from "../clock.js";
import { h, icon } from "../dom.js";
import { TOLLS, languageName, number, placeName, readersLanguage, typeName } from "../words.js";

/** For people's own words, which bring their direction and language with them. */
export const spoken = (lang) => ({ dir: "auto", lang });

export const timeStamp = (time) => h("time", { datetime: time, title: dateTime(time) }, when(time));

/** Many exports name an author only by an id. */
export const authorName = (author) => h("bdi", /^\d+$|^did:/.test(author) ? `Account ${author}` : author);

export function panel(title, ...children) {
  return h("section.panel", h("h2", title), ...children);
}

export function emptyState(title, ...advice) {
  return h("div.empty", icon("logo"), h("h2", title), ...advice);
}

function typeBadge(frame) {
  const doubt = frame.disputed ? "disputed" : frame.status;
  const name = typeName(frame.type) + (doubt === "reported" ? "" : ` (${doubt})`);
  return h("span.badge", { "data-class": frame.class }, name);
}

export const singleSourceBadge = (story) => story.single_source && h("span.badge", "Unconfirmed: one source");

function tolls({ casualties }) {
  return TOLLS.filter((kind) => casualties[kind] != null || kind in casualties.vague).map((kind) => ({
    kind,
    figure: casualties[kind] == null ? `“${casualties.vague[kind]}”` : number(casualties[kind]),
    unconfirmed: casualties.unconfirmed.includes(kind),
  }));
}

/** The story's type and place, by which filters go, with what else was known by the end of `event`. */
export function frameAsOf({ frame }, event) {
  const then = event.frame ?? { status: frame?.status, casualties: { vague: {}, unconfirmed: [] } };
  return frame && { ...then, class: frame.class, type: frame.type, place: frame.place };
}

export const headlineTime = (event) =>
  event.evidence.find((post) => post.id === event.headline_post_id)?.time ?? event.first_seen;

export function frameLine(frame) {
  return [
    typeBadge(frame),
    frame.place && h("span.where", icon("pin"), h("bdi", placeName(frame.place))),
    tolls(frame).map(({ kind, figure, unconfirmed }) =>
      h(unconfirmed ? "span" : "span.toll", `${figure} ${kind}`, unconfirmed && h("small", " (one source)")),
    ),
  ];
}

/** `grounds` gives the posts that a fact rests on, which a click on it then opens. */
export function frameFacts(frame, grounds = () => []) {
  const opening = (name, ...shown) => {
    const posts = grounds(name);
    return posts.length ? h("details", h("summary", shown), posts) : h("div", shown);
  };
  const fact = (name, label, value, exact) =>
    value && [h("dt", name), h("dd", opening(label, h("bdi", value), exact && h("small", exact)))];
  const figures = tolls(frame).map(({ kind, figure, unconfirmed }) =>
    opening(kind, h("strong", figure), h("span", kind), unconfirmed && h("small", "one source")),
  );
  return [
    figures.length > 0 && h("div.figures", figures),
    h(
      "dl.facts",
      [h("dt", "Type"), h("dd", typeBadge(frame))],
      fact("Place", "PLACE", frame.place && placeName(frame.place)),
      frame.time?.iso
        ? fact("Time", "TIME", calendarDate(frame.time.iso), `“${frame.time.text}”`)
        : fact("Time", "TIME", frame.time?.text),
      fact("Cause", "REASON", frame.reason),
    ),
  ];
}

/** A story leads with its strongest event, whose headline may since have been overtaken. */
export function latestLine(story, event) {
  const overtaken = story.latest_headline !== event.headline && ms(story.last_seen) > ms(event.window_end);
  return overtaken && h("p.latest", h("strong", "Latest"), h("bdi", story.latest_headline));
}

export function readableLine({ headlines }, event) {
  const lang = readersLanguage(headlines);
  const isNeeded = lang && lang !== event.lang && headlines[lang] !== event.headline;
  return isNeeded && h("p.latest", h("strong", `In ${languageName(lang)}`), h("bdi", { lang }, headlines[lang]));
}

/** Marks `event`. Until it has a mark of its own, the last of the `labels` shows. */
export function labelButtons(event, labels) {
  const marked = Object.hasOwn(labels, event.id) ? event.id : Object.keys(labels).at(-1);
  const label = labels[marked];
  const button = (news, name, key) =>
    h(
      `button.${name}`,
      {
        "data-action": "label",
        "data-news": String(news),
        "data-key": `${name} ${event.id}`,
        "aria-pressed": String(label === news),
        title: `${news ? "News" : "Not news"} (${key})`,
      },
      icon(name),
      h("span", news ? "News" : "Not news"),
    );
  const verdict = { "data-event": event.id, "data-marked": marked, "data-shown": label?.toString() };
  return h("div.verdict", verdict, button(true, "yes", "y"), button(false, "no", "n"));
}
