// Marking candidates as news or not, and undoing that.

import { byKey, h } from "./dom.js";
import { alarm, toast } from "./notices.js";

const done = [];

/** `verdict` is the dataset of a pair of label buttons. A `news` of null removes the mark that they show. */
export async function mark(source, verdict, news) {
  const id = news === null ? verdict.marked : verdict.event;
  const before = id === verdict.marked ? verdict.shown === "true" : null;
  const key = document.activeElement.dataset.key;
  await source.label(id, news);
  done.push({ id, before, key });
  alarm();
  const said = news === null ? "Mark removed" : `Marked as ${news ? "news" : "not news"}`;
  toast(said, h("button", { "data-action": "undo" }, "Undo"));
}

export async function undoMark(source) {
  if (!done.length) return;
  const { id, before, key } = done.at(-1);
  await source.label(id, before);
  done.pop();
  byKey(key)?.focus();
  alarm();
  toast("Undone");
}
