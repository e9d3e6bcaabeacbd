"""Boards and moves that a release could read, beside what that release's own code made of them."""

import base64
import gzip
import json
from pathlib import Path

import pytest

from paciencia.importers import import_board, import_moves, read_any_board
from paciencia.notation import write_board
from paciencia.rules import VARIANTS

SAMPLES = sorted(Path(__file__).parents[1].glob("data/releases/*/texts.jsonl.gz"))


def cases_of(sample):
    return [json.loads(line) for line in gzip.decompress(sample.read_bytes()).splitlines()]


def text_of(case):
    return case["text"] if "text" in case else base64.b64decode(case["base64"])


def is_guess(case):
    """0.1.0 put a short last row on our long columns, which misread the boards of most apps."""
    return any("1, 4, 7 and 10, as in a deal here" in note for note in case["notes"])


def read(case):
    text, notes = text_of(case), []
    if case["variant"]:
        result = write_board(import_board(VARIANTS[case["variant"]], text, notes.append)).strip()
    else:
        result = " ".join(map(str, import_moves(text, notes.append)))
    return case | {"read": result, "notes": [*map(str, notes)]}


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.parent.name)
def test_every_text_reads_as_it_did(sample):
    cases = cases_of(sample)
    assert len(cases) > 300
    assert [read(case) for case in cases if not is_guess(case)] == [
        case for case in cases if not is_guess(case)
    ]


@pytest.mark.parametrize("sample", SAMPLES[:1], ids=lambda path: path.parent.name)
def test_the_first_releases_guess_at_the_long_columns_is_still_on_offer(sample):
    guesses = [*filter(is_guess, cases_of(sample))]
    assert len(guesses) == 6
    for case in guesses:
        reading = read_any_board(VARIANTS[case["variant"]], text_of(case), answers=["long-spread"])
        assert write_board(reading.position).strip() == case["read"]
