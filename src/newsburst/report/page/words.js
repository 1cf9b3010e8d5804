// Numbers and codes as people say them.

import { embedded } from "./dom.js";

export const TOLLS = ["dead", "injured", "missing", "displaced"];

/** Drills, denials and old disasters are no disasters to a filter or the map. */
export const isCurrent = (frame) => ["reported", "expected"].includes(frame?.status);
const numbers = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const displayNames = Object.fromEntries(
  ["region", "language"].map((type) => [type, new Intl.DisplayNames("en", { type })]),
);

export const number = (value) => numbers.format(value);
export const counted = (n, one, many = `${one}s`) => `${number(n)} ${n === 1 ? one : many}`;
export const sentence = (code) =>
  code.charAt(0).toUpperCase() + code.slice(1).toLowerCase().replaceAll("_", " ");
export const typeName = (type) => embedded.types[type] ?? sentence(type);
export const countryName = (code) => displayName("region", code);
export const languageName = (code) => displayName("language", code);

function displayName(type, code) {
  try {
    return displayNames[type].of(code);
  } catch {
    return code; // An export's language column can hold anything.
  }
}

/** The first of the reader's languages in which a story has a headline. */
export const readersLanguage = (headlines) =>
  navigator.languages.map((tag) => tag.split("-")[0]).find((lang) => Object.hasOwn(headlines, lang));

export const isWholeCountry = ({ name, country }) => Boolean(name) && name === embedded.countries[country];

export function placeName(place) {
  const country = place.country && !isWholeCountry(place) && countryName(place.country);
  return [...new Set([place.name ?? place.text, country])].filter(Boolean).join(", ");
}
