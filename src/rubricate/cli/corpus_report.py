"""A corpus's counts and problems, as `info`, `train` and `convert` print them."""

import json
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

import typer

from rubricate.cli.messages import say, warn
from rubricate.output.printable import printable

Summary = Mapping[str, Any]
Column = Annotated[
    str | None,
    typer.Option(
        metavar="N|NAME", help="The CoNLL column with the tags: from 1, or such as upos.", show_default="the last"
    ),
]


def print_report(summary: Summary, *, as_json: bool = False) -> None:
    """The whole of `Corpus.summary()` on standard output, with its `layers` if the caller has added them."""
    if as_json:
        print(json.dumps(summary, indent=2, ensure_ascii=False))
        return
    counts = [_counts(summary), *([f"Dev: {_counts(summary['dev'])}"] if "dev" in summary else [])]
    parts = [counts, list(_labels(summary)), list(_layers(summary)), [*_repairs(summary), *_problems(summary)]]
    print(printable("\n\n".join("\n".join(part) for part in parts if part)))


def say_report(summary: Summary, *, problems: bool = True) -> None:
    """The short form on standard error: the totals, every repair, and what may spoil training."""
    say(f"Read {_counts(summary)}.")
    for line in [*_repairs(summary), *(_problems(summary) if problems else ())]:
        warn(line)


def _counts(summary: Summary) -> str:
    counts = {"document": summary["documents"], "span": summary["spans"], "label": len(summary["labels"])}
    return ", ".join(f"{count:,} {noun}{'s' * (count != 1)}" for noun, count in counts.items())


def _labels(summary: Summary) -> Iterator[str]:
    if summary["labels"]:
        columns = {"Spans": summary["labels"]} | ({"Dev": summary["dev"]["labels"]} if "dev" in summary else {})
        width = max(map(len, ["Label", *summary["labels"]]))
        yield "Label".ljust(width) + "".join(f"{title:>9}" for title in columns)
        for label in summary["labels"]:
            yield label.ljust(width) + "".join(f"{counts.get(label, 0):>9,}" for counts in columns.values())


def _layers(summary: Summary) -> Iterator[str]:
    for number, layer in enumerate(summary.get("layers", ()), 1):
        yield f"Layer {number}, by {layer['unit']}: {', '.join(layer['labels'])}"


def _repairs(summary: Summary) -> Iterator[str]:
    for part in (summary, *([summary["dev"]] if "dev" in summary else ())):
        for repair in part["repairs"]:
            yield f"{repair['count']:,} × {repair['meaning']} (first in {repair['examples'][0]})"
        yield from part["notes"]


def _problems(summary: Summary) -> Iterator[str]:
    dev = summary.get("dev", {})
    for title, value in {
        "Documents with no span, learned as holding none": summary["documents_without_spans"],
        "Documents that repeat an earlier one": summary["duplicate_documents"],
        "Dev documents that are also in train, which flatters the dev score": dev.get("duplicates_of_train"),
        "Labels too rare to learn": summary["rare_labels"],
        "Labels that differ only in how they are typed, learned apart": summary["similar_labels"],
        "Dev labels that train lacks": dev.get("labels_not_in_train"),
    }.items():
        if value:
            yield f"{title}: {', '.join(value) if isinstance(value, list) else format(value, ',')}"
