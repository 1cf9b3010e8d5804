// Why a search found a story.

import { h } from "../dom.js";
import { lastWord, occurs, parseQuery, searchable, termOf } from "../query.js";
import { placeName, typeName } from "../words.js";

const WORDS_AROUND = 16;
const segmenter = new Intl.Segmenter("en", { granularity: "word" });
const piecesOf = (text) =>
  [...segmenter.segment(text)].flatMap(({ segment }) => segment.split(/(?<=[a-z])(?=[A-Z])/));

export function hitsOf(query = "") {
  const typed = parseQuery(query).flatMap(({ wanted }) => wanted.map((term) => term.typed));
  const whole = typed.flatMap((text) => (text.endsWith("*") ? [text] : piecesOf(text))).filter(searchable);
  const terms = whole.map((word) => termOf(word === lastWord(query) ? `${word}*` : word));
  const found = (text, among = terms) => {
    const spaced = ` ${searchable(text)} ${piecesOf(text).map(searchable).join(" ")} `;
    return among.filter((term) => occurs(term, spaced));
  };
  const markedPieces = (pieces) => pieces.map((piece) => (found(piece).length ? h("mark", piece) : piece));

  function excerpt(text, among) {
    const pieces = piecesOf(text);
    const at = pieces.findIndex((piece) => found(piece, among).length);
    const [from, to] = [Math.max(at - WORDS_AROUND, 0), at + 2 * WORDS_AROUND];
    return [from > 0 && "…", markedPieces(pieces.slice(from, to)), to < pieces.length && "…"];
  }

  return {
    marked: (text) => (terms.length ? markedPieces(piecesOf(text)) : text),
    /** Where the words are that the headline lacks. */
    elsewhere({ story, event }) {
      if (!terms.length) return null;
      const shown = found(event.headline);
      const missing = terms.filter((term) => !shown.includes(term));
      const { frame } = story;
      const texts = [
        ...(frame ? [["Type", typeName(frame.type)]] : []),
        ...(frame?.place ? [placeName(frame.place), frame.place.text].map((text) => ["Place", text]) : []),
        ...Object.values(story.headlines).map((text) => ["Also headed", text]),
        ...event.evidence.map((post) => ["In a post", post.text]),
        ...event.segments.map((text) => ["Phrase", text]),
      ];
      const [name, text] = texts.find(([, each]) => found(each, missing).length) ?? [];
      return name && h("p.hit", h("strong", name), h("bdi", excerpt(text, missing)));
    },
  };
}
