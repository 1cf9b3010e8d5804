import { ms } from "../clock.js";
import { h } from "../dom.js";
import { counted, sentence } from "../words.js";
import { panel, timeStamp } from "./parts.js";

const SILENCE_THAT_MEANS_STOPPED = 120_000;
const FROM_WORST = ["failed", "stalled", "connecting", "warming", "live", "stopped", "ended"];

function condition(source) {
  const silent = Date.now() - ms(source.checked_at) > SILENCE_THAT_MEANS_STOPPED;
  return silent && source.status !== "ended" ? "stopped" : source.status;
}

const lamp = (status) =>
  h("span.lamp", { "data-status": status }, status === "warming" ? "Warming up" : sentence(status));

export function overallHealth(sources, connected) {
  if (!connected) return lamp("offline");
  return (
    sources.length > 0 &&
    lamp(FROM_WORST.find((status) => sources.some((each) => condition(each) === status)))
  );
}

export function healthPanel(sources) {
  const row = (source) =>
    h(
      "li",
      h("div", h("bdi", { title: source.name }, source.name), lamp(condition(source))),
      h(
        "p",
        counted(source.n_posts, "post"),
        source.last_post && [" · latest ", timeStamp(source.last_post)],
      ),
      source.detail && h("p", source.detail),
    );
  return sources.length > 0 && panel("Sources", h("ul.health", sources.map(row)));
}
