// Files and pasted texts, their table, and downloads. Results live in this page alone.

import { call, form, inTurns, request, site } from "./api.js";
import { $, $$, ask, counted, el, fill, onFiles, onSubmit, save, showProgress } from "./dom.js";
import { showDocument } from "./viewer.js";

const COLUMNS = 5;
const LABELS = 8; // of a model, in the line under its name

// Each input is {name, file, password} or {name, text}, and gets `views`: one for each document in it.
let inputs = [];
let model, shown, drawing;

export const drop = (files) => add(files.map((file) => ({ name: file.name, file })));

export function useModel(name) {
  model = site.models.find((other) => other.name === name) ?? site.models[0];
  for (const radio of $$("#models input")) radio.checked = radio.value === model.name;
  const more = model.labels.length > LABELS && el("span.faint", {}, `and ${model.labels.length - LABELS} more`);
  const finest = model.card.layers.toReversed().flatMap((layer) => layer.labels);
  const labels = finest.slice(0, LABELS).map((label) => el("span.chip", {}, label.replaceAll("_", " ").toLowerCase()));
  fill($("#model-labels"), el("span.faint", {}, "Finds"), labels, more);
  $("#config").href = `label-studio/${encodeURIComponent(model.name)}/config`;
  $("#config").textContent = `those of ${model.name}`;
  const again = inputs.map(({ views, ...given }) => given);
  clear();
  return add(again);
}

function clear() {
  [inputs, shown] = [[], null];
  fill($("#shown"));
  draw();
}

function add(more) {
  const all = inputs;
  for (const input of more) all.push(input);
  draw();
  return inTurns(more, (input) => all === inputs && read(input)); // unless the page has started over
}

async function read(input) {
  try {
    const body = input.file ? form("files", input.file) : { text: input.text };
    if (input.password) body.append("password", input.password);
    input.views = await call(input.file ? "page/files" : "page/text", { query: { model: model.name }, body });
  } catch (error) {
    input.views = [{ result: { source: input.name, error: error.message } }];
  }
  drawing ??= setTimeout(draw, inputs.length / 2); // a long table is redrawn less often
}

async function unlock(view) {
  const input = inputs.find((one) => one.views?.includes(view));
  const field = el("input", { type: "password", autocomplete: "off", autofocus: true, "aria-label": "Password" });
  if (await ask(`Open ${input.name}`, field, "Open")) await read(Object.assign(input, { password: field.value }));
}

const views = () => inputs.flatMap((input) => input.views ?? []);

function draw() {
  drawing = clearTimeout(drawing);
  const [all, waiting] = [views(), inputs.filter((input) => !input.views).length];
  const done = inputs.length - waiting;
  $("#extract").classList.toggle("working", inputs.length > 0);
  showProgress($("#extract-progress"), waiting ? `${done} of ${inputs.length} read` : null, done, inputs.length > 1 && inputs.length);
  for (const button of $$("#downloads button")) button.disabled = waiting > 0;
  $("#results").hidden = all.length < 2 && all.every((view) => view.html);
  const focused = $$("#results tbody button").indexOf(document.activeElement);
  fill($("#results"), table(all));
  $$("#results tbody button")[focused]?.focus();
  const first = inputs.find((input) => !input.views || input.views.some((view) => view.html));
  if (!shown && first?.views) show(first.views.find((view) => view.html));
}

function show(view) {
  shown = view;
  showDocument($("#shown"), view);
  const at = views().indexOf(view);
  $$("#results tbody tr").forEach((row, number) => (row.ariaCurrent = number === at || null));
}

function table(all) {
  const rows = all.flatMap((view) => view.row ?? []);
  const keys = new Set(rows.flatMap(Object.keys));
  const columns = [...keys].filter((key) => rows.some((row) => row[key] != null)).slice(0, COLUMNS);
  const failed = all.length > rows.length ? `, ${all.length - rows.length} failed` : "";
  const line = (view) => {
    const name = view.result.source || "Pasted text";
    if (!view.html) {
      const cause = view.result.error.replace(`${name}: `, "");
      const locked = cause.includes("--password") && ["it is locked. ", el("button", { onclick: () => unlock(view) }, "Give its password")];
      const why = el("td", { colspan: columns.length + 1 }, el("b", {}, "Failed: "), locked || cause);
      return el("tr.failed", {}, el("th", { scope: "row" }, name), why);
    }
    const open = () => {
      show(view);
      $("#shown").scrollIntoView({ block: "nearest" });
    };
    const doubts = view.doubts ? el("span.doubts", {}, counted(view.doubts, "field")) : view.result.warnings.length > 0 && el("span.doubts", {}, "warning");
    return el(
      "tr",
      { onclick: open, "aria-current": view === shown && "true" },
      el("th", { scope: "row" }, el("button.link", {}, name)),
      columns.map((key) => el("td", { dir: "auto" }, view.row[key])),
      el("td", {}, doubts),
    );
  };
  const heads = [counted(all.length, "document") + failed, ...columns, "Doubtful"];
  return el("table", {}, el("thead", {}, el("tr", {}, heads.map((head) => el("th", { scope: "col" }, head)))), el("tbody", {}, all.map(line)));
}

async function download(format) {
  let results = views().map((view) => view.result);
  if (format === "json") return save(new Blob([JSON.stringify(results, null, 2)], { type: "application/json" }), "records.json");
  if (format !== "label-studio") {
    // A table needs only the records, which keeps thousands of them within the limit on uploads.
    const bare = (record) => (model.record === "resume" && record.meta ? { ...record, meta: { ...record.meta, fields: {} } } : record);
    results = results.map(({ source, id, record, warnings, error }) => (error ? { source, error } : { source, id, warnings, record: bare(record) }));
  }
  const response = await request("page/download", { query: { model: model.name, format }, body: results });
  save(await response.blob(), format === "label-studio" ? "tasks.json" : `records.${format}`);
}

document.addEventListener("models", () => {
  const radio = ({ name }) => el("input.unseen", { type: "radio", name: "model", value: name, checked: name === model?.name, onchange: () => useModel(name) });
  fill($("#models"), site.models.map((one) => el("label", {}, radio(one), one.name)));
  if (site.models.find(({ name }) => name === model?.name)?.digest !== model?.digest || !model) useModel(model?.name);
});
onFiles($("#files"), drop);
onSubmit($("#paste"), () => {
  add([{ name: "Pasted text", text: $("#text").value }]);
  $("#add-more").focus();
});
$("#example").onclick = async () => {
  $("#text").value = await (await request("page/example.txt")).text();
  useModel(site.models.find(({ record }) => record === "resume")?.name ?? model.name);
  $("#paste").requestSubmit();
};
$("#add-more").onclick = () => $("#files").click();
$("#start-over").onclick = () => {
  clear();
  $("#files").focus();
};
for (const button of $$("#downloads button")) button.onclick = () => download(button.value);
