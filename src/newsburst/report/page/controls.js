// Clicks, typing and keys. Views carry no handlers, so any part of them can be kept or replaced.

import { byKey, h, paint } from "./dom.js";
import { currentRoute, listAddress } from "./route.js";
import { helpDialog } from "./views/chrome.js";

const PAUSE_IN_TYPING = 120;
let toastTimer;

export function toast(...message) {
  const box = document.querySelector(".toast");
  paint(box, message);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => paint(box), 5000);
}

/** Storage throws where it is blocked, as it may be for a file; the theme then lasts one visit. */
function rememberedTheme(theme) {
  try {
    return theme ? (localStorage.theme = theme) : localStorage.theme;
  } catch {
    return theme;
  }
}

export function connectControls({ source, render, showMore }) {
  const root = document.documentElement;
  const help = document.body.appendChild(helpDialog(Boolean(source.label)));
  const marks = [];
  let saving = Promise.resolve();
  let typing;

  // One at a time, so that an undo cannot overtake its mark.
  function save(id, news, ...message) {
    saving = saving
      .then(() => source.label(id, news))
      .then(
        () => toast(message),
        (error) => toast(`Not saved. ${error.message}`),
      )
      .then(() => void render());
  }

  function mark(verdict, news) {
    const before = verdict.querySelector('[aria-pressed="true"]')?.dataset.news;
    marks.push([
      verdict.dataset.event,
      before ? before === "true" : null,
      document.activeElement.dataset.key,
    ]);
    const done = news === null ? "Mark removed" : `Marked as ${news ? "news" : "not news"}`;
    save(verdict.dataset.event, news, done, h("button", { "data-action": "undo" }, "Undo"));
  }

  function markChosen(news) {
    const card = document.activeElement.closest(".card");
    const verdict = (card ?? document.querySelector("header.story"))?.querySelector(".verdict");
    if (verdict) mark(verdict, news);
    if (source.label && (card || !verdict)) move(+1);
  }

  function move(step) {
    const stops = [...document.querySelectorAll(".stop")];
    const at = stops.findIndex((stop) => stop.closest("li").contains(document.activeElement));
    const next = at < 0 ? stops.find((stop) => stop.getBoundingClientRect().top > 0) : stops[at + step];
    next?.focus({ preventScroll: true });
    next?.closest("li").scrollIntoView({ block: "nearest" });
    if (step > 0 && at >= stops.length - 3 && byKey("more")) showMore();
  }

  const actions = {
    label: (button) =>
      mark(button.parentNode, button.ariaPressed === "true" ? null : button.dataset.news === "true"),
    undo() {
      if (!marks.length) return;
      const [id, before, key] = marks.pop();
      byKey(key)?.focus();
      save(id, before, "Undone");
    },
    more: showMore,
    help: () => help.showModal(),
    close: () => help.close(),
    theme() {
      const dark = root.dataset.theme
        ? root.dataset.theme === "dark"
        : matchMedia("(prefers-color-scheme: dark)").matches;
      root.dataset.theme = rememberedTheme(dark ? "light" : "dark");
    },
  };
  const keys = {
    j: () => move(+1),
    k: () => move(-1),
    y: () => markChosen(true),
    n: () => markChosen(false),
    u: actions.undo,
    "?": actions.help,
    "/": () => byKey("q").select() ?? byKey("q").focus(),
    "[": () => byKey("Earlier")?.click(),
    "]": () => byKey("Later")?.click(),
    Escape: () => byKey("back")?.click(),
  };

  function choose(field) {
    const dates = field.type === "date" && { span: null, from: byKey("from").value, to: byKey("to").value };
    const address = listAddress({ ...dates, [field.name]: field.value.trim() });
    // One entry in the history for a search, not one for each letter.
    const amends = field.matches("input") && currentRoute().asked[field.name];
    clearTimeout(typing);
    if (field.matches("select")) location.assign(address);
    else typing = setTimeout(() => location[amends ? "replace" : "assign"](address), PAUSE_IN_TYPING);
  }

  addEventListener("click", ({ target }) => {
    const button = target.closest("[data-action]");
    actions[button?.dataset.action]?.(button);
  });
  addEventListener("input", ({ target }) => target.name && choose(target));
  addEventListener("keydown", (press) => {
    if (press.ctrlKey || press.metaKey || press.altKey || press.isComposing || help.open) return;
    if (press.target.matches("input, select, textarea")) {
      if (press.key === "Escape" || (press.key === "Enter" && press.target.name === "q")) press.target.blur();
    } else if (Object.hasOwn(keys, press.key) && !(press.repeat && "ynu".includes(press.key))) {
      press.preventDefault();
      keys[press.key]();
    }
  });
  if (rememberedTheme()) root.dataset.theme = rememberedTheme();
}
