// Clicks, typing and keys. Views carry no handlers, so any part of them can be kept or replaced.

import { byKey } from "./dom.js";
import { editActions } from "./editing.js";
import { mark, undoMark } from "./marks.js";
import { alarm, toast } from "./notices.js";
import { currentRoute, listAddress, validDay } from "./route.js";
import { helpDialog } from "./views/chrome.js";

const PAUSE_IN_TYPING = 120;

/** Storage throws where it is blocked, as it may be for a file; the theme then lasts one visit. */
function rememberedTheme(theme) {
  try {
    return theme ? (localStorage.theme = theme) : localStorage.theme;
  } catch {
    return theme;
  }
}

export function connectControls({ source, refresh, showMore }) {
  const root = document.documentElement;
  const help = document.body.appendChild(helpDialog(Boolean(source.label)));
  const waiting = [];
  let typing;
  let typedAddress;
  let pointedAt;

  // Each waits for the save before it. After a failure the rest are dropped, as they would hit other cards.
  async function inTurn(action) {
    if (waiting.push(action) > 1) return;
    try {
      for (; waiting.length; waiting.shift()) await waiting[0]();
    } catch (error) {
      waiting.length = 0;
      toast();
      alarm(`Not saved. ${error.message}`);
    }
  }

  async function markChosen(news) {
    if (!source.label) return;
    const outlined = document.activeElement.closest("li")?.querySelector(".verdict");
    const verdict = outlined ?? document.querySelector("header.story .verdict");
    if (verdict) await mark(source, verdict.dataset, news);
    if (outlined || !verdict) move(+1);
    await refresh();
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
    label(button) {
      const verdict = { ...button.parentNode.dataset };
      const news = button.dataset.news === verdict.shown ? null : button.dataset.news === "true";
      inTurn(() => mark(source, verdict, news).then(refresh));
    },
    undo: () => inTurn(() => undoMark(source).then(refresh)),
    dismiss: () => alarm(),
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
  for (const [name, edit] of Object.entries(editActions(source)))
    actions[name] = ({ dataset }) => inTurn(() => Promise.resolve(edit(dataset)).then(refresh));
  const keys = {
    j: () => inTurn(() => move(+1)),
    k: () => inTurn(() => move(-1)),
    y: () => inTurn(() => markChosen(true)),
    n: () => inTurn(() => markChosen(false)),
    u: actions.undo,
    "?": actions.help,
    "/": () => byKey("q").select() ?? byKey("q").focus(),
    "[": () => byKey("Earlier")?.click(),
    "]": () => byKey("Later")?.click(),
    Escape: () => byKey("back")?.click(),
  };

  function choose(field) {
    const isDay = field.type === "date";
    if (isDay && !validDay(field.value)) return clearTimeout(typing); // Half typed.
    const days = isDay && { span: null, from: byKey("from").value, to: byKey("to").value };
    // A space after the last word says that it is finished.
    const address = listAddress({ ...days, [field.name]: field.value.trimStart() });
    // One entry in the history for a search, not one for each letter.
    const amends = field.matches("input") && currentRoute().asked[field.name];
    clearTimeout(typing);
    const go = () => {
      typedAddress = new URL(address, location).href;
      location[amends ? "replace" : "assign"](address);
    };
    if (field.matches("select")) go();
    else typing = setTimeout(go, PAUSE_IN_TYPING);
  }

  function leave(field, key) {
    if (field.matches("[name=q], [name=place]") && field.value) {
      field.value = key === "Escape" ? "" : `${field.value.trimEnd()} `;
      choose(field);
    }
    field.blur();
  }

  // After Back, a field that is being typed in must show the earlier view's value, as the others do.
  addEventListener("hashchange", ({ newURL }) => {
    if (newURL === typedAddress) return;
    typedAddress = null;
    clearTimeout(typing);
    if (document.activeElement.matches("input[name], select[name]")) document.activeElement.blur();
  });
  addEventListener("click", ({ target, detail }) => {
    const button = target.closest("[data-action]");
    // The second half of a double click would take back what the first did.
    if (detail < 2 || button?.dataset.action === "more")
      actions[button?.dataset.action]?.(button);
  });
  addEventListener("pointerdown", ({ target }) => (pointedAt = target.closest("select")));
  addEventListener("input", ({ target }) => {
    if (target.name) choose(target);
    if (target === pointedAt) target.blur(); // Gives the keys back to the list.
  });
  addEventListener("keydown", (press) => {
    if (press.ctrlKey || press.metaKey || press.altKey || press.isComposing || help.open) return;
    if (press.key.length === 1 || press.key === "Tab") pointedAt = null;
    // Nobody spells out a choice among two or three, so those menus leave letters to the list.
    if (press.target.matches("input, textarea, select:not([name=show], [name=order])")) {
      if (press.key === "Escape" || (press.key === "Enter" && press.target.matches("input[name]")))
        leave(press.target, press.key);
    } else if (Object.hasOwn(keys, press.key) && !(press.repeat && "ynu".includes(press.key))) {
      press.preventDefault();
      keys[press.key]();
    }
  });
  if (rememberedTheme()) root.dataset.theme = rememberedTheme();
}
