"""The tests of the Python module. They need the wheel and requirements.txt installed, as `.ci/run` has them."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "sample-corpus"
COMMAND = Path(sys.executable).with_name("tfidf")


def rows(*arguments):
    done = subprocess.run([COMMAND, *map(str, arguments), "--format", "json"], capture_output=True, check=True)
    return json.loads(done.stdout)


def run_script(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=300, check=False)


@pytest.fixture(scope="session")
def texts():
    return [path.read_text(encoding="utf-8") for path in sorted(SAMPLE.rglob("*.txt"))]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
