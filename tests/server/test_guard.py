import base64
import logging
from dataclasses import replace

import pytest
from server import samples

from rubricate.server.routes import models

TOKEN = "ключ-0123456789abcdef"


def basic(credentials):
    return f"Basic {base64.b64encode(credentials.encode()).decode()}"


@pytest.fixture(scope="module")
def locked(site):
    with samples.answering(replace(site, settings=replace(site.settings, token=TOKEN))) as client:
        yield client


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:9"}, 200),
        ({"Host": "[::1]:9"}, 200),
        ({"Host": "localhost:9", "Origin": "http://localhost:9", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "other.example", "Origin": "http://other.example", "Sec-Fetch-Site": "same-origin"}, 403),
        ({"Host": "127.0.0.1.other.example"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "localhost:9", "Origin": "http://localhost:10"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "document"}, 403),
    ],
)
def test_other_sites_can_neither_read_nor_write(client, headers, status):
    read = client.get("/api/search", headers=headers)
    written = client.post("/api/documents", headers=headers, files=samples.upload(samples.resume("Asha Rao")))
    assert (read.status_code, written.status_code) == (status, status)
    assert client.get("/api/search").json()["total"] == (status == 200)
    assert "access-control-allow-origin" not in read.headers


@pytest.mark.parametrize(("place", "status"), [("document", 200), ("iframe", 403)])
def test_another_site_may_link_to_the_page_but_not_frame_it(client, place, status):
    answer = client.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": place})
    assert answer.status_code == status
    assert "default-src 'self'" in answer.headers["content-security-policy"]


@pytest.mark.parametrize(
    ("authorization", "status"),
    [
        (f"Bearer {TOKEN}", 200),
        (f"bearer {TOKEN}", 200),
        (basic(f"anyone:{TOKEN}"), 200),
        (basic(f":{TOKEN}"), 200),
        (None, 401),
        ("Bearer", 401),
        (f"Bearer {TOKEN[:-1]}", 401),
        (basic(f"{TOKEN}:"), 401),
        ("Basic ü", 401),
    ],
)
def test_the_token(locked, authorization, status):
    headers = {"Host": "archive.example"} | ({"Authorization": authorization.encode()} if authorization else {})
    for path in ("/", "/api/models", "/openapi.json", "/label-studio/cv/health"):
        answer = locked.get(path, headers=headers)
        assert (answer.status_code, "www-authenticate" in answer.headers) == (status, status == 401)
    assert locked.get("/health", headers=headers).json() == {"status": "UP"}


def test_a_token_lets_no_other_site_in_and_is_described(locked):
    headers = {"Authorization": basic(f":{TOKEN}")}
    assert locked.get("/api/models", headers=headers | {"Origin": "http://other.example"}).status_code == 403
    assert locked.get("/openapi.json", headers=headers).json()["security"] == [{"bearer": []}, {"basic": []}]


@pytest.mark.parametrize("announced", [True, False])
def test_the_limit_on_uploads(client, announced):
    parts = [b'{"text": "', *[b"a " * 10_000] * 11, b'"}']
    body = b"".join(parts) if announced else iter(parts)
    answer = client.post("/api/tag", content=body, headers={"Content-Type": "application/json"})
    assert (answer.status_code, answer.json()) == (413, {"error": "The upload is larger than the limit of 0.2 MB."})


def test_a_fault_of_ours_is_json_and_is_logged_without_its_message(client, monkeypatch, caplog):
    monkeypatch.setattr(models.Model, "of", lambda _: {}["Asha Rao"])
    with caplog.at_level(logging.ERROR):
        answer = client.get("/api/models")
    assert answer.status_code == 500
    assert "KeyError" in answer.json()["error"] and "KeyError" in caplog.text
    assert "Asha" not in answer.text + caplog.text
