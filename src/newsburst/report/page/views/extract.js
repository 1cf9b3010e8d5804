import { h, paint } from "../dom.js";
import { languageName, number, sentence } from "../words.js";
import { emptyState, frameFacts, panel, spoken } from "./parts.js";

// Invented reports.
const EXAMPLES = {
  en: [
    "English",
    "At least 12 people were killed and 40 injured when a bus fell into a gorge near Shimla on Monday morning. Police said that the accident happened after the brakes failed.",
  ],
  hi: ["हिन्दी", "पटना में सोमवार को भारी बारिश के कारण आई बाढ़ में 12 लोगों की मौत हो गई और 30 लोग घायल हो गए।"],
  bn: ["বাংলা", "সোমবার রাতে কলকাতার একটি কারখানায় আগুন লেগে ৫ জনের মৃত্যু হয়েছে। আহত হয়েছেন ১২ জন।"],
  mr: ["मराठी", "पुणे येथे सोमवारी सकाळी बस आणि ट्रकच्या अपघातात ७ जणांचा मृत्यू झाला आणि १५ जण जखमी झाले."],
  ta: ["தமிழ்", "சென்னையில் திங்கள்கிழமை இரவு ஏற்பட்ட தீ விபத்தில் 4 பேர் உயிரிழந்தனர். 10 பேர் காயமடைந்தனர்."],
};
const MOST_CHARACTERS = 100_000;
const ARGUMENTS = ["PLACE", "TIME", "CASUALTIES", "REASON"];
const spanRole = (span) => (ARGUMENTS.includes(span.label) ? span.label : "TRIGGER");
let workbench;

/** Built once and never repainted, so that a pasted article survives a visit to another view. */
export function extractView(_, { source }) {
  workbench ??= buildWorkbench(source);
  return { title: "Extract", own: workbench };
}

function buildWorkbench(source) {
  // The server loads its models while the user is still pasting.
  source.extract({ text: EXAMPLES.en[1] }).catch(() => {});
  const text = h("textarea", {
    dir: "auto",
    rows: 7,
    required: true,
    "aria-label": "Article",
    placeholder: "Paste a news article…",
  });
  const lang = h(
    "select",
    { "aria-label": "Language of the article" },
    h("option", { value: "" }, "Detect the language"),
    Object.keys(EXAMPLES).map((code) => h("option", { value: code }, languageName(code))),
  );
  const written = h("input", { type: "date", min: "1000-01-01", max: "9999-12-31" });
  const submit = h("button.primary", "Extract");
  const examples = Object.entries(EXAMPLES).map(([code, [name, example]]) => {
    const button = h("button", { type: "button", lang: code }, name);
    button.onclick = () => {
      [text.value, lang.value] = [example, ""];
      form.requestSubmit();
    };
    return button;
  });
  const choices = [submit, lang, h("label", "Written on ", written), h("span.examples", "Examples", examples)];
  const form = h("form.paste", text, h("div", choices));
  const result = h("div.result", { "aria-live": "polite" });
  let latest;
  text.onkeydown = (key) =>
    void (key.key === "Enter" && (key.ctrlKey || key.metaKey) && form.requestSubmit());
  form.onsubmit = async (event) => {
    event.preventDefault();
    const time = written.value ? `${written.value}T12:00:00Z` : null;
    const article = (latest = { text: text.value.toWellFormed(), lang: lang.value || null, time });
    submit.textContent = "Reading…";
    const shown = await readArticle(source, article).then(
      (found) => extraction(article.text, found),
      (error) => emptyState("The article could not be read", h("p", error.message)),
    );
    if (article !== latest) return;
    submit.textContent = "Extract";
    paint(result, shown);
  };
  const purpose =
    "What happened, where, when, to how many and why, from an article in any of 21 languages.";
  return h("div", h("div.heading", h("div", h("h1", "Extract"), h("p", purpose))), form, result);
}

async function readArticle(source, article) {
  const { length } = [...article.text];
  if (length <= MOST_CHARACTERS) return source.extract(article);
  throw new Error(`It has ${number(length)} characters. Paste at most ${number(MOST_CHARACTERS)} at a time.`);
}

function extraction(text, { frames, lang }) {
  const readAs = lang ? `Read as ${languageName(lang)}` : "Article";
  if (!frames.length)
    return emptyState(
      "No disaster found",
      h("p", lang ? `${readAs}, this` : "This", " text seems to report no disaster, accident or attack."),
    );
  const legend = h(
    "span.roles",
    ["TRIGGER", ...ARGUMENTS].map((role) => h("mark", { "data-role": role }, sentence(role))),
  );
  const marked = highlighted(
    text,
    frames.flatMap((frame) => frame.spans),
  );
  return h(
    "div.columns",
    h("div", panel([readAs, legend], h("p.article", spoken(lang), marked))),
    h(
      "aside",
      frames.map((frame, i) => panel(frames.length > 1 ? `Event ${i + 1}` : "Event", frameFacts(frame))),
    ),
  );
}

/** Offsets count code points, where JavaScript counts UTF-16 units. Of nested spans the inner one shows. */
function highlighted(text, spans) {
  const letters = [...text];
  const cuts = [...new Set([0, letters.length, ...spans.flatMap(({ start, end }) => [start, end])])].sort(
    (a, b) => a - b,
  );
  const innerFirst = spans.toSorted((a, b) => a.end - a.start - (b.end - b.start));
  return cuts.slice(1).map((end, i) => {
    const piece = letters.slice(cuts[i], end).join("");
    const span = innerFirst.find((each) => each.start <= cuts[i] && end <= each.end);
    return span ? h("mark", { "data-role": spanRole(span), title: sentence(spanRole(span)) }, piece) : piece;
  });
}
