import { percent } from "./charts.js";
import { h, svg } from "./dom.js";
import { LAND } from "./land.js";
import { listAddress, storyAddress } from "./route.js";
import { counted, isCurrent, placeName, typeName } from "./words.js";

export const cardFrame = ({ story }) => story.frame;
export const isLocated = (card) => isCurrent(cardFrame(card)) && cardFrame(card).place?.lat != null;

/** A map that frames its disasters. Those in one place share a marker. */
export function disasterMap(cards, { aspect, named = false }) {
  const places = Map.groupBy(cards.filter(isLocated), (card) => {
    const { lat, lon } = cardFrame(card).place;
    return `${lon} ${lat}`;
  });
  const points = [...places.values()].map((here) => ({ here, ...cardFrame(here[0]).place }));
  const box = frameAround(points, aspect);
  const taken = [];
  const markers = points.map(({ here, lat, lon, name }) => {
    const [x, y] = [(lon - box.west) / box.width, (box.north - lat) / box.height];
    const hasRoom = named && taken.every(([a, b]) => Math.abs(a - x) > 0.13 || Math.abs(b - y) > 0.045);
    if (hasRoom) taken.push([x, y]);
    return marker(here, x, y, hasRoom && name, named);
  });
  const viewBox = [box.west, -box.north, box.width, box.height].map((degrees) => degrees * 10).join(" ");
  return h(
    "div.map",
    { style: { "aspect-ratio": aspect } },
    svg("svg", { viewBox, preserveAspectRatio: "none", "aria-hidden": "true" }, svg("path", { d: LAND })),
    markers.reverse(),
  );
}

function marker(here, x, y, name, focusable) {
  const [{ story, event }] = here;
  const frame = cardFrame(here[0]);
  const what =
    here.length > 1 ? counted(here.length, "story", "stories") : `${typeName(frame.type)}: ${event.headline}`;
  const sources = here.reduce((sum, card) => sum + card.event.n_sources, 0);
  return h(
    "a.marker",
    {
      href:
        here.length > 1
          ? listAddress({ place: `"${frame.place.name}"`, country: frame.place.country })
          : storyAddress(story.id, event.id),
      title: `${placeName(frame.place)} · ${what}`,
      tabindex: focusable ? null : -1,
      "data-class": frame.class,
      "data-side": x > 0.82 ? "left" : null,
      style: {
        left: percent(x),
        top: percent(y),
        "--weight": Math.min(Math.log10(sources + 1), 3).toFixed(1),
      },
    },
    name && h("bdi", name),
  );
}

function frameAround(points, aspect) {
  const extent = (key, whole) => {
    const values = points.length ? points.map((point) => point[key]) : whole;
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return { middle: (low + high) / 2, size: (high - low) * 1.3 };
  };
  const [across, up] = [extent("lon", [-140, 150]), extent("lat", [-30, 55])];
  // A degree of longitude shrinks away from the equator; 0.85 suits the world as a whole.
  const squeeze = across.size > 120 ? 0.85 : Math.max(Math.cos((up.middle * Math.PI) / 180), 0.45);
  const width = Math.max(Math.min(across.size, 360), (Math.max(up.size, 32) * aspect) / squeeze);
  const height = (width * squeeze) / aspect;
  const west = Math.max(-180, Math.min(across.middle - width / 2, 182 - width));
  return { west, north: (height > 140 ? 12 : up.middle) + height / 2, width, height };
}
