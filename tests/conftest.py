from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The folder of outside corpora and tools beside the checkout."""
    if not SHARED.is_dir():
        pytest.skip("needs the corpora in ../shared")
    return SHARED
