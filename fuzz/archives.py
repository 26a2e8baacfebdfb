"""A model's file, loaded and then used, since kernels trust what loading lets through.

An input has `model.json`, and for each array a description in JSON: its type, its shape, and values to put among
those of the stored model. What is no description becomes the array's header. `zip` overwrites bytes of the
ZIP's directory: two bytes for each place, and one for its value.
"""

import io
import json
import math
import warnings
import zipfile
from pathlib import Path

import numpy as np

import rubricate
from fuzz.invariants import check_result
from fuzz.target import FIXTURES, Files, Target, json_lines
from rubricate.output.formats import About

_TEXT = "Greta Holm\nLives in Dunmoor\nExperience\nClerk, Ferrolux\nKept Greta's books.\nHobbies\nChess\nHobbies"
_TYPES = {np.dtype(code).str: code for code in [*"bBHiIlefdFO?", ">f4", "U1", "V4", "M8[s]"]}
_WORDS = [*_TYPES, "line", "token", "crf", "rnn", "transformer", "resume", "thesis", "amount", "layers", "labels"]
_KNOWLEDGE = {"gazetteer/keys": np.arange(4, dtype=np.uint32), "gazetteer/lists": np.ones(4, np.uint16)}


def archive(folder: Path) -> Target:
    return _models(folder, "crf")


def networks(folder: Path) -> Target:
    return _models(folder, "rnn", "transformer")


def _models(folder: Path, *engines: str) -> Target:
    stored, seeds = {}, []
    for engine in engines:
        with np.load(FIXTURES / f"{engine}.rubricate") as members:
            manifest = json.loads(members["model.json"])
            arrays = {name: members[name] for name in members if name != "model.json"}
        arrays |= _KNOWLEDGE if engine == "crf" else {}
        manifest["card"] = {"holding": manifest["card"]["holding"], "languages": ["en"]}
        manifest["fields"] = {"PLACE": {"single": True, "type": "date"}}
        stored |= {f"{engine}/{name}": array for name, array in arrays.items()}
        described = {f"{engine}/{name}": _describe(array) for name, array in arrays.items()}
        seeds.append({"model.json": json_lines(manifest), "zip": b"", **described})
    seeds.append({**seeds[0], "model.json": seeds[0]["model.json"].replace(b'"tree"', b'"resume"')})

    def check(files: Files) -> None:
        members = {"model.json": files["model.json"]}
        members |= {f"{n.partition('/')[2]}.npy": _npy(files[n], stored[n]) for n in files if n in stored}
        (path := folder / "model.rubricate").write_bytes(_zipped(members, files["zip"]))
        model = rubricate.load(path)
        check_result(model.tag(_TEXT))
        About.of(model)

    return Target(check, seeds, _WORDS)


def _describe(array: np.ndarray) -> bytes:
    put = [[place, array.item(place)] for place in {0, array.size - 1} if array.size]
    return json_lines({"type": array.dtype.str, "shape": array.shape, "put": put})


def _npy(description: bytes, stored: np.ndarray) -> bytes:
    try:
        given = json.loads(description)
        if math.prod(map(int, given["shape"])) > 2 * stored.size + 1000:
            raise MemoryError
        with warnings.catch_warnings(action="ignore"):
            array = np.resize(stored, given["shape"]).astype(_TYPES[given["type"]])
            for place, value in given["put"]:
                array.flat[place] = value
            np.save(file := io.BytesIO(), array)
        return file.getvalue()
    except Exception:
        header = description.replace(b'"type"', b'"descr"').replace(b"[", b"(", 1).replace(b"]", b",)", 1)
        header = header.partition(b'"put"')[0] + b'"fortran_order": False}'
        return b"\x93NUMPY\1\0" + len(header).to_bytes(2, "little") + header + stored.tobytes()


def _zipped(members: Files, damage: bytes) -> bytearray:
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    data = bytearray(file.getvalue())
    for i in range(0, len(damage) - 2, 3):
        data[-1 - int.from_bytes(damage[i : i + 2]) % 2000] = damage[i + 2]
    return data
