// One candidate: summary, timeline and documents, whose fields can be checked.

import { call, request } from "./api.js";
import { $, $$, ask, counted, el, fileName, fill, latest, notify } from "./dom.js";
import { showDocument } from "./viewer.js";

export const fetchCandidate = (number) => call(`page/candidates/${+number}`);

/** Shows a stored document, and shows it again after each check. `changed` hears of the candidate as they then are. */
export function showStored(container, view, changed, chosen) {
  const check = async (pointer, value) => {
    const action = value === undefined ? "confirmations" : "corrections";
    await request(`api/documents/${view.document}/${action}`, { body: { pointer, value } });
    const candidate = await fetchCandidate(view.document);
    const scrolled = $$(".rb-sides > *", container).map((pane) => pane.scrollTop);
    showStored(container, candidate.documents.find((own) => own.document === view.document), changed, pointer);
    $$(".rb-sides > *", container).forEach((pane, at) => pane.scrollTo({ top: scrolled[at], behavior: "instant" }));
    fill($("#notices"));
    changed?.(candidate);
  };
  showDocument(container, view, { check, chosen });
}

const open = latest(fetchCandidate, (candidate) => {
  const [about, shown] = [el("div.card.profile"), el("div")];
  const describe = (now) => fill(about, profile(now));
  const show = async (number) => {
    const { documents } = await fetchCandidate(number);
    showStored(shown, documents.find((own) => own.document === number), describe);
  };
  const choice = ({ document, result }, at) =>
    el("label", {}, el("input.unseen", { type: "radio", name: "document", checked: !at, onchange: () => show(document) }), fileName(result.source));
  fill(
    $("#candidate"),
    el(
      "div.bar",
      {},
      el("button", { onclick: () => (history.length > 1 ? history.back() : (location.hash = "search")) }, "← Back"),
      candidate.documents.length > 1 && el("div.segments", { role: "radiogroup", "aria-label": "Documents, newest first" }, candidate.documents.map(choice)),
      el("button.end", { onclick: () => forget(candidate) }, "Forget"),
    ),
    describe(candidate),
    shown,
  );
  showStored(shown, candidate.documents[0], describe);
  $("h1", about).focus();
});

export function enter(number) {
  fill($("#candidate"));
  return open(number);
}

const nameOf = (candidate) => candidate.name ?? fileName(candidate.documents[0].result.source);

function profile(candidate) {
  const event = ({ start, end, title, place }) => [
    el("dt", {}, [start, end].filter(Boolean).join(" – ") || "undated"),
    el("dd", { dir: "auto" }, el("b", {}, title), title && place && ", ", place),
  ];
  return [
    el("div", {}, el("h1", { tabindex: -1, dir: "auto" }, nameOf(candidate)), el("p.summary", { dir: "auto" }, candidate.summary)),
    el("dl.timeline", { "aria-label": "Timeline" }, candidate.timeline.map(event)),
  ];
}

async function forget(candidate) {
  const { enclosures } = await call(`api/candidates/${candidate.candidate}`);
  const also = enclosures.length ? ` So will those of ${enclosures.map(fileName).join(", ")}.` : "";
  const what = `The text and record of ${counted(candidate.documents.length, "document")} will be erased from the database, for good.${also} The original files are not touched.`;
  if (!(await ask(`Forget ${nameOf(candidate)}?`, what, "Forget"))) return;
  const { mentions } = await call(`api/candidates/${candidate.candidate}`, { method: "DELETE" });
  fill($("#candidate"));
  location.replace("#search");
  notify(`Forgotten.${mentions.length ? ` The same name still stands in the documents of ${counted(mentions.length, "other")}.` : ""}`);
}
