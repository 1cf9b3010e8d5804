// Merging two stories, and taking a development out of one.

import { h } from "./dom.js";
import { toast } from "./notices.js";
import { storyAddress } from "./route.js";

/** The story that waits while the editor looks for the one that it belongs with. */
let picked = null;

export function mergeButton({ id, headline, rank }) {
  if (!rank || picked?.id === id) return null;
  const button = { "data-action": picked ? "merge" : "pick", "data-id": id, "data-headline": headline };
  return picked ? h("button.primary", button, "Merge into this story") : h("button", button, "Merge…");
}

export const mergeNote = () =>
  picked &&
  h(
    "p.note",
    "Open the story that “",
    h("bdi", picked.headline),
    "” is part of. ",
    h("button", { "data-action": "pick" }, "Cancel"),
  );

export const takeOutButton = ({ id }) =>
  h("button.out", { "data-action": "takeOut", "data-id": id, title: "Make it a story of its own" }, "Take out");

export const editActions = (source) => ({
  pick: ({ id, headline }) => (picked = id ? { id, headline } : null),
  async merge({ id }) {
    await source.merge(picked.id, id);
    picked = null;
    toast("Merged");
  },
  async takeOut({ id }) {
    if (!confirm("Make this development a story of its own?")) return;
    const { story_id } = await source.takeOut(id);
    toast("Taken out", h("a", { href: storyAddress(story_id) }, "Open its story"));
  },
});
