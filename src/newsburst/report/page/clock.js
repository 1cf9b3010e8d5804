// Times, in the zone to which the windows were aligned, or the reader's own for a live stream.

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;
const DATE = { day: "numeric", month: "short", year: "numeric" };
const CLOCK = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" };
const formats = new Map();
let zone;
let skew = 0;

/** The reader's clock may be wrong, so ages go by the server's. */
export const setClock = (time) => (skew = ms(time) - Date.now() || 0);

export function setZone(name) {
  try {
    const known = new Intl.DateTimeFormat("en", { timeZone: name ?? undefined });
    name ??= known.resolvedOptions().timeZone;
  } catch {
    name = "UTC"; // The browser's list of zones may be older than ours.
  }
  if (name !== zone) formats.clear();
  zone = name;
}

export const zoneName = () => zone;
export const ms = (time) => new Date(time).getTime();

function format(options, locale = "en-GB") {
  const key = locale + JSON.stringify(options);
  if (!formats.has(key)) formats.set(key, new Intl.DateTimeFormat(locale, { ...options, timeZone: zone }));
  return formats.get(key);
}

export const clockTime = (time) => format(CLOCK).format(ms(time));
export const shortDate = (time) => format({ day: "numeric", month: "short" }).format(ms(time));
/** A date that belongs to no zone. */
export const calendarDate = (day) => new Date(day).toLocaleDateString("en-GB", { ...DATE, timeZone: "UTC" });
export const dateTime = (time) => format({ ...DATE, ...CLOCK }).format(ms(time));

/** The calendar day as 2024-03-01. */
export const isoDay = (time) => format({ dateStyle: "short" }, "sv-SE").format(ms(time));
export const year = (time) => isoDay(time).slice(0, 4);
export const addDays = (day, days) => new Date(ms(day) + days * DAY).toISOString().slice(0, 10);

export function midnight(day) {
  const wall = (time) => ms(`${isoDay(time)}T${clockTime(time)}Z`);
  const guess = 2 * ms(day) - wall(ms(day));
  return guess + ms(day) - wall(guess); // Again, in case the clocks changed in between.
}

export function periodName(start, end) {
  const wholeDays = clockTime(start) === "00:00" && clockTime(end) === "00:00";
  if (wholeDays || ms(end) - ms(start) > 2 * DAY) return format(DATE).formatRange(ms(start), ms(end) - 1);
  return format({ ...DATE, ...CLOCK }).formatRange(ms(start), ms(end));
}

/** "12 min ago" within a day, and otherwise the date. */
export function when(time) {
  const minutes = Math.floor((Date.now() + skew - ms(time)) / 60_000);
  if (minutes < -1 || minutes >= 24 * 60) return dateTime(time);
  if (minutes < 1) return "just now";
  return minutes < 120 ? `${minutes} min ago` : `${Math.floor(minutes / 60)} hours ago`;
}
