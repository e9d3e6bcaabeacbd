"""Recorded games, each with the number of moves after which it could last be won."""

import json
from pathlib import Path

from paciencia.deals import deal
from paciencia.notation import read_move
from paciencia.rules import VARIANTS

_FILE = Path(__file__).parents[1] / "data" / "lost-games.jsonl"
LOST_GAMES = [json.loads(line) for line in _FILE.read_text().splitlines()]


def opened(case):
    return deal(VARIANTS[case["variant"]], case["deal"]), [read_move(m) for m in case["moves"]]
