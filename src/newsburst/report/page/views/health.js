import { h } from "../dom.js";
import { counted, sentence } from "../words.js";
import { panel, timeStamp } from "./parts.js";

const FROM_WORST = ["failed", "stopped", "stalled", "connecting", "warming", "live", "ended"];

const lamp = (status, text = status === "warming" ? "Warming up" : sentence(status)) =>
  h("span.lamp", { "data-status": status }, text);

export function overallHealth(sources, connected) {
  if (!connected) return lamp("offline");
  const working = sources.filter(({ status }) => ["live", "warming"].includes(status)).length;
  if (working && working < sources.length) return lamp("stalled", `${working} of ${sources.length} live`);
  const worst = FROM_WORST.find((status) => sources.some((each) => each.status === status));
  return worst && lamp(worst);
}

export function healthPanel(sources) {
  const row = (source) =>
    h(
      "li",
      h("div", h("bdi", { title: source.name }, source.name), lamp(source.status)),
      h(
        "p",
        counted(source.n_posts, "post"),
        source.last_post && [" · latest ", timeStamp(source.last_post)],
      ),
      source.detail && h("p", source.detail),
    );
  return sources.length > 0 && panel("Sources", h("ul.health", sources.map(row)));
}
