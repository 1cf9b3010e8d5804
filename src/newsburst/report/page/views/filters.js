import { DAY, addDays, midnight, ms, periodName } from "../clock.js";
import { h, icon } from "../dom.js";
import { FILTERS, SPANS, listAddress, period, selection, validDay } from "../route.js";
import { countryName, languageName, sentence, typeName } from "../words.js";

export const withoutFilters = () => listAddress(Object.fromEntries(FILTERS.map((name) => [name, null])));

/** Days, weeks and months end on the `last` day that the reader chose, if they chose one. */
export function spanAddress(span, last) {
  const days = SPANS[span] / DAY;
  const isAnchored = last && Number.isInteger(days);
  return listAddress(
    isAnchored ? { span: null, from: addDays(last, 1 - days), to: last } : { span, from: null, to: null },
  );
}

export function listHeading(title, asked, overview) {
  const chosen = period(asked, overview);
  const length = ms(overview.end) - ms(overview.start);
  const spans = Object.keys(SPANS).filter(
    (span) =>
      span === chosen.span ||
      span === "all" ||
      (span === "now" ? overview.zone === null : SPANS[span] < length),
  );
  const spanLink = (span) =>
    h(
      "a",
      {
        href: spanAddress(span, (asked.from || asked.to) && chosen.to),
        "aria-current": span === chosen.span && "true",
        "data-key": `span ${span}`,
      },
      sentence(span),
    );
  const day = (name, label) =>
    h("input", {
      type: "date",
      name,
      // As typed, even while the last day lies before the first.
      value: validDay(asked[name]) ?? chosen[name],
      max: "2999-12-31",
      "aria-label": label,
      "data-key": name,
    });
  return h(
    "div.heading",
    h("div", h("h1", title), h("p", periodName(chosen.start, chosen.end), " · ", h("bdi", overview.title))),
    h(
      "div.period",
      h("nav.segments", { "aria-label": "Period" }, spans.map(spanLink)),
      h(
        "div.dates",
        stepLink(chosen, -1, overview),
        day("from", "First day"),
        h("span", "–"),
        day("to", "Last day"),
        stepLink(chosen, +1, overview),
      ),
    ),
  );
}

function stepLink(chosen, direction, overview) {
  const days = direction * Math.max(1, Math.round((chosen.end - chosen.start) / DAY));
  const [from, to] = [addDays(chosen.from, days), addDays(chosen.to, days)];
  const hasStories = midnight(from) < ms(overview.end) && midnight(addDays(to, 1)) > ms(overview.start);
  const name = direction < 0 ? "Earlier" : "Later";
  return h(
    "a.step",
    { href: hasStories && listAddress({ from, to, span: null }), title: name, "data-key": name },
    icon(direction < 0 ? "back" : "forward"),
  );
}

export function filterBar(asked, { source, overview }, type = asked.type) {
  const { facets } = overview;
  const file = (format, name) =>
    h("a", { href: source.fileAddress(format, selection({ ...asked, type }, overview)), download: true }, name);
  const named = (facet, name) =>
    Object.keys(facets[facet])
      .map((code) => [code, name(code)])
      .sort((a, b) => a[1].localeCompare(b[1]));
  const [types, countries] = [named("type", typeName), named("country", countryName)];
  const menu = (name, label, ...options) =>
    (options.length > 1 || asked[name]) &&
    h(
      "select",
      { name, "aria-label": label, "data-key": name, "data-chosen": asked[name] },
      options.map(([value, text]) => h("option", { value, selected: value === (asked[name] ?? "") }, text)),
    );
  return h(
    "div.filters",
    menu(
      "type",
      "Type",
      ["", "All types"],
      ...(types.length ? [["disaster", "Any disaster"], ...types] : []),
    ),
    menu("country", "Country", ["", "All countries"], ...countries),
    types.length > 0 &&
      h("input", {
        name: "place",
        value: asked.place,
        placeholder: "Place",
        "aria-label": "Place",
        maxlength: 100,
        "data-key": "place",
      }),
    menu("lang", "Language", ["", "All languages"], ...named("lang", languageName)),
    menu(
      "show",
      "Candidates",
      ["", "Kept stories"],
      ["rejected", "Rejected candidates"],
      ["all", "Kept and rejected"],
    ),
    menu("order", "Order", ["", "Top first"], ["latest", "Latest first"]),
    FILTERS.some((name) => asked[name]) && h("a.clear", { href: withoutFilters() }, "Clear"),
    source.fileAddress && h("span.files", "Download", file("csv", "CSV"), file("md", "Briefing")),
  );
}
