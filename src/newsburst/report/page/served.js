import { start } from "./app.js";
import { setClock } from "./clock.js";
import { queryString } from "./route.js";

const LARGEST_PAGE = 500;
const LONGEST_WAIT = 120_000;

async function call(path, method = "GET", body) {
  const sent = body && { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const signal = AbortSignal.timeout(LONGEST_WAIT);
  const response = await fetch(`api/${path}`, { method, signal, ...sent }).catch(() => {
    throw new Error("The server does not answer. Is newsburst serve still running?");
  });
  if (path === "status") setClock(response.headers.get("Date") ?? Date.now());
  if (response.status === 401) throw new Error("The server has a new token. Reload the page to enter it.");
  const answer = await response.json().catch(() => null);
  if (response.ok) return answer;
  throw new Error(answer?.detail ?? `The server said: ${response.statusText}.`, { cause: response.status });
}

start({
  live: true,
  overview: () => call("status"),
  async stories(chosen, most) {
    const cards = [];
    let cursor;
    do {
      const page = await call(
        `stories${queryString({ ...chosen, cursor, limit: Math.min(most - cards.length, LARGEST_PAGE) })}`,
      );
      cards.push(...page.stories);
      cursor = page.next_cursor;
    } while (cursor && cards.length < most);
    return { cards, more: Boolean(cursor) };
  },
  story: (id) =>
    call(`stories/${encodeURIComponent(id)}`).catch((error) =>
      error.cause === 404 ? null : Promise.reject(error),
    ),
  label(id, news) {
    const path = `events/${encodeURIComponent(id)}/label`;
    return news === null ? call(path, "DELETE") : call(path, "PUT", { news });
  },
  merge: (id, into) => call(`stories/${encodeURIComponent(id)}/merge`, "POST", { into }),
  takeOut: (id) => call(`events/${encodeURIComponent(id)}/take-out`, "POST"),
  fileAddress: (format, chosen) => `stories.${format}${queryString(chosen)}`,
  extract: (article) => call("extract", "POST", article),
});
