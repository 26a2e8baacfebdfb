"""A model as one file: a ZIP of `model.json` and NumPy arrays. Opening one runs no code."""

import hashlib
import io
import os
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from rubricate import engines
from rubricate.compiled import Array
from rubricate.compiled.matrices import on_cache_line
from rubricate.engines import Knowledge, Role
from rubricate.engines.crf.precompile import precompile
from rubricate.errors import ModelError, RubricateError, UsageError
from rubricate.files import replacing
from rubricate.model.builtin import built_in_models
from rubricate.model.layer import Layer, Outline
from rubricate.model.model import Model
from rubricate.model.reranker import Reranker
from rubricate.records import Field, kind_named
from rubricate.text.gazetteer import Gazetteer
from rubricate.text.style import Style
from rubricate.text.vectors import Vectors

FORMAT = 2
_MANIFEST = "model.json"
_LARGEST = 4 << 30  # bytes, unpacked
_HEAVIEST = 1e6  # far above any weight or correction that training gives, and too low for a sum of them to overflow
_STEEPEST = 700  # of a transition's score, whose exponential must fit in a float64


class _Version(msgspec.Struct):
    format: int


class _Manifest(_Version):
    name: str
    record: str
    layers: list[Outline]
    engines: list[dict[str, Any]]
    fields: dict[str, Field]
    card: dict[str, Any]
    arrays: str
    """A digest of them all."""
    rows: list[str] | msgspec.UnsetType = msgspec.UNSET


def save(model: Model, path: str | os.PathLike[str]) -> None:
    with replacing(path) as file:
        file.write(to_bytes(model))


def to_bytes(model: Model, *, compressed: bool = True) -> bytes:
    """The same model gives the same bytes: no member carries a date."""
    manifest, arrays = _contents(model)
    file, method = io.BytesIO(), zipfile.ZIP_DEFLATED if compressed else zipfile.ZIP_STORED
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_MANIFEST), manifest, method)
        for name, array in arrays.items():
            member = io.BytesIO()
            np.lib.format.write_array(member, array, allow_pickle=False)
            archive.writestr(zipfile.ZipInfo(f"{name}.npy"), member.getbuffer(), method, 2)
    return file.getvalue()


def format_of(model: Model) -> int:
    """A model that needs nothing new keeps format 1, so that one from an earlier version is saved as it was."""
    is_new = any(layer.reranker or "edition" in layer.engine.state()[0] for layer in model.layers)
    return FORMAT if is_new or model.rows is not None else 1


def digest_of(model: Model) -> str:
    return _digest(_contents(model)[0])


def is_model_file(path: Path) -> bool:
    """Whether a file is meant for a model, even if it is damaged."""
    return path.suffix == ".rubricate" or (zipfile.is_zipfile(path) and zipfile.Path(path, _MANIFEST).exists())


def path_of(name: str | os.PathLike[str]) -> Path:
    built_in = built_in_models()
    path = built_in[name] if isinstance(name, str) and name in built_in else Path(name)
    if not path.is_file():
        near = f"{name}.rubricate"
        advice = f"did you mean {near}?" if Path(near).is_file() else f"the built-in models are {', '.join(built_in)}."
        raise ModelError(f"{name}: there is no such model file; {advice}")
    return path


def load(name: str | os.PathLike[str]) -> Model:
    """A built-in model by its name, or one that `train` made by its path."""
    return _open(path_of(name), str(name))


def from_bytes(data: bytes) -> Model:
    return _open(io.BytesIO(data), "<bytes>")


def _open(file: Path | io.BytesIO, name: str) -> Model:
    try:
        with zipfile.ZipFile(file) as archive:
            return _read(archive, name)
    except UsageError as error:
        raise ModelError(f"{name}: the model needs a package that is not installed. {error}") from None
    except (RubricateError, ImportError, MemoryError):
        raise
    except Exception as error:  # on damaged input, the parsers of ZIP and of NumPy's headers raise every kind
        raise ModelError(f"{name}: this is not a Rubricate model, or it is damaged ({error}).") from None


def _contents(model: Model) -> tuple[bytes, dict[str, Array]]:
    states = [layer.engine.state() for layer in model.layers]
    parts = {f"layer{number}": arrays for number, (_, arrays) in enumerate(states)}
    parts |= {f"reranker{n}": layer.reranker._asdict() for n, layer in enumerate(model.layers) if layer.reranker}
    parts |= {name: part.arrays for name, part in model.knowledge._asdict().items() if part}
    arrays = {"style": model.style.keys}
    arrays |= {f"{part}/{name}": np.ascontiguousarray(array) for part in parts for name, array in parts[part].items()}
    digest = hashlib.sha256()
    for array in arrays.values():
        digest.update(array.ravel().data)
    outlines, settings = [layer.outline for layer in model.layers], [state for state, _ in states]
    manifest = _Manifest(
        format_of(model),
        model.name,
        model.kind,
        outlines,
        settings,
        model.fields,
        model.about,
        digest.hexdigest(),
        msgspec.UNSET if model.rows is None else sorted(model.rows),
    )
    return msgspec.json.format(msgspec.json.encode(manifest)), arrays


def _read(archive: zipfile.ZipFile, source: str) -> Model:
    if sum(member.file_size for member in archive.infolist()) > _LARGEST:
        raise ValueError(f"it unpacks to more than {_LARGEST >> 30} GB")
    written = archive.read(_MANIFEST)
    version = msgspec.json.decode(written, type=_Version).format
    if version > FORMAT:
        raise ModelError(
            f"{source}: the model is in format {version}, newer than this Rubricate's {FORMAT}; upgrade Rubricate."
        )
    manifest = msgspec.json.decode(written, type=_Manifest)
    precompile("sentences" if all(outline.by_sentence for outline in manifest.layers) else "documents")
    parts: dict[str, dict[str, Array]] = {}
    for member in archive.namelist():
        if member.endswith(".npy"):
            part, _, name = member.removesuffix(".npy").rpartition("/")
            parts.setdefault(part, {})[name] = _array(archive.read(member))
    knowledge = Knowledge(
        Gazetteer(parts["gazetteer"]) if "gazetteer" in parts else None,
        Vectors(parts["vectors"]) if "vectors" in parts else None,
    )
    layers = [
        _layer(number, outline, knowledge, manifest.engines[number], parts[f"layer{number}"])
        for number, outline in enumerate(manifest.layers)
    ]
    for number, layer in enumerate(layers):
        if arrays := parts.get(f"reranker{number}"):
            layer.reranker = Reranker.restore(arrays, layer.outline.unit, len(layer.outline.labels))
    style = Style(parts[""]["style"].astype(np.uint32, casting="safe").ravel().tolist())
    model = Model(manifest.name, manifest.record, layers, style, knowledge, manifest.fields, _card(manifest))
    if manifest.rows is not msgspec.UNSET:
        model.rows = frozenset(manifest.rows)
    model.digest = _digest(written)
    return model


def _card(manifest: _Manifest) -> dict[str, Any]:
    """A card may hold anything, but under the keys that are read when the model runs."""
    for key in ("holding", *kind_named(manifest.record).card_keys):
        msgspec.convert(manifest.card.get(key, []), list[str] | str)
    return {key: value for key, value in manifest.card.items() if key != "layers"}


def _array(data: bytes) -> Array:
    """The header is believed only as far as the bytes bear it out; objects, which need pickle, are refused."""
    member = io.BytesIO(data)
    np.lib.format.read_magic(member)
    shape, _, dtype = np.lib.format.read_array_header_1_0(member)
    array = on_cache_line(np.frombuffer(data, dtype, offset=member.tell()).reshape(shape))
    if dtype.kind not in "iu" and not (dtype == np.float32 and _within(array, _HEAVIEST)):
        raise ValueError("one of its arrays holds what cannot be weights")
    return array


def _within(values: ArrayLike, most: float) -> bool:
    """False for NaN too."""
    return bool(np.abs(values).max(initial=0) <= most)


def _layer(
    number: int, outline: Outline, knowledge: Knowledge, state: dict[str, Any], arrays: Mapping[str, Array]
) -> Layer:
    above = [*outline.bounded_by, *(parent.layer for parent in outline.parents)]
    if (
        outline.engine not in engines.NAMES
        or not all(0 <= layer < number for layer in above)
        or not all(1 <= label <= len(outline.labels) for label in outline.once)
        or len(outline.parents) > 8  # each doubles the layer's masks
        or not _within(msgspec.structs.astuple(outline.calibration), _HEAVIEST)
        or not _within(arrays["moves"] * outline.calibration.inverse_temperature, _STEEPEST)
    ):
        raise ValueError(f"its layer {number + 1} makes no sense")
    role = Role(outline.unit, outline.by_sentence, len(outline.labels), knowledge)
    return Layer(outline, engines.package_of(outline.engine).restore(role, state, arrays))


def _digest(manifest: bytes) -> str:
    return hashlib.sha256(manifest).hexdigest()[:16]
