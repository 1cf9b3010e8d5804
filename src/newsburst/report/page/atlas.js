// The large map, which the reader can move. It keeps its place until the list's address changes.

import { cameraAround, panned, zoomed } from "./camera.js";
import { h, paint } from "./dom.js";
import { LEAST_DEGREES, clustersOf, disasterMap, isLocated, placeOnMap } from "./map.js";

const [LEAST_DRAG, KEY_STEP] = [4, 80];
const atlasState = { cards: [], camera: null, isMoved: false, address: null };

function atlasSize() {
  const main = document.querySelector("main");
  const width = main.clientWidth - 2 * parseFloat(getComputedStyle(main).paddingLeft);
  return { width, height: width / (width < 700 ? 1.1 : 2.3) };
}

function atlasContent() {
  const size = atlasSize();
  if (!atlasState.isMoved || atlasState.camera.width !== size.width)
    atlasState.camera = cameraAround(atlasState.cards.map(placeOnMap), size, LEAST_DEGREES);
  const button = (zoom, name, sign) => h("button", { "data-zoom": zoom, "aria-label": name, title: name }, sign);
  return [
    disasterMap(atlasState.cards, atlasState.camera, true),
    h("div.zoom", button(2, "Zoom in", "+"), button(0.5, "Zoom out", "−"), button(0, "Fit the map", "⌂")),
  ];
}

export function atlas(cards) {
  atlasState.isMoved &&= atlasState.address === location.hash;
  Object.assign(atlasState, { cards: cards.filter(isLocated), address: location.hash });
  return h("div.atlas", { tabindex: 0, role: "group", "aria-label": "Map" }, atlasContent());
}

/** Without a camera, back to the one that fits. */
function moveAtlas(camera) {
  Object.assign(atlasState, { camera, isMoved: Boolean(camera) });
  const box = document.querySelector(".atlas");
  if (box) paint(box, atlasContent());
}

function openCluster(id) {
  const { cards, camera } = atlasState;
  const cluster = clustersOf(cards, camera).find((each) => each.cards[0].story.id === id);
  moveAtlas(cameraAround(cluster.cards.map(placeOnMap), camera, 0));
}

export function connectAtlas() {
  const fingers = new Map();
  let dragged = 0;
  const onAtlas = (type, act, options) =>
    addEventListener(type, (event) => event.target.closest?.(".atlas") && act(event, atlasState.camera), options);

  onAtlas("pointerdown", (press) => {
    if (press.button) return;
    fingers.set(press.pointerId, press);
    dragged = 0;
  });
  addEventListener("pointermove", (now) => {
    const last = fingers.get(now.pointerId);
    if (!last) return;
    const other = [...fingers.values()].find((finger) => finger !== last);
    const gap = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    fingers.set(now.pointerId, now);
    if ((dragged += gap(now, last)) < LEAST_DRAG) return;
    const { camera } = atlasState;
    if (other) moveAtlas(zoomed(camera, gap(now, other) / gap(last, other) || 1));
    else moveAtlas(panned(camera, now.clientX - last.clientX, now.clientY - last.clientY));
  });
  for (const type of ["pointerup", "pointercancel"])
    addEventListener(type, ({ pointerId }) => fingers.delete(pointerId));
  onAtlas("click", (click, camera) => {
    const { zoom, opens } = click.target.closest("[data-zoom], [data-opens]")?.dataset ?? {};
    const endsDrag = click.detail > 0 && dragged >= LEAST_DRAG;
    if (endsDrag || opens) click.preventDefault();
    if (endsDrag) return;
    if (opens) openCluster(opens);
    else if (zoom) moveAtlas(Number(zoom) ? zoomed(camera, Number(zoom)) : null);
  });
  // The wheel alone scrolls the page. A pinch on a touchpad comes as the wheel with Ctrl.
  const onWheel = (turn, camera) => {
    if (!turn.ctrlKey && !turn.metaKey) return;
    turn.preventDefault();
    const { x, y, width, height } = turn.target.closest(".atlas").getBoundingClientRect();
    const factor = 2 ** Math.max(-0.5, Math.min(-turn.deltaY / 60, 0.5));
    moveAtlas(zoomed(camera, factor, turn.clientX - x - width / 2, turn.clientY - y - height / 2));
  };
  onAtlas("wheel", onWheel, { passive: false });
  onAtlas("keydown", (press, camera) => {
    const step = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[press.key];
    if (!step) return;
    press.preventDefault();
    moveAtlas(panned(camera, KEY_STEP * step[0], KEY_STEP * step[1]));
  });
  addEventListener("resize", () => moveAtlas(atlasState.isMoved ? atlasState.camera : null));
}
