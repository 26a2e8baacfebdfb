// Searching the database, and filling it.

import { call, form, inTurns, site } from "./api.js";
import { $, counted, el, fill, latest, notify, onFiles, onSubmit, showProgress } from "./dom.js";
import { PAGE, showHits } from "./hits.js";

const EXAMPLES = {
  resume: "python title:engineer experience>=5 location:pune",
  thesis: "supervisor:Петренко year>=2010",
  tree: "Words, or label:words",
};
const refused = []; // uploads that could not be read
let limit = PAGE;
let typing, following;

const search = latest(
  () => call("api/search", { query: { q: $("#query").value, limit } }),
  (found) => {
    const q = $("#query").value;
    if (!found.total && !q.trim()) return fill($("#search-hits"), el("p.empty", {}, "The database is empty. Drop files or a folder here to fill it."));
    showHits($("#search-hits"), found, { exportAs: (format) => ["api/search/export", { query: { q, format } }], more: searchFor });
  },
);

function searchFor(count = PAGE) {
  clearTimeout(typing);
  limit = count;
  return search();
}

export async function enter() {
  await Promise.all([search(), (following ??= follow().finally(() => (following = null)))]);
}

/** Shows the state of the database, for as long as its folder is being read. */
async function follow() {
  for (let ran = false; ; ran = true) {
    const { folder, model, counts } = await call("api/database");
    if (model && counts.documents) $("#add-model").value = model;
    $("#add-model").onchange();
    $("#add-model").hidden = site.models.length < 2 || (model && counts.documents > 0);
    $("#reindex").hidden = !folder || folder.running;
    const message = folder?.running ? `Reading the folder: ${folder.done}${folder.total ? ` of ${folder.total}` : ""}` : null;
    showProgress($("#index-progress"), message, folder?.done, folder?.total);
    if (ran && !(folder.running && $("#search-hits").contains(document.activeElement))) await search();
    if (folder?.error) notify(folder.error, "failed");
    if (!folder?.running) return showFailures();
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
}

async function showFailures() {
  const failures = [...refused, ...(await call("api/database/failures"))];
  $("#failures").hidden = !failures.length;
  $("#failures summary").textContent = `${counted(failures.length, "file")} could not be read`;
  fill($("#failures ul"), failures.map(({ error }) => el("li", {}, error)));
}

export async function drop(files) {
  let [done, added] = [0, 0];
  const query = $("#add-model").hidden ? {} : { model: $("#add-model").value };
  const advance = () => showProgress($("#add-progress"), `${done} of ${files.length} read`, done++, files.length);
  advance();
  await inTurns(files, async (file) => {
    try {
      for (const outcome of await call("api/documents", { query, body: form("files", file) })) {
        if (outcome.error) refused.push(outcome);
        else added++;
      }
    } catch ({ message }) {
      refused.push({ error: message.startsWith(file.name) ? message : `${file.name}: ${message}` });
    }
    advance();
  });
  showProgress($("#add-progress"), null);
  notify(`${counted(added, "document")} added.`);
  await enter();
}

document.addEventListener("models", () => fill($("#add-model"), site.models.map(({ name }) => el("option", {}, name))));
$("#add-model").onchange = () => {
  const { record } = site.models.find(({ name }) => name === $("#add-model").value);
  $("#query").placeholder = EXAMPLES[record];
};
onSubmit($("#search-form"), () => searchFor());
onFiles($("#add-files"), drop);
$("#query").oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(searchFor, 200);
};
$("#reindex").onclick = async () => {
  await call("api/database/index", { method: "POST" });
  await enter();
};
