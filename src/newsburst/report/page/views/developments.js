// A story's timeline, with what each development changed.

import { ms, periodName } from "../clock.js";
import { h } from "../dom.js";
import { storyAddress } from "../route.js";
import { TOLLS, counted, number, placeName, typeName } from "../words.js";
import { panel, spoken } from "./parts.js";

function frameChanges(now, then) {
  if (!now) return [];
  const toll = (kind) => {
    const [count, earlier] = [now, then].map((frame) => frame?.casualties[kind]);
    const trend = earlier == null ? "" : `, ${count > earlier ? "up" : "down"} from ${number(earlier)}`;
    return count != null && count !== earlier && `${number(count)} ${kind}${trend}`;
  };
  return [
    now.type !== then?.type && typeName(now.type),
    now.status !== (then?.status ?? "reported") && `${then ? "Now " : ""}${now.status}`,
    now.disputed && !then?.disputed && "Disputed",
    now.place && now.place.name !== then?.place?.name && placeName(now.place),
    ...TOLLS.map(toll),
  ];
}

function changesIn(event, earlier) {
  const said = new Set(earlier.flatMap(({ segments }) => segments.map((phrase) => phrase.toLowerCase())));
  const fresh = event.segments.filter((phrase) => !said.has(phrase.toLowerCase())).slice(0, 3);
  const changes = [
    !earlier.length && "First reports",
    ...frameChanges(event.frame, earlier.findLast(({ frame }) => frame)?.frame),
  ].filter(Boolean);
  if (changes.length) return h("p.changes", changes.join(" · "));
  return fresh.length > 0 && h("p.changes.wording", "New words: ", h("bdi", fresh.join(" · ")));
}

/** `controls` gives the buttons of a development. */
export function developmentsPanel(events, chosen, story, controls) {
  const item = (event, i) => {
    const link = { href: storyAddress(story.id, event.id), "data-key": `event ${event.id}`, ...spoken(event.lang) };
    const isLater = chosen && ms(event.window_start) >= ms(chosen.window_end);
    return h(
      isLater ? "li.later" : "li",
      { "aria-current": event === chosen && "true" },
      h(
        "p.meta",
        h("strong", periodName(event.window_start, event.window_end)),
        h("span", counted(event.n_sources, "source")),
      ),
      h("a.stop", link, event.headline),
      changesIn(event, events.slice(0, i)),
      h("div.controls", controls(event)),
    );
  };
  return panel(["Developments", h("span", "Choose one to see what was known then")], h("ol.developments", events.map(item)));
}
