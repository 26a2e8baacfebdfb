from pathlib import Path

from invented import found

import rubricate


def test_a_crf_model_of_format_1_opens_and_finds_what_it_found():
    model = rubricate.load(Path(__file__).parents[1] / "fixtures/format1/crf.rubricate")
    result = model.tag("Greta Holm\nLives in Dunmoor\nExperience\nClerk, Ferrolux\nKept the books.")
    assert [label for label, _ in found(result)] == ["CONTACT", "PERSON", "PLACE", "WORK", "JOB", "TITLE", "FIRM"]
