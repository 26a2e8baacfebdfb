"""The evaluation report: mistakes first, then scores, then each document as labelled and as predicted."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from importlib.resources import files
from itertools import chain, islice

from rubricate.document import Document, Span
from rubricate.evaluation.mistakes import KINDS, Mistake, find_mistakes
from rubricate.output.html import escape, page
from rubricate.output.markup import Palette
from rubricate.output.report_sides import Compared, badge, sides
from rubricate.scores import Scores, comparable

LISTED = 1000  # mistakes in the list at the top; the documents below show them all
QUOTED = 45  # characters quoted from each end of a long span


def report_page(
    title: str,
    documents: Sequence[Document],
    predicted: Sequence[Sequence[Span]],
    scores: Scores,
    labels: Collection[str] | None = None,
) -> Iterator[str]:
    """One self-contained page, in parts."""
    compared = []
    for number, (document, spans) in enumerate(zip(documents, predicted, strict=True), 1):
        expected, found = comparable(document, spans, labels)
        name = str(document.id if document.id is not None else f"{document.source or 'Document'} #{number}")
        mistakes = find_mistakes(document.text, expected, found)
        compared.append(Compared(number, name, document.text, expected, found, mistakes))
    compared.sort(key=lambda item: -len(item.mistakes))
    mistakes = [mistake for item in compared for mistake in item.mistakes]
    palette = _palette(compared)
    body = chain(
        [
            f'<header class="rb-masthead"><h1>Evaluation</h1><p>{escape(title)}</p></header>',
            _headline(scores),
            card("Mistakes", _mistake_list(compared, palette), _kind_counts(mistakes)),
            card("Scores by label", _label_table(scores, palette)),
            card("Confusion", _confusion(scores, mistakes), "<p>Spans: a row for each given label</p>"),
        ],
        (sides(item, palette) for item in compared),
    )
    return page(f"Evaluation: {title}", body, style=files(__package__).joinpath("report.css").read_text("utf-8"))


def _palette(compared: Sequence[Compared]) -> Palette:
    """A label is drawn as a block when it is one in most of the documents that have it."""
    votes: Counter[str] = Counter()
    for item in compared:
        own = Palette.guess(item.text, item.expected)
        votes.update({label: 3 if label in own.blocks else -1 for label in own.places})
    labels = {span.label for item in compared for span in item.expected + item.predicted}
    return Palette.of(labels, +votes)


def card(heading: str, content: str, aside: str = "") -> str:
    return (
        f'<article class="rb-result rb-card"><header><h2>{heading}</h2>{aside}</header>'
        f'<div class="rb-scroll" tabindex="0">{content}</div></article>\n'
    )


def table(style: str, head: str, rows: Iterable[str]) -> str:
    return f'<table class="{style}"><thead>{head}</thead><tbody>{"".join(rows)}</tbody></table>'


def cells(values: Iterable[object], tag: str = "td") -> str:
    return "".join(f"<{tag}>{value}</{tag}>" for value in values)


def _chip(label: str, palette: Palette) -> str:
    return f'<span class="rb-chip" style="--h:{palette.hue(label)}">{escape(label)}</span>'


def _headline(scores: Scores) -> str:
    figures = {
        "strict F1": f"{scores.strict.f1:.1f}",
        "strict macro F1": f"{scores.strict.macro_f1:.1f}",
        "token F1": f"{scores.token.f1:.1f}",
        "token accuracy": f"{scores.accuracy:.1f}",
        "documents": f"{scores.n_documents:,}",
    }
    return f'<ul class="rb-figures">{cells((f"<b>{value}</b> {name}" for name, value in figures.items()), "li")}</ul>'


def _kind_counts(mistakes: Sequence[Mistake]) -> str:
    """Boxes that show and hide each kind; the style sheet does the work."""
    counts = Counter(mistake.kind for mistake in mistakes)
    boxes = (
        f'<label title="{meaning}"><input type="checkbox" name="{kind}" checked>{badge(kind)} {counts[kind]:,}</label>'
        for kind, meaning in KINDS.items()
    )
    return f'<p class="rb-kinds">{"".join(boxes)}</p>'


def _mistake_list(compared: Sequence[Compared], palette: Palette) -> str:
    n_mistakes = sum(len(item.mistakes) for item in compared)
    if not n_mistakes:
        return '<p class="rb-note rb-empty">Every span is right.</p>'
    rows = (
        f'<tr data-kind="{mistake.kind}"><td>{badge(mistake.kind)}</td>'
        f'<td><a href="#{item.anchor(index)}">{escape(item.name)}</a></td>'
        f"{cells(_quote(span, palette) for span in (mistake.expected, mistake.predicted))}</tr>"
        for item in compared
        for index, mistake in enumerate(item.mistakes)
    )
    head = f"<tr>{cells(['Kind', 'Document', 'Labelled', 'Predicted'], 'th')}</tr>"
    more = f'<p class="rb-note rb-empty">{n_mistakes - LISTED:,} more are marked in the documents below.</p>'
    return table("rb-mistakes", head, islice(rows, LISTED)) + (more if n_mistakes > LISTED else "")


def _quote(span: Span | None, palette: Palette) -> str:
    if span is None:
        return ""
    text = " ".join(span.text.split())
    text = text if len(text) <= 2 * QUOTED + 10 else f"{text[:QUOTED]} … {text[-QUOTED:]}"
    return f"{_chip(span.label, palette)} <bdi>{escape(text)}</bdi>"


def _label_table(scores: Scores, palette: Palette) -> str:
    tallies = (scores.strict, scores.token, scores.line)
    head = (
        '<tr><th rowspan="2">Label</th><th rowspan="2">Spans</th>'
        + "".join(f'<th colspan="3">{unit}</th>' for unit in ("Strict", "By token", "By line"))
        + f"</tr><tr>{cells(['Precision', 'Recall', 'F1'] * 3, 'th')}</tr>"
    )
    lines = [
        (_chip(label, palette), scores.strict.expected[label], [tally.of(label) for tally in tallies])
        for label in sorted(scores.strict.labels, key=lambda label: scores.strict.of(label).f1)
    ]
    total = scores.strict.expected.total()
    lines += [("micro", total, [t.micro for t in tallies]), ("macro", total, [t.macro for t in tallies])]
    rows = (
        f"<tr><th>{name}</th><td>{count:,}</td>"
        + "".join(
            f'<td>{p:.1f}</td><td>{r:.1f}</td><td class="rb-bar" style="--v:{f:.0f}%">{f:.1f}</td>' for p, r, f in units
        )
        + "</tr>"
        for name, count, units in lines
    )
    return table("rb-labels", head, rows)


def _confusion(scores: Scores, mistakes: Sequence[Mistake]) -> str:
    """Rows are given labels and columns predicted ones."""
    labels = scores.strict.labels
    places = {label: place for place, label in enumerate(labels)}
    boundary, none = len(labels), len(labels) + 1
    counts = Counter({(places[label],) * 2: count for label, count in scores.strict.right.items()})
    for kind, expected, predicted in mistakes:
        column = boundary if kind == "boundary" else places[predicted.label] if predicted else none
        counts[places[expected.label] if expected else none, column] += 1
    rows = []
    for row, name in [*enumerate(map(escape, labels)), (none, "<i>spurious</i>")]:
        line = [counts[row, column] for column in range(none + 1)]
        shaded = (_shaded(count, sum(line), right=column == row) for column, count in enumerate(line))
        rows.append(f"<tr><th>{name}</th>{''.join(shaded)}</tr>")
    names = [*map(escape, labels), "<i>boundary</i>", "<i>missed</i>"]
    return table("rb-confusion", f"<tr><td></td>{cells((f'<span>{name}</span>' for name in names), 'th')}</tr>", rows)


def _shaded(count: int, total: int, *, right: bool) -> str:
    style = "rb-right" if right else "rb-wrong"
    return f'<td class="{style}" style="--v:{count / total:.2f}">{count}</td>' if count else "<td></td>"
