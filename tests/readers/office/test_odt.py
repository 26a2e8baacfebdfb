from datetime import date

import pytest
from readers.made import OPEN, looks, odt

from rubricate.readers import read

STYLES = """
<style:default-style style:family="paragraph"><style:text-properties fo:font-size="10pt"/></style:default-style>
<style:style style:family="paragraph" style:name="Strong"><style:text-properties fo:font-weight="bold"/></style:style>
<style:style style:family="paragraph" style:name="Title" style:parent-style-name="Strong">
  <style:text-properties fo:font-size="150%"/></style:style>
<style:style style:family="text" style:name="Hidden"><style:text-properties text:display="none"/></style:style>
<text:list-style style:name="Numbers">
  <text:list-level-style-number text:level="1" style:num-format="1" style:num-suffix="." text:start-value="3"/>
  <text:list-level-style-number text:level="2" style:num-format="a" style:num-suffix=")" text:display-levels="2"/>
  <text:list-level-style-bullet text:level="3" text:bullet-char="o"/></text:list-style>"""


def para(text):
    return f"<text:p>{text}</text:p>"


def listed(inner="", settings='text:style-name="Numbers"'):
    return f"<text:list {settings}><text:list-item>{para('x')}{inner}</text:list-item></text:list>"


def table(*cells):
    row = "".join(f"<table:table-cell>{cell}</table:table-cell>" for cell in cells)
    return f"<table:table><table:table-row>{row}</table:table-row></table:table>"


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (para("a\n  b<text:tab/>c<text:line-break/>d<text:s text:c='999999999'/>e"), "a b\tc\nd\te"),
        (f"<text:tracked-changes><text:deletion>{para('gone')}</text:deletion></text:tracked-changes>{para('a')}", "a"),
        (para('a<text:span text:style-name="Hidden">b</text:span>c'), "ac"),
        (para('<text:a xlink:href="https://example.org">Site</text:a>'), "Site <https://example.org>"),
        (para(f"a<draw:frame><draw:text-box>{para('Boxed')}</draw:text-box></draw:frame>b"), "ab\nBoxed"),
        (para(f"a<text:note><text:note-citation>1</text:note-citation>{para('Note')}</text:note>b"), "ab\n\nNote"),
        (table(para("a"), table(para("b"), para("c"))), "a\tb\tc"),
        (listed(listed(listed(settings=""), "")) + listed(), "3. x\n3.a) x\n• x\n3. x"),
        (
            listed() + para("a") + listed("", 'text:style-name="Numbers" text:continue-numbering="true"'),
            "3. x\na\n4. x",
        ),
    ],
)
def test_text(body, text):
    assert read(odt(body, STYLES)).text == text


def test_header_styles_and_date():
    margins = f"<style:header>{para('Asha Rao')}</style:header><style:footer>{para('2')}</style:footer>"
    meta = f"<office:all {OPEN}><office:meta><dc:date>2014-03-04T09:00:00</dc:date></office:meta></office:all>"
    body = '<text:h text:style-name="Title">Skills</text:h>'
    document = read(odt(body, STYLES, f"<style:master-page>{margins}</style:master-page>", **{"meta.xml": meta}))
    assert looks(document) == [("Asha Rao", 10, False), ("Skills", 15, True)]
    assert document.saved == date(2014, 3, 4)


def test_flat_file():
    start = f'<?xml version="1.0"?><office:document {OPEN} office:mimetype="application/vnd.oasis.opendocument.text">'
    assert read(f"{start}<office:body>{para('Flat')}</office:body></office:document>".encode()).text == "Flat"
