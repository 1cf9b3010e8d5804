// The page over a `source` of stories: the API in served.js, or a report's own data in saved.js.

import { connectAtlas } from "./atlas.js";
import { setZone } from "./clock.js";
import { connectControls } from "./controls.js";
import { byKey, h, paint } from "./dom.js";
import { currentRoute, isList } from "./route.js";
import { colophon, masthead } from "./views/chrome.js";
import { extractView } from "./views/extract.js";
import { frontView, mapView } from "./views/lists.js";
import { emptyState } from "./views/parts.js";
import { storyView } from "./views/story.js";

const PAGE = 30;
const POLL = 2000;
const PATIENCE = 15_000;

export async function start(source) {
  const views = {
    "": frontView,
    map: mapView,
    story: storyView,
    ...(source.extract && { extract: extractView }),
  };
  const main = document.querySelector("main");
  const painted = h("div");
  const context = { source, connected: true, shown: PAGE, arrivals: new Set(), lastList: "#/" };
  let list = {};
  let turn = 0;
  let route = currentRoute();
  let arrive = null;
  let stale = false;

  function paintChrome() {
    paint(document.querySelector(".masthead"), masthead(route, context));
    paint(document.querySelector(".colophon"), colophon(route, context));
  }

  async function refresh() {
    context.overview = await source.overview().catch(() => context.overview);
    await render();
  }

  async function render() {
    const mine = ++turn;
    setZone(context.overview.zone);
    paintChrome();
    let view;
    try {
      view = await (Object.hasOwn(views, route.view) ? views[route.view] : frontView)(route, context);
      stale = false;
    } catch (error) {
      stale = true;
      if (!arrive) return; // A failed update leaves what is on show.
      view = {
        title: "Trouble",
        body: emptyState(
          "This view could not be loaded",
          h("p", error.message),
          h("a.button", { href: "#/" }, "Front page"),
        ),
      };
    }
    if (mine !== turn) return;
    if (main.firstChild !== (view.own ?? painted)) main.replaceChildren(view.own ?? painted);
    if (!view.own) paint(painted, view.body);
    document.title = `${view.title} · newsburst`;
    arrive?.();
    arrive = null;
  }

  // Coming back from a story puts the reader where they left the list.
  function navigate() {
    const left = route;
    route = currentRoute();
    if (isList(left.view)) Object.assign(list, { top: scrollY, shown: context.shown });
    const address = location.hash || "#/";
    const inList = isList(route.view);
    const returning = inList && left.view === "story" && address === context.lastList;
    if (inList) Object.assign(context, { lastList: address, shown: returning ? (list.shown ?? PAGE) : PAGE });
    context.arrivals.delete(route.id);
    arrive = () => {
      scrollTo(0, returning ? list.top : 0);
      if (returning) byKey(`story ${left.id}`)?.focus({ preventScroll: true });
    };
    return render();
  }

  // The newest stories as of the last look; any that joins them while the page is open is marked as new.
  let known;
  async function noteArrivals() {
    const { cards } = await source.stories({ order: "latest" }, PAGE);
    const ids = cards.filter(({ story }) => story.n_events === 1).map(({ story }) => story.id);
    for (const id of ids) if (known && !known.has(id)) context.arrivals.add(id);
    known = new Set([...(known ?? []), ...cards.map(({ story }) => story.id)].slice(-2000));
  }

  async function poll() {
    // The minute is part of it, because "3 min ago" and a source's silence change with the clock alone.
    const state = () =>
      JSON.stringify([context.overview, context.connected, Math.floor(Date.now() / 60_000)]);
    let shown = state();
    for (;;) {
      // A server that hangs gives no error to catch.
      const watchdog = setTimeout(() => {
        context.connected = false;
        shown = null;
        paintChrome();
      }, PATIENCE);
      try {
        if (!known) await noteArrivals();
        const overview = document.hidden ? context.overview : await source.overview();
        if (overview.revision !== context.overview.revision) await noteArrivals();
        Object.assign(context, { overview, connected: true });
      } catch {
        context.connected = false;
      }
      if (shown !== (shown = state()) || stale) await render();
      clearTimeout(watchdog);
      await new Promise((resume) => setTimeout(resume, POLL));
    }
  }

  try {
    context.overview = await source.overview();
  } catch (error) {
    return paint(main, emptyState("The stories could not be loaded", h("p", error.message)));
  }
  history.scrollRestoration = "manual";
  connectAtlas();
  connectControls({ source, refresh, showMore: () => ((context.shown += PAGE), render()) });
  addEventListener("hashchange", navigate);
  await navigate();
  if (source.live) poll();
}
