"""The coach's pure functions in the browser, held to Python's rules and reasons."""

import json
import random
from functools import reduce

import pytest

from paciencia.coach import explain
from paciencia.deals import deal
from paciencia.notation import read_move, read_moves, write_board, write_move
from paciencia.rules import FOUNDATION, VARIANTS, Position
from tests.support.lines import winning_line
from tests.table.boards import one_from_winning

SPIDER_3 = "deal deal 8-3 7-9 1-3 deal 6-1 deal"
CALL = """async (text) => {
  const [file, name, declaration, cases] = JSON.parse(text);
  const variant = await loadVariant(declaration);
  const [module, { readBoard, readMove, writeMove }] =
    await Promise.all([file, "rules/notation"].map(load));
  return JSON.stringify(cases.map(([board, line]) => {
    const result = module[name](readBoard(variant, board), line.map(readMove));
    return Array.isArray(result) ? result.map(writeMove) : result;
  }));
}"""


def in_browser(blank, file, name, cases):
    """Call a function of a position and a line, for each such pair."""
    results = []
    for variant in VARIANTS.values():
        written = [
            [write_board(position), [*map(write_move, line)]]
            for position, line in cases
            if position.variant == variant
        ]
        call = json.dumps([file, name, variant.declaration(), written])
        results += json.loads(blank.evaluate(CALL, call))
    return results


def along_a_win(variant, number):
    """Each position of a winning line, with the rest of that line."""
    position, line = deal(variant, number), [*map(read_move, winning_line(variant.id, number))]
    for index, move in enumerate(line):
        yield position, line[index:]
        position = position.play(move)


def test_reasons_are_the_same_in_both(blank):
    chance, cases = random.Random(1), []
    for variant in VARIANTS.values():
        for position, line in along_a_win(variant, 1):
            cases += [(position, line[:12]), (position, [chance.choice(position.legal_moves())])]
    expected = [explain(*case) for case in cases]
    sentences = [reason and f"It {reason}." for reason in expected]
    assert in_browser(blank, "coach/reasons", "reasonFor", cases) == sentences
    verbs = {"wins", "sends", "completes", "turns", "empties", "frees", "uncovers", "makes"}
    assert {str(reason).split()[0] for reason in expected if reason} >= verbs | {"builds", "starts"}


def test_advice_names_the_columns_of_twins_and_says_nothing_twice(blank):
    spider = reduce(Position.play, read_moves(SPIDER_3), deal(VARIANTS["spider-1"], 3))
    cases = [(deal(VARIANTS["bakers-dozen"], 1), read_moves("1-f")), (spider, read_moves("5-3"))]
    assert in_browser(blank, "coach/advice", "adviceText", cases) == [
        "Send the Ace of diamonds home.",
        "Move the 3 of clubs in column 5 to the 4 of clubs in column 3.",
    ]


def safe_moves(position):
    highest = 2 + min(position.foundations)
    homeward = (move for move in position.legal_moves() if move.target == FOUNDATION)
    return [move for move in homeward if position.columns[move.source][-1].rank <= highest]


@pytest.mark.slow
def test_a_line_still_wins_when_safe_cards_go_home_by_themselves(blank):
    cases = [
        case
        for name in ("spanish-patience", "bakers-dozen")
        for number in range(1, 7)
        for case in [*along_a_win(VARIANTS[name], number)][::20]
    ]
    lines = in_browser(blank, "coach/lines", "asPlayed", cases)
    for (start, _), written in zip(cases, lines, strict=True):
        first, *rest = map(read_move, written)
        assert reduce(Position.play, [first, *rest], start).is_won
        position = start.play(first)
        for move in rest:
            assert move in (safe_moves(position) or [move])
            position = position.play(move)


REVIEW = """async ([declaration, board, actions, isDaily, findings]) => {
  const names = ["scenes", "mistakes", "sentences"].map((name) => `pages/review/${name}`);
  const [{ readBoard }, { scenesOf }, { mistakesIn }, { mistakeText, summaryOf }] =
    await Promise.all(["rules/notation", ...names].map(load));
  const variant = await loadVariant(declaration);
  const scenes = scenesOf(readBoard(variant, board), actions, isDaily);
  const mistakes = mistakesIn(findings, scenes).map((it) => mistakeText(it, scenes));
  return [summaryOf(findings, scenes)[1], ...mistakes.map((it) => `${it.heading}: ${it.played}`)];
}"""


def test_a_review_counts_a_restart_only_in_a_daily(blank):
    start, line = one_from_winning(), ["2-1"]
    log = ["2-3", "restart", "2-3", "undo", "2-1"]

    def review(is_daily, detour):
        findings = {
            "verdicts": [],
            "par": 1,
            "turning_points": [],
            "detours": [detour | {"line": line}],
        }
        return blank.evaluate(
            REVIEW, [start.variant.declaration(), write_board(start), log, is_daily, findings]
        )

    chose = "You chose to move the Ace of clubs to an empty column. You used 1 undo."
    assert review(False, {"at": 2, "until": 4, "cost": 2}) == [
        "2 moves over par. That is since your restart, which cleared the count.",
        f"Moves 1 to 2 gained nothing: {chose}",
    ]
    assert review(True, {"at": 0, "until": 4, "cost": 4}) == [
        "4 moves over par. A Daily counts the moves before a restart too.",
        f"Moves 1 to 4 gained nothing: {chose} You restarted once.",
    ]
