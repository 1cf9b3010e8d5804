// Why a candidate was kept or rejected.

import { percent } from "../charts.js";
import { h } from "../dom.js";
import { counted, number, sentence } from "../words.js";
import { panel } from "./parts.js";

export function whyPanel(event) {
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
