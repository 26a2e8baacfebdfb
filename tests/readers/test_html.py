import pytest
from readers.made import looks

from rubricate.readers import read


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("<title>T</title><script>a<b</script><style>p{}</style>R&amp;D\n  <i> lead</i> AT&T", "R&D lead AT&T"),
        ("<p>a<p>b<br>c<div>d</div>e", "a\nb\nc\nd\ne"),
        ("<pre>a\nb</pre>", "a\nb"),
        ("<p hidden>a<p style='display: none'>b<p><del>c</del><ins>d</ins>", "d"),
        ("<ol start=3><li><p>a<ul><li>b</ul><li>c</ol><ol type=i><li>d</ol>", "3. a\n• b\n4. c\ni. d"),
        ("<table><tr><th>a<th>b<tr><td>c<br>d<td><table><tr><td>e<td>f</table></table>g", "a\tb\nc d\te\tf\ng"),
        ("<div><table><tr><td>a</div><td>b</table><table><tr><td>c<td>d</table>", "a\tb\nc\td"),
        ("<a href='tel:+15550142'><img></a> <a href='#top'>Up</a>", "Up <+15550142>"),
        ("<a href='tel:555%0A0142'>Call</a>", "Call <555 0142>"),
        ("<p><![if !supportLists]><span style='font-family:Symbol'>·</span><![endif]>Typing", "• Typing"),
        ("<p>a<![word]>b<![ ]>c<![if>d", "abcd"),
    ],
)
def test_text(page, text):
    assert read(f"<html>{page}".encode()).text == text


@pytest.mark.parametrize(
    ("label", "encoding"),
    [("iso-8859-2", "iso-8859-2"), ("iso-8859-1", "utf-8"), ("koi8-r", "utf-16"), ("hex", "utf-8")],
)
def test_encoding(label, encoding):
    assert read(f'<meta charset="{label}"><p>Zażółć gęślą'.encode(encoding)).text == "Zażółć gęślą"


def test_size_and_weight():
    page = b"<style>.c1{font-weight:700;font-size:20px}</style><h1>Asha</h1><p class=c1>Skills<p>Typing <b>a</b>"
    assert looks(read(page)) == [("Asha", 24, True), ("Skills", 15, True), ("Typing a", 12, False)]
