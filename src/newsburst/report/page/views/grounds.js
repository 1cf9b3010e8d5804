// A story's facts, each of which opens the posts that it rests on.

import { tollChart } from "../charts.js";
import { dateTime, ms } from "../clock.js";
import { h, outsideLink } from "../dom.js";
import { counted, number } from "../words.js";
import { authorName, panel } from "./parts.js";

export function quotedPost(post) {
  return h(
    "figure.post",
    h("blockquote", { dir: "auto" }, unescaped(post.text)),
    h(
      "figcaption.meta",
      post.author && h("strong", authorName(post.author)),
      post.time && h("span", dateTime(post.time)),
      outsideLink(post.link, "Open the post"),
    ),
  );
}

/** Tables often hold posts as Twitter sent them, with these three escaped. The result is still only text. */
function unescaped(text) {
  return text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
}

const knownBy = (end) => (said) => !said.time || ms(said.time) < end;

/** The first posts to give a figure. Of one that is no longer stored, the sentence is left. */
function postsBehind(reports, posts) {
  const stored = reports.filter(({ post_id }) => Object.hasOwn(posts, post_id));
  const [{ quote, text, source, time, link }] = reports;
  const first = stored[0] === reports[0] ? [] : [{ text: quote ?? text, author: source, time, link }];
  return [...first, ...new Set(stored.map(({ post_id }) => posts[post_id]))];
}

/** For `frameFacts`: the posts from before `end` behind a kind of toll, or behind PLACE, TIME or REASON. */
export function groundsOf({ tolls, grounds, posts }, frame, end) {
  return (fact) => {
    const reports = (tolls.find(({ kind }) => kind === fact)?.reports ?? [])
      .filter(({ count }) => count === frame.casualties[fact])
      .filter(knownBy(end));
    const found = reports.length ? postsBehind(reports, posts) : (grounds[fact] ?? []).map((id) => posts[id]);
    return found.filter(knownBy(end)).map(quotedPost);
  };
}

export function tollPanel(toll, { volume, posts }, end) {
  const [reports, stood] = [toll.reports, toll.stood].map((each) => each.filter(knownBy(end)));
  if (!reports.length) return null;
  const dated = reports.filter((report) => report.time).sort((a, b) => ms(a.time) - ms(b.time));
  const byCount = Map.groupBy(reports, ({ count }) => count);
  const standing = stood.at(-1);
  const hasStood = (count) => stood.some((report) => report.count === count);
  const isNewer = ([count, [first]]) => !hasStood(count) && !(ms(first.time) < ms(standing?.time));
  const row = ([count, own]) =>
    h(
      "details",
      { "aria-current": count === standing?.count && "true" },
      h(
        "summary",
        h("strong", number(count)),
        h("span", h("bdi", `“${own[0].text}”`), standing && !hasStood(count) && h("small", "Not accepted")),
        h("span", own[0].time && dateTime(own[0].time), h("small", counted(own.length, "report"))),
      ),
      postsBehind(own, posts).map(quotedPost),
    );
  const listed = [...byCount].filter((each) => hasStood(each[0]) || isNewer(each));
  const changes = new Set(dated.map(({ count }) => count)).size > 1;
  const legend = h("span.legend", h("span.chosen", "Accepted figure"), h("span.reported", "One report"));
  return panel(
    [`Reported ${toll.kind}`, standing ? changes && legend : h("span", "Unconfirmed")],
    changes && tollChart(dated, stood, volume),
    h("div.scrolls.tolls", listed.toReversed().map(row)),
  );
}
