from datetime import date, datetime
from io import BytesIO

import docx as python_docx
import pytest
from msoffcrypto.format.ooxml import OOXMLFile
from readers.made import docx, looks, message, rtf

from rubricate.errors import ReadError
from rubricate.readers import ReadOptions, read
from rubricate.readers.office.package import parse_xml


def run(text, settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{text}</w:t></w:r>"


def para(text, settings=""):
    return f"<w:p><w:pPr>{settings}</w:pPr>{text if '<' in text else run(text)}</w:p>"


def table(*cells, settings=""):
    return f"<w:tbl><w:tr>{settings}{''.join(f'<w:tc>{cell}</w:tc>' for cell in cells)}</w:tr></w:tbl>"


def field(instruction, result):
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end"))
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{separate}{run(result)}{end}"


def box(text):
    content = f"<w:txbxContent>{para(text)}</w:txbxContent>"
    choices = f"<mc:Choice><w:drawing>{content}</w:drawing></mc:Choice><mc:Fallback><w:pict>{content}</w:pict>"
    return f"<w:r><mc:AlternateContent>{choices}</mc:Fallback></mc:AlternateContent></w:r>"


def test_each_text_comes_once_with_the_header_first_and_no_deletion():
    body = table(para("Outer"), table(para("Inner"), para("cell"))) + para(run("Anchor") + box("Boxed"))
    body += para(f"{run('Kept ')}<w:del><w:r><w:delText>gone </w:delText></w:r></w:del><w:ins>{run('added')}</w:ins>")
    references = '<w:headerReference w:type="default" r:id="header"/><w:headerReference w:type="first" r:id="header2"/>'
    body += f'<w:sectPr>{references}<w:footerReference w:type="default" r:id="footer"/></w:sectPr>' * 2
    file = docx(
        body,
        header=para("Asha Rao"),
        header2=para("Switched off"),
        footer=para("asha@example.org\tPage 1 of 2"),
        footnotes=f'<w:footnote w:type="separator">{para("—")}</w:footnote><w:footnote>{para("Note")}</w:footnote>',
    )
    assert read(file).text == "Asha Rao\nOuter\tInner\tcell\nAnchor\nBoxed\nKept added\n\nNote\n\nasha@example.org"


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (para(f"<w:moveFrom>{run('old')}</w:moveFrom><w:moveTo>{run('new')}</w:moveTo>"), "new"),
        (para("Senior ", "<w:rPr><w:del/></w:rPr>") + para("Clerk"), "Senior Clerk"),
        (table(para("gone"), settings="<w:trPr><w:del/></w:trPr>") + para("kept"), "kept"),
        (para(run("seen") + run("unseen", "<w:vanish/>")), "seen"),
        (f"<w:sdt><w:sdtContent>{para('Control')}</w:sdtContent></w:sdt>", "Control"),
        (para(f"{run('Clerk')}<w:r><w:ptab/><w:t>2019</w:t><w:br/><w:t>Norvale</w:t></w:r>"), "Clerk\t2019\nNorvale"),
        (para('<w:r><w:sym w:font="Wingdings" w:char="F028"/></w:r>' + run("555-0142")), "555-0142"),
        (para(run("Ø", '<w:rFonts w:ascii="Wingdings"/>') + run("Filing")), "• Filing"),
        (para(run("2") + '<w:r><w:sym w:font="Symbol" w:char="F071"/></w:r>'), "2θ"),
        (para(f'<w:hyperlink r:id="link0">{run("Site")}</w:hyperlink>'), "Site <https://example.org/a>"),
        (para(f'<w:hyperlink r:id="link0">{run("example.org/a")}</w:hyperlink>'), "example.org/a"),
        (para('<w:r><w:drawing><a:hlinkClick r:id="link0"/></w:drawing></w:r>'), "<https://example.org/a>"),
        (para(field('HYPERLINK "mailto:a@example.org?subject=CV"', "Write")), "Write <a@example.org>"),
        (para(field(r'HYPERLINK \l "top"', "Up") + field("DATE", " 2019")), "Up 2019"),
        (para('<w:r><w:fldChar w:fldCharType="begin"/></w:r>') + para("After"), "After"),
        (para('<w:r><w:drawing><a:relIds r:dm="diagramData"/></w:drawing></w:r>'), "SmartArt"),
    ],
)
def test_text(body, text):
    assert read(docx(body, links=["https://example.org/a"], diagramData=para("SmartArt"))).text == text


def test_lists_count_on_across_other_text_and_restart_where_told():
    def level(depth, style, pattern):
        settings = f'<w:start w:val="1"/><w:numFmt w:val="{style}"/><w:lvlText w:val="{pattern}"/>'
        return f'<w:lvl w:ilvl="{depth}">{settings}</w:lvl>'

    def item(number, depth):
        return para("x", f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{number}"/></w:numPr>')

    levels = level(0, "upperRoman", "%1.") + level(1, "lowerLetter", "%1.%2)") + level(2, "bullet", "\uf0b7")
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride>'
    numbering = f'<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>'
    for number, override in ((1, ""), (2, restart)):
        numbering += f'<w:num w:numId="{number}"><w:abstractNumId w:val="0"/>{override}</w:num>'
    body = item(1, 0) + item(1, 1) + para("text") + item(1, 1) + item(1, 2) + item(1, 0) + item(1, 1) + item(2, 0)
    lines = read(docx(body + item(0, 0), numbering=numbering)).text.split("\n")
    assert lines == ["I. x", "I.a) x", "text", "I.b) x", "• x", "II. x", "II.a) x", "IX. x", "x"]


@pytest.mark.parametrize(
    "inserted",
    [b"<p>Asha Rao</p>", rtf("Asha Rao"), b"Asha Rao", docx(para("Asha Rao")), bytes(message("Asha Rao"))],
    ids=["html", "rtf", "text", "docx", "mhtml"],
)
def test_an_inserted_file_is_part_of_the_text(inserted):
    assert read(docx(para("CV") + '<w:altChunk r:id="inserted"/>', inserted=inserted)).text == "CV\nAsha Rao"


def written(modified=None):
    document, data = python_docx.Document(), BytesIO()
    document.add_heading("Experience")
    document.add_paragraph("Kept the books of ", style="List Bullet").add_run("two").bold = True
    if modified:
        document.core_properties.modified = modified
    document.save(data)
    return data


def test_size_and_weight_come_from_styles():
    assert looks(read(written().getvalue())) == [("Experience", 14, True), ("• Kept the books of two", 11, False)]


@pytest.mark.parametrize(
    "before",
    [
        '<w:style w:type="table" w:styleId="Grid"><w:rPr><w:b/></w:rPr></w:style>' * 2,
        '<w:style w:styleId="Other"></w:style><w:style w:type="table" w:styleId="Empty"/>',
        '<w:latentStyles><w:lsdException w:name="a"/><w:lsdException w:name="b"></w:lsdException></w:latentStyles>',
    ],
)
def test_styles_that_are_not_read_take_no_other_with_them(before):
    styles = f'{before}<w:style w:styleId="Big"><w:rPr><w:sz w:val="40"/></w:rPr></w:style>{before}'
    assert looks(read(docx(para("Asha", '<w:pStyle w:val="Big"/>'), styles=styles))) == [("Asha", 20, False)]


def test_names_lose_their_prefixes_whether_they_are_new_or_known():
    data = b'<q7:a xmlns:q7="x" xmlns:val="y"><q7:b q7:val="1" c="2">q7:a</q7:b></q7:a>'
    for _ in range(2):
        root = parse_xml(data)
        assert (root.tag, root.get("val")) == ("a", None)
        assert [(child.tag, child.attrib, child.text) for child in root] == [("b", {"val": "1", "c": "2"}, "q7:a")]


@pytest.mark.parametrize(("modified", "saved"), [(datetime(2014, 3, 4, 9), date(2014, 3, 4)), (None, None)])
def test_saved_is_the_stated_date_but_not_a_templates(modified, saved):
    assert read(written(modified).getvalue()).saved == saved


def test_an_encrypted_file_opens_with_its_password_alone():
    locked = BytesIO()
    OOXMLFile(written()).encrypt("sesame", locked)
    assert read(locked.getvalue(), options=ReadOptions(password="sesame")).text.startswith("Experience")
    for password, error in ((None, "give its password with --password"), ("wrong", "does not open")):
        with pytest.raises(ReadError, match=error):
            read(locked.getvalue(), options=ReadOptions(password=password))


def test_a_symbol_with_no_code_does_not_lose_the_text():
    assert read(docx(para('<w:r><w:sym w:char="F0B7x"/></w:r>' + run("Asha")))).text == "Asha"


def test_an_inserted_file_that_is_missing_is_named():
    with pytest.raises(ReadError, match="its part 'gone' is missing"):
        read(docx(para("CV") + '<w:altChunk r:id="gone"/>'))
