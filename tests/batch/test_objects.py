import io
import zipfile

import pytest

from rubricate import UsageError
from rubricate.batch.extraction import Reading
from rubricate.batch.inputs import count_items, find_items
from rubricate.readers import ReadOptions, limits


def read(*inputs):
    return [(one.source, getattr(one[1], "text", None)) for one in Reading()(list(find_items(inputs, ReadOptions())))]


def test_a_bucket_reads_as_the_same_folder_on_disk(bucket, tmp_path):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("inner.txt", "Inside")
    files = {"a/z.txt": b"Deep", "a-b.txt": b"Beside", "50% off? #1 ü.txt": b"Odd", "bad.pdf": b"%PDF-1.7"}
    files |= {"c.zip": packed.getvalue(), "d.jsonl": b'{"text": "One"}\n{"text": "Two"}\n', ".hidden/e.txt": b"No"}
    for name, data in files.items():
        bucket.put_object(Key=f"in/{name}", Body=data)
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)
    bucket.put_object(Key="inbox/other.txt", Body=b"Not in the folder")
    url = f"s3://{bucket.name}/in"
    assert (
        read(url) == read(f"{url}/") == [(name.replace(str(tmp_path), url), text) for name, text in read(str(tmp_path))]
    )
    assert [text for _, text in read(url)] == ["Odd", "Deep", "Beside", None, "Inside", "One", "Two"]
    assert read(f"{url}/a-b.txt") == [(f"{url}/a-b.txt", "Beside")]
    assert count_items([url]) == 6


def test_what_cannot_be_read_is_one_failure(bucket, monkeypatch):
    bucket.put_object(Key="gone.txt", Body=b"Soon gone")
    bucket.put_object(Key="large.txt", Body=b"Eleven long")
    url = f"s3://{bucket.name}"
    items = list(find_items([url, f"{url}/nothing"], ReadOptions()))
    bucket.Object("gone.txt").delete()
    monkeypatch.setattr(limits, "FILE", limits.FILE._replace(most=10))
    gone, large, nothing = (failure.error for failure in Reading()(items))
    assert gone.startswith(f"{url}/gone.txt: the storage cannot be read")
    assert "larger than the limit" in large
    assert nothing == f"{url}/nothing: there is no such file."


def test_a_secret_in_an_address_is_refused_and_not_repeated():
    with pytest.raises(UsageError, match="credentials in the environment") as caught:
        read("s3://name:hunter2@bucket/in")
    assert "hunter2" not in str(caught.value)
