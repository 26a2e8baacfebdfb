// A list of candidates, as search and ranking show it.

import { request } from "./api.js";
import { $$, counted, el, fileName, fill, save } from "./dom.js";

const SIGNS = { met: "✓", near: "≈", missing: "✗", unknown: "?" };
export const PAGE = 20;
export const MOST = 1000;

/** `exportAs` gives the path and options of a download; `more` shows a longer list. */
export function showHits(container, { hits, total, notes }, { exportAs, more }) {
  const download = async (format) => save(await (await request(...exportAs(format))).blob(), `candidates.${format}`);
  const buttons = ["json", "csv", "xlsx"].map((format) => el("button", { onclick: () => download(format) }, format.toUpperCase()));
  const longer = async () => {
    await more(Math.min(2 * hits.length, MOST));
    $$(".hit a", container)[hits.length]?.focus();
  };
  fill(
    container,
    el(
      "div.bar",
      {},
      el("p", { role: "status" }, el("b", {}, counted(total, "result"))),
      total > 0 && el("div.actions.end", { role: "group", "aria-label": "Download" }, el("span.faint", {}, "Download"), buttons),
    ),
    notes.map((note) => el("p.faint", {}, note)),
    el("ol.hits", {}, hits.map(card)),
    hits.length < Math.min(total, MOST) && el("button", { onclick: longer }, "Show more"),
  );
}

function card(hit) {
  const name = hit.name ?? fileName(hit.source);
  const others = hit.sources.length > 1 ? ` and ${hit.sources.length - 1} more` : "";
  const reasons = hit.reasons.filter(({ part }) => part !== "wording");
  return el(
    "li.card.hit",
    {},
    hit.reasons.length
      ? el("span.badge.score", { style: `--v:${hit.score}%`, role: "img", "aria-label": `Score ${Math.round(hit.score)} of 100` }, Math.round(hit.score))
      : el("span.badge", { style: `--h:${(hit.candidate * 137.5) % 360}`, "aria-hidden": "true" }, initials(name)),
    el(
      "div",
      {},
      el("div.bar", {}, el("h2", { dir: "auto" }, el("a", { href: `#candidate/${hit.candidate}` }, name)), el("span.faint", {}, fileName(hit.source) + others)),
      el("p.summary", { dir: "auto" }, hit.summary),
      hit.context.map((context) => el("p.faint", { dir: "auto" }, marked(context))),
      reasons.length > 0 && el("ul.reasons", {}, reasons.map(reason)),
    ),
  );
}

const initials = (name) => (name.match(/(?<![\p{L}\p{M}])\p{L}/gu) ?? []).slice(0, 2).join("").toUpperCase();

function marked({ text, marks }) {
  const characters = [...text]; // offsets count code points
  const cuts = [0, ...marks.flat(), characters.length];
  const pieces = cuts.slice(1).map((end, at) => characters.slice(cuts[at], end).join(""));
  return pieces.map((piece, at) => (at % 2 ? el("mark", {}, piece) : piece));
}

function reason({ asked, status, found, where }) {
  const other = found && ![asked, where ?? ""].some((said) => said.toLowerCase().startsWith(found.toLowerCase())) && found;
  const evidence = [other, where === "skills" ? "listed" : where].filter(Boolean).join(", ");
  const detail = { missing: other ? `has ${other}` : "missing", unknown: "not stated" }[status] ?? evidence;
  const sign = el("b", { role: "img", "aria-label": status }, SIGNS[status]);
  return el(`li.${status}`, {}, sign, el("span", {}, `${asked} `, el("span.faint", {}, detail && `· ${detail}`)));
}
