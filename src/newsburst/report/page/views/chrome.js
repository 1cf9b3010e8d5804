// What surrounds every view.

import { zoneName } from "../clock.js";
import { h, icon } from "../dom.js";
import { mergeNote } from "../editing.js";
import { FILTERS, inView, queryString } from "../route.js";
import { overallHealth } from "./health.js";

export function masthead({ view, asked }, { source, overview, connected, lastList }) {
  const tab = (name, href, current) =>
    h("a", { href, "aria-current": current && "page", "data-key": `tab ${name}` }, name);
  const search = {
    type: "search",
    name: "q",
    value: asked.q,
    maxlength: 200,
    dir: "auto",
    autocomplete: "off",
  };
  return [
    h(
      "div.bar",
      h("a.brand", { href: "#/" }, icon("logo"), "newsburst"),
      h(
        "nav.tabs",
        { "aria-label": "Views" },
        tab("Stories", inView(lastList, ""), view === "" || view === "story"),
        tab("Map", inView(lastList, "map"), view === "map"),
        source.extract && tab("Extract", "#/extract", view === "extract"),
      ),
      h(
        "label.search",
        icon("search"),
        h("input", {
          ...search,
          placeholder: "Search stories",
          "aria-label": "Search stories",
          "data-key": "q",
        }),
        h("kbd", "/"),
      ),
      h("div", overallHealth(overview.sources, connected)),
      h(
        "button.plain",
        { "data-action": "theme", title: "Light or dark", "data-key": "theme" },
        icon("theme"),
      ),
    ),
    overview.note && h("p.note", overview.note),
    mergeNote(),
  ];
}

export function colophon({ asked }, { source, overview }) {
  const filters = Object.fromEntries(FILTERS.map((name) => [name, asked[name]]));
  return [
    h("span", `Times in ${zoneName()}`),
    h("span", "Coastlines by Natural Earth, places by GeoNames"),
    source.label && [
      h("a", { href: `feed.atom${queryString({ ...filters, token: overview.feed_token })}` }, "Atom feed"),
      h("a", { href: "openapi.json" }, "API"),
    ],
    h("button.plain", { "data-action": "help" }, "Keyboard ", h("kbd", "?")),
  ];
}

export function helpDialog(canLabel) {
  const row = (keys, meaning) => [
    h(
      "dt",
      keys.split(" ").map((key) => h("kbd", key)),
    ),
    h("dd", meaning),
  ];
  return h(
    "dialog",
    { "aria-label": "Keyboard" },
    h("h2", "Keyboard"),
    h(
      "dl",
      row("j k", "Next and previous story"),
      row("Enter", "Open it"),
      canLabel && [row("y n", "Mark it as news, or not"), row("u", "Undo the last mark")],
      row("[ ]", "Earlier and later period"),
      row("/", "Search"),
      row("Esc", "Back to the list"),
    ),
    h("button", { "data-action": "close" }, "Close"),
  );
}
