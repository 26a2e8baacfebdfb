// A vacancy, what it asks for, and the candidates for it.

import { call, form, site } from "./api.js";
import { $, $$, el, fill, latest, onFiles, onSubmit } from "./dom.js";
import { PAGE, showHits } from "./hits.js";

const fields = $("#asked").elements;
let last;

const rank = latest(
  (body, limit) => call("api/rank", { body, query: { limit } }),
  (ranking, body, limit) => {
    last = [body, limit];
    showAsked(ranking.asked);
    const exportAs = (format) => ["api/rank/export", { body, query: { limit, format } }];
    const notes = [...ranking.notes, "A score supports your decision and does not make it."];
    showHits($("#rank-hits"), { ...ranking, notes }, { exportAs, more: (count) => rank(body, count) });
  },
);

export const enter = () => last && rank(...last); // someone may have been corrected or forgotten since

export async function drop([file]) {
  $("#vacancy").value = (await call("api/extract", { body: form("file", file) })).text;
  $("#rank-form").requestSubmit();
}

function showAsked({ title, skills, years, degree, must }) {
  $("#asked").hidden = false;
  fill(fields.degree, el("option", { value: "" }, "any"), site.degrees.map((level) => el("option", {}, level)));
  for (const [name, value] of Object.entries({ title, skills: skills.join(", "), years, degree })) fields[name].value = value ?? "";
  for (const box of $$("#asked [name=must]")) box.checked = must.includes(box.value);
}

onSubmit($("#rank-form"), () => rank({ vacancy: $("#vacancy").value }, PAGE));
onSubmit($("#asked"), (asked) => {
  const skills = asked.get("skills").split(/[,;\n]/).map((skill) => skill.trim()).filter(Boolean);
  const changes = { title: asked.get("title"), skills, years: +asked.get("years"), degree: asked.get("degree"), must: asked.getAll("must") };
  return rank({ vacancy: last[0].vacancy, ...changes }, PAGE);
});
onFiles($("#vacancy-file"), drop);
