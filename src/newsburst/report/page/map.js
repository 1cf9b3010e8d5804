// Disasters on a map. No marker or label lies over another, so a click opens what it points at.

import { cameraAround, isClosest, pixelOf, viewBoxOf } from "./camera.js";
import { percent } from "./charts.js";
import { h, svg } from "./dom.js";
import { LAND } from "./land.js";
import { listAddress } from "./route.js";
import { counted, isCurrent, isWholeCountry, placeName, typeName } from "./words.js";

export const LEAST_DEGREES = 32;
const [MARKER_ROOM, LABEL_HEIGHT, LETTER_WIDTH] = [30, 18, 8];
const MOST_NAMES_IN_A_LINK = 6;
export const placeOnMap = ({ story }) => story.frame.place;
export const isLocated = ({ story }) => isCurrent(story.frame) && story.frame.place?.lat != null;

export function smallMap(cards) {
  const located = cards.filter(isLocated);
  return disasterMap(located, cameraAround(located.map(placeOnMap), { width: 292, height: 182 }, LEAST_DEGREES));
}

/** `cards` are located, the best first, and each has the `href` of its story. */
export function disasterMap(cards, camera, isAtlas = false) {
  const clusters = clustersOf(cards, camera);
  const taken = clusters.map(({ x, y }) => ({ x, y, width: MARKER_ROOM - 6, height: MARKER_ROOM - 6 }));
  const coasts = { viewBox: viewBoxOf(camera), preserveAspectRatio: "none", "aria-hidden": "true" };
  return h(
    "div.map",
    { style: { "aspect-ratio": camera.width / camera.height } },
    svg("svg", coasts, svg("path", { d: LAND })),
    clusters.map((cluster) => marker(cluster, camera, isAtlas && labelSide(cluster, camera, taken), isAtlas)),
  );
}

/** Those in view. Each stands where its best story is. */
export function clustersOf(cards, camera) {
  const clusters = [];
  for (const card of cards) {
    const { x, y } = pixelOf(camera, placeOnMap(card));
    const near = clusters.find((other) => Math.hypot(other.x - x, other.y - y) < MARKER_ROOM);
    if (near) near.cards.push(card);
    else clusters.push({ x, y, cards: [card] });
  }
  return clusters.filter(({ x, y }) => x >= 0 && x <= camera.width && y >= 0 && y <= camera.height);
}

const placeNames = (cards) => [...new Set(cards.map((card) => placeOnMap(card).name))];
const labelOf = (cards) => placeOnMap(cards[0]).name + (placeNames(cards).length > 1 ? " +" : "");

/** Takes the room that it finds. */
function labelSide({ x, y, cards }, camera, taken) {
  const width = LETTER_WIDTH * labelOf(cards).length;
  const overlaps = (a, b) =>
    2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height;
  for (const [side, sign] of Object.entries({ right: 1, left: -1 })) {
    const box = { x: x + (sign * (MARKER_ROOM + width)) / 2, y, width, height: LABEL_HEIGHT };
    const isInside = box.x > width / 2 && box.x + width / 2 < camera.width;
    if (isInside && !taken.some((other) => overlaps(box, other))) return taken.push(box) && side;
  }
  return null;
}

function marker({ x, y, cards }, camera, side, isAtlas) {
  const [{ story, event, href }] = cards;
  const [names, places] = [placeNames(cards), cards.map(placeOnMap)];
  const isSpread = places.some(({ lon, lat }) => lon !== places[0].lon || lat !== places[0].lat);
  const where = names.slice(0, MOST_NAMES_IN_A_LINK);
  const listed = { place: where.map((name) => `"${name}"`).join(" OR "), country: isSpread ? null : places[0].country };
  const what =
    cards.length > 1 ? counted(cards.length, "story", "stories") : `${typeName(story.frame.type)}: ${event.headline}`;
  const weight = cards.length > 1 ? 3 : Math.min(Math.log10(story.n_sources + 1), 3);
  return h(
    "a.marker",
    {
      href: cards.length === 1 ? href : isSpread && !isAtlas ? listAddress({}, "map") : listAddress(listed),
      title: `${isSpread ? where.join(", ") : placeName(places[0])} · ${what}`,
      tabindex: isAtlas ? null : -1,
      draggable: "false",
      "data-opens": isAtlas && isSpread && !isClosest(camera) && story.id,
      "data-class": cards.every((card) => card.story.frame.class === story.frame.class) && story.frame.class,
      "data-country": places.every(isWholeCountry),
      "data-side": side,
      style: { left: percent(x / camera.width), top: percent(y / camera.height), "--weight": weight.toFixed(1) },
    },
    cards.length > 1 && h("span", cards.length),
    side && h("bdi", labelOf(cards)),
  );
}
