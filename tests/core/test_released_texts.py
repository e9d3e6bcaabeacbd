"""Boards and moves that a release could read, beside what that release's own code made of them."""

import base64
import gzip
import json
from pathlib import Path

import pytest

from paciencia.importers import import_board, import_moves
from paciencia.notation import write_board
from paciencia.rules import VARIANTS

SAMPLES = sorted(Path(__file__).parents[1].glob("data/releases/*/texts.jsonl.gz"))


def read(case):
    text, notes = case["text"] if "text" in case else base64.b64decode(case["base64"]), []
    if case["variant"]:
        result = write_board(import_board(VARIANTS[case["variant"]], text, notes.append)).strip()
    else:
        result = " ".join(map(str, import_moves(text, notes.append)))
    return case | {"read": result, "notes": [*map(str, notes)]}


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.parent.name)
def test_every_text_reads_as_it_did(sample):
    cases = [json.loads(line) for line in gzip.decompress(sample.read_bytes()).splitlines()]
    assert len(cases) > 300
    assert [read(case) for case in cases] == cases
