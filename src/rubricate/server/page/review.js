// The records that the model is least sure of, one at a time.

import { call, request } from "./api.js";
import { fetchCandidate, showStored } from "./candidate.js";
import { $, $$, el, fileName, fill, latest, percent } from "./dom.js";

let shown;

const open = latest(fetchCandidate, ({ documents }, number) => {
  shown = documents[0];
  $("#all-right").disabled = false;
  for (const button of $$("#queue button")) button.ariaCurrent = +button.value === number || null;
  showStored($("#reviewed"), shown);
});

export async function enter() {
  const { hits, total } = await call("api/review");
  const item = ({ candidate, name, source, score }) =>
    el("button", { value: candidate, onclick: () => open(candidate) }, el("span", {}, name ?? fileName(source)), el("span.faint", {}, `${percent(score)} sure`));
  fill($("#queue"), hits.map(item));
  $("#review .bar .faint").textContent = total ? `${total.toLocaleString("en")} to go. Choose a field to confirm or correct it.` : "";
  $("#all-right").hidden = !total;
  if (total) await open(hits[0].candidate);
  else fill($("#reviewed"), el("p.empty", {}, "There is nothing to review."));
}

$("#all-right").onclick = async ({ currentTarget: button }) => {
  button.disabled = true; // a second click must not confirm a record that nobody has seen
  try {
    await request(`api/documents/${shown.document}/confirmations`, { body: {} });
    await enter();
  } finally {
    button.disabled = false;
    button.focus();
  }
};
