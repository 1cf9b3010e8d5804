// Plots stretch to their box and their labels are HTML, so nothing needs redrawing on a resize.

import { DAY, clockTime, dateTime, ms, periodName, shortDate, year } from "./clock.js";
import { h, svg } from "./dom.js";
import { counted, number } from "./words.js";

const MOST_BARS = 96;
export const percent = (share) => `${(100 * share).toFixed(2)}%`;
const stretched = (attributes, ...children) =>
  svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", ...attributes }, ...children);

export function sparkline(values) {
  const top = Math.max(...values, 1);
  const bars = values.map((value, i) => {
    const height = Math.max(value / top, 0.04);
    const [x, width] = [(i + 0.12) / values.length, 0.76 / values.length];
    return svg("rect", { x, width, y: 1 - height, height, class: value === top ? "peak" : null });
  });
  return stretched({ class: "spark", role: "img", "aria-label": "Posts over time" }, bars);
}

/** Posts as bars, all in colour or those of `event`'s window, under a line for the expected level. */
export function volumeChart(slices, event) {
  if (!slices.length) return null;
  const [start, end] = [ms(slices[0].start), ms(slices.at(-1).end)];
  const slice = ms(slices.at(-1).end) - ms(slices.at(-1).start);
  const needed = Math.ceil((end - start) / slice / MOST_BARS);
  const step = slice * ([1, 2, 3, 4, 6].find((n) => n >= needed) ?? 12 * Math.ceil(needed / 12));
  const bars = Array.from({ length: Math.ceil((end - start) / step) }, () => ({ posts: 0, expected: null }));
  for (const part of slices) {
    const bar = bars[Math.floor(((ms(part.start) + ms(part.end)) / 2 - start) / step)] ?? bars.at(-1);
    bar.posts += part.posts;
    if (part.expected) bar.expected += part.expected;
  }
  const top = roundUp(Math.max(...bars.flatMap((bar) => [bar.posts, bar.expected])));
  const width = 1 / bars.length;
  const columns = bars.map(({ posts }, i) => {
    const from = start + i * step;
    const chosen = !event || (from + step > ms(event.window_start) && from < ms(event.window_end));
    const box = { x: (i + 0.1) * width, width: 0.8 * width, y: 1 - posts / top, height: posts / top };
    const title = `${periodName(from, from + step)}: ${counted(posts, "post")}`;
    return posts > 0 && svg("rect", { ...box, class: chosen ? "peak" : null }, svg("title", {}, title));
  });
  const level = bars.map(({ expected }, i) =>
    expected === null
      ? ""
      : `${bars[i - 1]?.expected == null ? "M" : "L"}${i * width} ${1 - expected / top}h${width}`,
  );
  const plot = stretched({}, columns, svg("path", { class: "expected", d: level.join("") }));
  return axes("Posts over time against the expected level", start, start + bars.length * step, top, plot);
}

/** Each report as a dot, and a line through the figures that stood, on the volume's time axis. */
export function tollChart(reports, stood, slices) {
  const start = Math.min(ms(reports[0].time), ms(slices[0].start));
  const end = Math.max(ms(reports.at(-1).time), ms(slices.at(-1).end));
  // One wild figure would flatten the rest, so it is drawn hollow at the top instead.
  const ceiling = stood.length ? 3 * Math.max(1, ...stood.map(({ count }) => count)) : Infinity;
  const top = roundUp(Math.max(...reports.map(({ count }) => count).filter((count) => count <= ceiling)));
  const x = (report) => (ms(report.time) - start) / (end - start);
  const line = stood.map(
    (report, i) => `${i ? "H" : "M"}${x(report)}${i ? "V" : " "}${1 - report.count / top}`,
  );
  const dots = reports.map((report) =>
    h(report.count > top ? "i.dot.beyond" : "i.dot", {
      title: `${dateTime(report.time)}: ${report.text}`,
      style: { left: percent(x(report)), bottom: percent(Math.min(report.count / top, 1)) },
    }),
  );
  const plot = stretched({}, stood.length > 0 && svg("path", { class: "climb", d: `${line.join("")}H1` }));
  return axes("Reported figures over time", start, end, top, [plot, dots]);
}

/** Each story as a stem at its busiest moment, as tall as its sources. The first few carry their rank. */
export function storyTimeline(cards, start, end) {
  const top = roundUp(Math.max(...cards.map(({ event }) => event.n_sources)));
  const stems = cards.map(({ href, event }, i) => {
    const busiest = (event.timeline.indexOf(Math.max(...event.timeline)) + 0.5) / event.timeline.length;
    const time = ms(event.window_start) + busiest * (ms(event.window_end) - ms(event.window_start));
    const left = percent(Math.min(Math.max((time - start) / (end - start), 0), 1));
    const link = { href, title: event.headline, tabindex: -1 };
    return h(
      "a.stem",
      { ...link, style: { left, height: percent(event.n_sources / top) } },
      i < 5 && h("span", i + 1),
    );
  });
  return axes("Stories by time and number of sources", start, end, top, stems.reverse());
}

function roundUp(value) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
  return unit * [1.2, 1.6, 2, 3, 4, 6, 8, 10].find((n) => n * unit >= value && (n * unit) % 2 === 0);
}

function axes(label, start, end, top, plot) {
  // Days are named up to the last one shown, and hours up to the closing one.
  const [fine, coarse, last] =
    end - start > 4 * DAY ? [shortDate, year, end - 1] : [clockTime, shortDate, end];
  const ticks = [0, 1, 2, 3].map((i) => start + (i * (end - start)) / 4).concat(last);
  const tick = (time, i) =>
    h("span", fine(time), (i === 0 || coarse(time) !== coarse(ticks[i - 1])) && h("small", coarse(time)));
  return h(
    "div.chart",
    { role: "img", "aria-label": label },
    h(
      "div.scale",
      [top, top / 2, 0].map((value) => h("span", number(value))),
    ),
    h("div.plot", plot),
    h("div.ticks", ticks.map(tick)),
  );
}
