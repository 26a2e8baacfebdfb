import pytest

from rubricate.store import Database


@pytest.fixture
def database(tmp_path):
    with Database(tmp_path / "people.db") as made:
        yield made
        # FTS5 is told each row's words again to remove it; rows that stayed behind would be found for nobody.
        with made._file.reading() as connection:
            live = {number for (number,) in connection.execute("SELECT id FROM documents")}
            for table, shift in (("words", 0), ("passages", 12)):
                connection.execute(f"CREATE VIRTUAL TABLE temp.all_{table} USING fts5vocab (main, {table}, instance)")
                assert {row >> shift for (row,) in connection.execute(f"SELECT doc FROM all_{table}")} <= live
