import os
import subprocess
import sys
from pathlib import Path

import pytest

pytest.importorskip("schemathesis")

EXAMPLES = os.environ.get("SCHEMATHESIS_EXAMPLES", "2")


def test_schemathesis_finds_no_fault(client, people, tmp_path):
    config = Path(__file__).with_name("schemathesis.toml")
    command = [sys.executable, "-m", "schemathesis.cli", "--config-file", config, "run", "--checks", "all"]
    options = ["--max-examples", EXAMPLES, "--seed", "0", "--generation-database", "none"]
    run = subprocess.run(
        [*command, *options, str(client.base_url.join("/openapi.json"))],
        cwd=tmp_path,
        env=os.environ | {"NO_PROXY": "127.0.0.1", "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert run.returncode == 0, run.stdout + run.stderr
