import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_a_stage_imports_only_those_before_it():
    table = re.findall(r"^\| (`.*?) \|", (ROOT / "docs/architecture.md").read_text("utf-8"), re.MULTILINE)
    stages = [name for cell in table for name in re.findall(r"`(\w+)/?`", cell)]
    backwards = set()
    for path in (ROOT / "src/rubricate").rglob("*.py"):
        stage = path.relative_to(ROOT / "src/rubricate").parts[0].removesuffix(".py")
        imported = re.findall(r"^ *from rubricate\.(\w+)", path.read_text("utf-8"), re.MULTILINE)
        if not stage.startswith("__"):
            backwards |= {(path.name, other) for other in imported if stages.index(other) > stages.index(stage)}
    assert backwards == {("result.py", "output")}  # a notebook asks the result itself for its HTML
