"""The smallest files of each format that hold a given content."""

import struct
import zipfile
from email.message import EmailMessage
from io import BytesIO

WORD = " ".join(f'xmlns:{prefix}="urn:{prefix}"' for prefix in ("w", "r", "mc", "v", "a"))
OPEN = " ".join(
    f'xmlns:{prefix}="urn:{prefix}"' for prefix in ("office", "text", "table", "style", "fo", "draw", "xlink", "dc")
)


def archive(members, compression=zipfile.ZIP_DEFLATED):
    data = BytesIO()
    with zipfile.ZipFile(data, "w", compression) as file:
        for name, content in members.items():
            file.writestr(name, content)
    return data.getvalue()


def docx(body, *, links=(), inserted=None, **parts):
    """Each of `parts` is related to the body under its name, which less any digit is also its kind."""
    members = {f"word/{name}.xml": f"<w:part {WORD}>{xml}</w:part>" for name, xml in parts.items()}
    targets = [(name, name.rstrip("123"), f"{name}.xml") for name in parts]
    targets += [(f"link{number}", "hyperlink", link) for number, link in enumerate(links)]
    if inserted:
        members["word/inserted"] = inserted
        targets.append(("inserted", "aFChunk", "/word/inserted"))
    relations = "".join(f'<Relationship Id="{key}" Type="x/{kind}" Target="{to}"/>' for key, kind, to in targets)
    members["word/_rels/document.xml.rels"] = f"<Relationships>{relations}</Relationships>"
    members["word/document.xml"] = f"<w:document {WORD}><w:body>{body}</w:body></w:document>"
    return archive(members)


def odt(body, styles="", pages="", **members):
    return archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "content.xml": f"<office:content {OPEN}><office:body><office:text>{body}</office:text></office:body>"
            "</office:content>",
            "styles.xml": f"<office:all {OPEN}><office:styles>{styles}</office:styles>"
            f"<office:master-styles>{pages}</office:master-styles></office:all>",
            **members,
        }
    )


def rtf(body, head=""):
    fonts = r"{\fonttbl{\f0\fcharset0 Arial;}{\f1\fcharset204 Arial Cyr;}{\f2\fcharset2 Symbol;}"
    fonts += r"{\f3\fcharset2 Wingdings;}{\f4\fcharset128 Mincho;}{\f5 Plain;}}"
    return rf"{{\rtf1\ansi\deff0{head}{fonts}{body}}}".encode("latin-1")


def compound(streams):
    """An OLE file of 512-byte sectors. Each stream fills eight, which keeps it out of the mini stream."""
    end, free = 0xFFFFFFFE, 0xFFFFFFFF

    def entry(name, kind, right, child, start, size):
        label = f"{name}\0".encode("utf-16-le")
        return struct.pack("<64sHBBIII36xIQ", label, len(label), kind, 1, free, right, child, start, size)

    table, entries = [0xFFFFFFFD, end], entry("Root Entry", 5, free, 1, end, 0)
    for number, name in enumerate(streams, 1):
        entries += entry(name, 2, number + 1 if number < len(streams) else free, free, len(table), 4096)
        table += [*range(len(table) + 1, len(table) + 8), end]
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack("<16x5H6x", 0x3E, 3, 0xFFFE, 9, 6)
    header += struct.pack("<10I", 0, 1, 1, 0, 4096, end, 0, end, 0, 0)
    sectors = header.ljust(512, b"\xff") + struct.pack(f"<{len(table)}I", *table).ljust(512, b"\xff")
    return sectors + entries.ljust(512, b"\0") + b"".join(data.ljust(4096, b"\0") for data in streams.values())


def doc(text, *, encrypted=False):
    """A Word 97 file of one piece of UTF-16 text, without formatting."""
    main = bytearray(1024) + text.encode("utf-16-le")
    pieces = struct.pack("<BIIIHIH", 2, 16, 0, len(text), 0, 1024, 0)
    struct.pack_into("<HH6xH", main, 0, 0xA5EC, 0xC1, 0x1200 | 0x100 * encrypted)
    for offset, form, *values in ((32, "H", 14), (62, "H", 22), (76, "I", len(text)), (152, "H", 93)):
        struct.pack_into(f"<{form}", main, offset, *values)
    struct.pack_into("<II", main, 418, 0, len(pieces))
    return compound({"1Table": pieces, "WordDocument": bytes(main)})


def message(text="Please find my CV attached.", sent="Tue, 04 Mar 2014 10:00:00 +0100", **attachments):
    mail = EmailMessage()
    mail["From"], mail["Subject"], mail["Date"] = "asha@example.org", "Application", sent
    mail.set_content(text)
    for name, data in attachments.items():
        mail.add_attachment(data, maintype="application", subtype="octet-stream", filename=name)
    return mail


def looks(document):
    return [(document.text[line.start : line.end], line.size, line.bold) for line in document.lines]
