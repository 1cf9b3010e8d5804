// Which part of the world a map shows: its middle, and the pixels to a degree of longitude.

const CLOSEST = 1500;
const ROOM_FOR_BUTTONS = 30;
const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

/** A degree of longitude shrinks away from the equator; 0.85 suits the world as a whole. */
const squeezeAt = (lat, degrees) => (degrees > 120 ? 0.85 : Math.max(Math.cos((lat * Math.PI) / 180), 0.45));

function cameraAt({ width, height }, lon, lat, wanted, squeeze) {
  const scale = clamp(wanted, width / 360, CLOSEST);
  const [across, up] = [width / scale / 2, (height * squeeze) / scale / 2];
  const middle = { lon: clamp(lon, across - 180, 180 - across), lat: up > 72 ? 12 : clamp(lat, up - 60, 84 - up) };
  return { width, height, scale, squeeze, ...middle };
}

/** Shows all the places, and at least `least` degrees from north to south. */
export function cameraAround(places, size, least) {
  const extent = (key, whole) => {
    const values = places.length ? places.map((place) => place[key]) : whole;
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return [(low + high) / 2, (high - low) * 1.3];
  };
  const [[lon, across], [lat, up]] = [extent("lon", [-140, 150]), extent("lat", [-30, 55])];
  const squeeze = squeezeAt(lat, across);
  const scale = Math.min((size.width - 2 * ROOM_FOR_BUTTONS) / across, (size.height * squeeze) / Math.max(up, least));
  return cameraAt(size, lon, lat, scale, squeeze);
}

export const pixelOf = (camera, { lon, lat }) => ({
  x: camera.width / 2 + (lon - camera.lon) * camera.scale,
  y: camera.height / 2 - ((lat - camera.lat) * camera.scale) / camera.squeeze,
});

export const panned = (camera, dx, dy) =>
  cameraAt(
    camera,
    camera.lon - dx / camera.scale,
    camera.lat + (dy * camera.squeeze) / camera.scale,
    camera.scale,
    camera.squeeze,
  );

/** The point `dx`, `dy` from the middle stays where it is. */
export function zoomed(camera, factor, dx = 0, dy = 0) {
  const scale = clamp(camera.scale * factor, camera.width / 360, CLOSEST);
  const shift = 1 / camera.scale - 1 / scale;
  return cameraAt(camera, camera.lon + dx * shift, camera.lat - dy * shift * camera.squeeze, scale, camera.squeeze);
}

export const isClosest = (camera) => camera.scale >= CLOSEST;

/** For the coastlines, which are in tenths of a degree. */
export function viewBoxOf({ lon, lat, width, height, scale, squeeze }) {
  const [across, up] = [width / scale, (height * squeeze) / scale];
  return [lon - across / 2, -lat - up / 2, across, up].map((degrees) => degrees * 10).join(" ");
}
