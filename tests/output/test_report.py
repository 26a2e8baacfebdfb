import re
from html import unescape

from rubricate.document import Document, Span
from rubricate.output.report import report_page
from rubricate.scores import score

TEXT = "HEAD\nAda <script>Quill\n\n" + "".join(f"line {n}\n" for n in range(30)) + "last line\nat Norvale"
END = len(TEXT)


def page(expected, predicted):
    documents = [Document("All right", [Span(0, 3, "P", "All")], id="good")]
    documents.append(Document(TEXT, [Span.of(TEXT, *span) for span in expected], id="<bad>"))
    found = [documents[0].spans, [Span.of(TEXT, *span) for span in predicted]]
    return "".join(report_page("a <b> test", documents, found, score(documents, found)))


HTML = page(
    [(0, END - 11, "BODY"), (5, 8, "P"), (9, 22, "P"), (END - 7, END, "L")],
    [(0, END - 21, "BODY"), (0, 4, "L"), (5, 8, "L"), (END - 7, END, "L")],
)


def test_each_kind_is_listed_and_linked_to_its_place():
    listed = re.findall(r'<tr data-kind="(\w+)">.*?href="#([\w-]+)"', HTML)
    assert sorted(kind for kind, _ in listed) == ["boundary", "label", "missed", "spurious"]
    for kind, anchor in listed:
        assert re.search(rf'data-kind="{kind}"[^>]* id="{anchor}"', HTML)


def test_documents_with_mistakes_come_first():
    assert re.findall(r"<h2>([^<]*)</h2> (\w+) mistake", HTML) == [("&lt;bad&gt;", "4"), ("good", "no")]


def test_both_sides_hold_the_whole_text_in_the_same_rows():
    cells = [unescape(re.sub("<[^>]*>", "", cell)) for cell in re.findall(r'(?s)<div class="rb-text".*?</div>', HTML)]
    left, right = [cell.split() for cell in cells[0::2]], [cell.split() for cell in cells[1::2]]
    assert left == right
    assert [word for cell in left for word in cell] == [*TEXT.split(), "All", "right"]
    assert "more lines</summary>" in HTML


def test_confusion_counts():
    table = re.search(r'class="rb-confusion".*?<tbody>(.*?)</table>', HTML)[1]
    rows = [re.findall(r">([^<]*)</t[dh]>", row.replace("</i>", "")) for row in table.split("</tr>")[:-1]]
    assert rows == [
        ["BODY", "", "", "", "1", ""],
        ["L", "", "1", "", "", ""],
        ["P", "", "1", "1", "", "1"],
        ["spurious", "", "1", "", "", ""],
    ]


def test_the_page_runs_and_loads_nothing():
    assert not re.search(r"<script|<b> test|\bsrc=|https?://", HTML)
