"""The coach's pure functions in the browser, held to Python's rules and reasons."""

import json
import random
from functools import reduce

import pytest

from paciencia.cards import SUITS
from paciencia.coach import explain
from paciencia.deals import deal
from paciencia.notation import read_move, read_moves, write_board, write_move
from paciencia.rules import (
    DEAL,
    FOUNDATION,
    FOUNDATION_OF,
    VARIANTS,
    WASTE,
    Position,
    positions_along,
    wins,
)
from paciencia.solver import solve
from tests.support.boards import after, board
from tests.support.lines import winning_line
from tests.table.boards import long_runs, one_from_winning

SPIDER_3 = "deal deal 8-3 7-9 1-3 deal 6-1 deal"
CALL = """async (text) => {
  const [file, name, declaration, cases, more] = JSON.parse(text);
  const variant = await loadVariant(declaration);
  const [module, { readBoard, readMove, writeMove }] =
    await Promise.all([file, "rules/notation"].map(load));
  return JSON.stringify(cases.map(([board, line]) => {
    const result = module[name](readBoard(variant, board), line.map(readMove), ...more);
    return Array.isArray(result) ? result.map(writeMove) : result;
  }));
}"""


def in_browser(blank, file, name, cases, *more):
    """Call a function of a position and a line, for each such pair."""
    results = []
    for variant in VARIANTS.values():
        written = [
            [write_board(position), [*map(write_move, line)]]
            for position, line in cases
            if position.variant == variant
        ]
        call = json.dumps([file, name, variant.declaration(), written, more])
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
    verbs |= {"builds", "starts", "brings"}
    assert {str(reason).split()[0] for reason in expected if reason} >= verbs | {
        "builds",
        "starts",
        "brings",
    }


def test_advice_names_the_columns_of_twins_and_says_nothing_twice(blank):
    spider = reduce(Position.play, read_moves(SPIDER_3), deal(VARIANTS["spider-1"], 3))
    cases = [(deal(VARIANTS["bakers-dozen"], 1), read_moves("1-f")), (spider, read_moves("5-3"))]
    assert in_browser(blank, "coach/advice", "adviceText", cases) == [
        "Send the Ace of diamonds home.",
        "Move the 3 of clubs in column 5 to the 4 of clubs in column 3.",
    ]


def is_safe(position, move):
    """Each family's rule, as the guide words it."""
    card, home = (
        position.piles[move.source][-1],
        dict(zip(SUITS, position.foundations, strict=True)),
    )
    rules = position.variant.rules
    if rules.family == "dozen":
        return card.rank <= 2 + min(home.values())
    own, other = ("DH", "CS") if card.suit in "DH" else ("CS", "DH")
    is_unneeded = all(home[suit] >= card.rank - 1 for suit in other)
    if rules.family == "freecell":
        return card.rank <= 2 or is_unneeded
    if move.source == WASTE and rules.draw > 1:
        return False
    return card.rank <= 2 or (is_unneeded and all(home[suit] >= card.rank - 3 for suit in own))


def safe_moves(position):
    return [
        it for it in position.legal_moves() if it.target == FOUNDATION and is_safe(position, it)
    ]


@pytest.mark.slow
def test_a_line_still_wins_when_safe_cards_go_home_by_themselves(blank):
    cases = [
        case
        for variant in VARIANTS.values()
        if variant.rules.family != "spider"
        for number in range(1, 7)
        if solve(deal(variant, number)).moves
        for case in [*along_a_win(variant, number)][::20]
    ]
    lines = in_browser(blank, "coach/lines", "asPlayed", cases)
    for (start, _), written in zip(cases, lines, strict=True):
        line = [*map(read_move, written)]
        path = positions_along(start, line)
        assert path[-1].is_won
        for last, position, move in zip(line, path[1:], line[1:], strict=False):
            is_brought_back = last.source in FOUNDATION_OF.values()
            assert is_brought_back or move in (safe_moves(position) or [move])


def test_cards_are_drawn_only_when_needed_and_never_round_the_stock_for_nothing(blank):
    start = board("klondike-1", "KS", "KH", stock="QS QH JH", home="KC KD TH JS")
    wasteful = read_moves("deal " * 5 + "w-f deal 1-f deal w-f w-f 2-f")
    assert wins(start, wasteful)
    [line] = in_browser(blank, "coach/lines", "asPlayed", [(start, wasteful)], False)
    assert " ".join(line) == "deal w-f 1-f deal deal w-f w-f 2-f"


def test_advice_names_the_waste_the_cells_and_the_foundations(blank):
    klondike = board("klondike-3", "KS", "KH", stock="QS JH QH", home="KC KD TH JS")
    cases = [
        (klondike, read_moves("deal w-1")),
        (klondike, read_moves("deal")),
        (klondike.play(DEAL), read_moves("deal")),
        (after(klondike, "deal w-1"), read_moves("fs-1")),
        (long_runs(), read_moves("c3-7")),
        (long_runs(), read_moves("2-c4")),
    ]
    assert in_browser(blank, "coach/advice", "adviceText", cases) == [
        "Draw until the Queen of hearts shows. That card goes on the King of spades.",
        "Draw from the stock.",
        "Turn the waste over.",
        "Move the Jack of spades from its foundation to the Queen of hearts. It builds a run of 3.",
        "Move the Queen of hearts to the King of spades. It empties a cell.",
        "Move the 10 of hearts to a free cell. It empties column 2.",
    ]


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
