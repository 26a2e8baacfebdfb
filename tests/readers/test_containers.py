import pickle
from datetime import date

import pytest
from readers.made import archive, message, rtf

from rubricate.document import Document
from rubricate.errors import ReadError
from rubricate.readers import ReadOptions, read, read_all, read_member, unpack

OLD = rtf(r"{\info{\revtim\yr2010\mo1\dy2}}Asha")
# `printf Asha > a.txt; zip -0 -X -P sesame locked.zip a.txt`
LOCKED = bytes.fromhex(
    "504b03040a00090000006b52225e2c86cac3100000000400000005000000612e74787448b650f483a57981533f8f717ccd1c48504b07082c"
    "86cac31000000004000000504b01021e030a00090000006b52225e2c86cac31000000004000000050000000000000000000000a481000000"
    "00612e747874504b0506000000000100010033000000430000000000"
)


def items(data, name, **options):
    found = read_all(data, name=name, options=ReadOptions(**options))
    return [
        (item.source, item.text.strip(), item.saved) if isinstance(item, Document) else item.error for item in found
    ]


def test_an_archive_gives_an_item_for_each_document_and_goes_on_after_a_bad_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    members = {"cvs/": "", "cvs/a.doc": OLD, "empty.txt": "", "../b\x1b.txt": "Ben", "in.zip": archive({"c.txt": "Cy"})}
    litter = dict.fromkeys(["__MACOSX/cvs/._a.doc", "cvs/.DS_Store", "cvs/~$a.doc", "Thumbs.db"], b"\0")
    assert items(archive(members | litter), "x.zip") == [
        ("x.zip/cvs/a.doc", "Asha", date(2010, 1, 2)),
        "x.zip/empty.txt: the file is empty.",
        ("x.zip/../b .txt", "Ben", None),
        ("x.zip/in.zip/c.txt", "Cy", None),
    ]
    assert not list(tmp_path.iterdir())


def test_an_archive_with_a_password():
    assert items(LOCKED, "x.zip", password="sesame") == [("x.zip/a.txt", "Asha", None)]
    assert items(LOCKED, "x.zip") == ["x.zip/a.txt: the file is encrypted; give its password with --password."]
    assert "does not open" in items(LOCKED, "x.zip", password="wrong")[0]


def test_read_takes_an_archive_of_one_document_only():
    assert read(archive({"a.txt": "Asha"})).text == "Asha"
    with pytest.raises(ReadError, match="several documents"):
        read(archive({"a.txt": "Asha", "b.txt": "Ben"}))


def test_members_can_be_read_in_another_process():
    data = bytes(message(cv=OLD, more=archive({"b.txt": "Ben"})))
    members = pickle.loads(pickle.dumps(list(unpack(data))))
    assert [read_member(member, ReadOptions()).text for member in members] == ["Asha", "Ben"]


def test_attachments_take_the_date_of_their_message():
    mail = message(**{"résumé.doc": OLD})
    mail.add_attachment(b"Ben", maintype="text", subtype="plain", filename="résumé.doc")
    mail.add_attachment(b"\x89PNG", maintype="image", subtype="png", disposition="inline", cid="<logo>")
    mail.add_attachment(b"\0\1", maintype="application", subtype="pkcs7-signature", filename="smime.p7s")
    mail.add_attachment(message(sent="Mon, 01 Jul 2013 10:00:00 +0000", cv=b"Cy"))
    assert items(bytes(mail), "m") == [
        ("m/résumé.doc", "Asha", date(2014, 3, 4)),
        ("m/résumé (2).doc", "Ben", date(2014, 3, 4)),
        ("m/forwarded.eml/cv", "Cy", date(2013, 7, 1)),
    ]


def test_a_message_without_a_usable_date_leaves_the_files_own():
    assert items(bytes(message(sent="soon", cv=OLD)), "m") == [("m/cv", "Asha", date(2010, 1, 2))]


@pytest.mark.parametrize(
    ("text", "attachments", "sources"),
    [
        ("Asha Rao", {}, ["m"]),
        ("Hello", {"cv": OLD}, ["m/cv"]),
        ("Clerk at Norvale\n" * 100, {"cv": OLD}, ["m/cv", "m"]),
    ],
    ids=["alone", "cover note", "long"],
)
def test_the_text_of_a_message_is_a_document_unless_it_is_a_cover_note(text, attachments, sources):
    assert [item[0] for item in items(bytes(message(text, **attachments)), "m")] == sources


def test_a_web_archive_is_one_document():
    mail = message()
    mail.set_content("<p>Zażółć<p>gęślą", subtype="html", charset="iso-8859-2")
    headers = ["Content-Location: file:///C:/cv/theme.thmx"]
    mail.add_related(b"\0", "application", "vnd.ms-officetheme", headers=headers, disposition="inline")
    assert read(bytes(mail), name="cv.doc").text == "Zażółć\ngęślą"


@pytest.mark.parametrize(
    ("good", "broken"),
    [
        (b"+0100", b"+" + b"9" * 30),
        (b"2014 10:00:00 ", b"9" * 30 + b" 10:00:00\xe2\x80\xa8"),
        (b'filename="cv"', b"filename*=\0utf-8''cv"),
    ],
)
def test_a_broken_header_does_not_lose_the_attachment(good, broken):
    assert good in (data := bytes(message(cv=OLD)))
    assert read(data.replace(good, broken)).text == "Asha"
