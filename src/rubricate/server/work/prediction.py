"""Label Studio's side of pre-labelling: what a project's config asks for, and a task's prediction."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from xml.etree import ElementTree

from rubricate.corpus.fields import make_document
from rubricate.corpus.label_studio import certainty, to_results
from rubricate.document import Document, Span
from rubricate.errors import CorpusError, UsageError
from rubricate.model.result import Result

_LONGEST = 200_000  # characters of a config


@dataclass(frozen=True)
class Control:
    """A `<Labels>` tag. `labels` gives the project's spelling for each plain one; with none, it takes every label."""

    from_name: str = "label"
    to_name: str = "text"
    key: str = "text"
    """The field of a task's data that holds the text."""
    labels: Mapping[str, str] = field(default_factory=dict)

    def spelling(self, label: str) -> str | None:
        return self.labels.get(_plain(label)) if self.labels else label


def read_controls(config: str | None) -> list[Control]:
    """The `<Labels>` that mark spans of a `<Text>`. With no config, those of the tasks that Rubricate writes."""
    if not config:
        return [Control()]
    if len(config) > _LONGEST:
        raise UsageError(f"The project's labelling config is longer than the limit of {_LONGEST:,} characters.")
    try:
        if "<!ENTITY" in config:
            raise ValueError("it declares entities")
        tags = [(element.tag.lower(), element) for element in ElementTree.fromstring(config).iter()]
    except (ElementTree.ParseError, ValueError) as error:
        raise UsageError(f"The project's labelling config is not plain XML ({error}).") from None
    texts = {element.get("name"): element for tag, element in tags if tag == "text"}
    controls = []
    for element in (element for tag, element in tags if tag == "labels"):
        if (text := texts.get(target := element.get("toName", "").split(",")[0])) is None:
            continue
        if text.get("valueType", text.get("valuetype")) == "url":
            raise UsageError("The project's texts are behind URLs, which Rubricate never opens; import the texts.")
        key = text.get("value", "").removeprefix("$")
        controls.append(Control(element.get("name", ""), target, key, _spellings(element)))
    return controls


def n_shared(controls: Iterable[Control], labels: Iterable[str]) -> int:
    """How many of a model's labels the project has."""
    return sum(any(control.spelling(label) for control in controls) for label in labels)


def document_of(data: Mapping[str, Any], key: str) -> Document:
    """A task's text, with the layout that `rubricate convert` gave it. A task with no text is an empty document."""
    # Label Studio keeps each line of an imported .txt file under this odd key.
    text = data.get(key, data.get("$undefined$"))
    if not isinstance(text, str):
        return Document("")
    try:
        return replace(make_document(text, data, (), "", "The task"), meta={})
    except CorpusError:  # a field of the project's own that is named like one of ours
        return Document(text)


def predict(controls: Iterable[Control], version: str, result: Result) -> dict[str, Any]:
    """One task's prediction, of those labels that the project has."""
    regions: list[Mapping[str, Any]] = []
    taken: list[Span] = []
    for control in controls:
        spans = [span._replace(label=label) for span in result.spans if (label := control.spelling(span.label))]
        regions += to_results(spans, scored=True, from_name=control.from_name, to_name=control.to_name)
        taken += spans
    numbered = [{**region, "id": f"span{number}"} for number, region in enumerate(regions, 1)]
    return {"result": numbered, "score": certainty(taken), "model_version": version}


def _spellings(control: ElementTree.Element) -> dict[str, str]:
    """A label is stored by its alias if it has one. `predicted_values` lists a model's other names for it."""
    spellings: dict[str, str] = {}
    for label in control.iter():
        if label.tag.lower() == "label" and (value := label.get("value")):
            stored = label.get("alias") or value
            names = [value, stored, *label.get("predicted_values", "").split(",")]
            spellings |= {_plain(name): stored for name in names if name.strip()}
    return spellings


def _plain(label: str) -> str:
    return "_".join(label.casefold().split())
