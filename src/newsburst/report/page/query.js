// The grammar of searches, as text/query.py has it. The two share their tables and their test cases.

import { embedded } from "./dom.js";

const RULES = embedded.search;
const PART = /(-|NOT +)?(?:["“”„]([^"“”„]*)["“”„]|([(),|]|(?:[^\s(),|]|(?<=\d),(?=\d))+))/g;
const [SILENT, UNSPACED] = [RULES.silent, RULES.unspaced].map((letters) => new RegExp(letters, "g"));
const isLatin = (word) => word.at(-1) < "\u0370";

/** Its words without case or accents, with a space between. */
export function searchable(text) {
  const plain = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(SILENT, "")
    .replace(/[^\0-\x7f]/g, (letter) => RULES.letters[letter] ?? letter);
  const words = plain
    .normalize("NFC")
    .replace(UNSPACED, " $& ")
    .match(/[\p{L}\p{N}\p{M}]+/gu);
  return words?.join(" ") ?? "";
}

export function searchableLines(texts) {
  const tags = texts.flatMap((text) => text.match(/#[\p{L}\p{N}_]+/gu) ?? []);
  const parted = tags.map((tag) => tag.replace(/(?<=[a-z])(?=[A-Z])/g, " "));
  return [...texts, ...parted].map(searchable).join(` ${RULES.break} `);
}

/** Alternatives, each with its `wanted` and `unwanted` terms. */
export function parseQuery(query) {
  let clauses = [{ wanted: [], unwanted: [] }];
  const brackets = [];
  for (const [, negation, phrase, word] of query.matchAll(PART)) {
    if (["(", ")"].includes(word)) brackets.push(negation);
    else if (["OR", ",", "|"].includes(word)) clauses.push({ wanted: [], unwanted: [] });
    else if (word !== "AND" && searchable(phrase ?? word))
      clauses.at(-1)[negation ? "unwanted" : "wanted"].push(termOf(phrase ?? word));
  }
  clauses = clauses.filter(({ wanted, unwanted }) => wanted.length || unwanted.length);
  if (brackets.some(Boolean) || (brackets.length && clauses.length > 1))
    throw new Error(`The query '${query}' has brackets; spell it out, as in: a c OR b c.`);
  return clauses;
}

export const occurs = (term, spaced) => term.forms.some((form) => spaced.includes(form));

export function matches(clauses, words) {
  const isThere = (term) => occurs(term, ` ${words} `);
  return clauses.some(({ wanted, unwanted }) => wanted.every(isThere) && !unwanted.some(isThere));
}

/** One that someone may still be typing. */
export const lastWord = (query) => query.match(/(?:^|\s)([A-Za-z0-9\u00c0-\u024f]{4,})$/)?.[1];

/** A form has a space before it, and one after it unless it is a prefix. */
export function termOf(typed) {
  const words = searchable(typed);
  const last = words.split(" ").at(-1);
  const head = words.slice(0, -last.length);
  const isPrefix = typed.endsWith("*") || (last.length > 1 && !isLatin(last));
  const others = last.length > 1 ? inflections(last) : [];
  return { typed, forms: [` ${words}${isPrefix ? "" : " "}`, ...others.map((other) => ` ${head}${other} `)] };
}

function inflections(word) {
  const declined = (pairs) =>
    pairs
      .filter(([old]) => word.endsWith(old) && word.length - old.length > 2)
      .map(([old, fresh]) => word.slice(0, word.length - old.length) + fresh);
  if (!isLatin(word)) {
    const pairs = RULES.endings.flatMap((pair) => [pair, pair.toReversed()]).filter(([old]) => old);
    const own = RULES.prefixes.filter((prefix) => prefix.codePointAt(0) >> 8 === word.codePointAt(0) >> 8);
    return [...declined(pairs), ...own.map((prefix) => prefix + word)];
  }
  if (!/\p{L}$/u.test(word)) return [];
  const latin = word.length >= RULES.shortest ? RULES.endings.filter(([, end]) => isLatin(end)) : [];
  const stem = word.replace(/(?<=...[^aious])s$/, "");
  const english = [stem, `${stem}s`, stem + (/[hosxz]$/.test(stem) ? "es" : "s")];
  return [...declined(latin), ...english, ...["ed", "ing"].map((end) => stem.replace(/e$/, "") + end)];
}
