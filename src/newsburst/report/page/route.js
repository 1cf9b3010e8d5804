// The address holds the whole state of a view, so that any view can be bookmarked or sent.

import { DAY, HOUR, addDays, isoDay, midnight, ms } from "./clock.js";

export const FILTERS = ["q", "type", "country", "place", "lang", "show"];
export const SPANS = { now: 6 * HOUR, day: DAY, week: 7 * DAY, month: 30 * DAY, all: Infinity };

export function currentRoute() {
  const [path, search] = location.hash.replace(/^#\/?/, "").split("?");
  const [view, id] = path.split("/");
  const asked = Object.fromEntries(new URLSearchParams(search));
  return { view, id: new URLSearchParams(`id=${id}`).get("id"), asked };
}

export const isList = (view) => view === "" || view === "map";

export function queryString(values) {
  const text = new URLSearchParams(Object.entries(values).filter(([, value]) => value)).toString();
  return text && `?${text}`;
}

/** A list's address, with all its choices, as another view. */
export const inView = (address, view) => address.replace(/^#\/?(map)?/, `#/${view}`);

export const storyAddress = (id, event) => `#/story/${encodeURIComponent(id)}${queryString({ event })}`;

/** The current list with some choices changed. From any other view, the front page. */
export function listAddress(changes = {}, target) {
  const { view, asked } = currentRoute();
  const inList = isList(view);
  return `#/${target ?? (inList ? view : "")}${queryString({ ...(inList && asked), ...changes })}`;
}

export const validDay = (day) => (/^[12]\d{3}-\d\d-\d\d$/.test(day) && !Number.isNaN(ms(day)) ? day : null);

/** Spans count back from the newest window, so they suit an archive as well as a live stream. */
export function period(asked, overview) {
  const [first, last] = [ms(overview.start), ms(overview.end)];
  let [from, to] = [validDay(asked.from), validDay(asked.to)];
  if (from || to) {
    [from, to] = [from ?? isoDay(first), to ?? isoDay(last - 1)].sort();
    const [start, end] = [midnight(from), midnight(addDays(to, 1))];
    const span = Object.keys(SPANS).find((name) => SPANS[name] === ms(to) - ms(from) + DAY);
    return { span, start, end, from, to };
  }
  const followsLive = overview.sources.length && !asked.q && overview.zone === null;
  const span = Object.hasOwn(SPANS, asked.span) ? asked.span : followsLive ? "now" : "all";
  const start = Math.max(first, last - SPANS[span]);
  return { span, start, end: last, from: isoDay(start), to: isoDay(last - 1) };
}

/** The filters in the API's terms. */
export function selection(asked, overview) {
  const { start, end } = period(asked, overview);
  return {
    ...Object.fromEntries(FILTERS.map((name) => [name, asked[name]])),
    order: asked.order ?? "top",
    since: new Date(start).toISOString(),
    until: new Date(end).toISOString(),
  };
}
