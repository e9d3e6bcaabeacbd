import random
from itertools import pairwise

import pytest

from paciencia.coach import Slip, review
from paciencia.coach.reviews import review_log
from paciencia.coach.short_wins import COSTLY
from paciencia.deals import deal
from paciencia.game import Game
from paciencia.notation import read_moves, write_move
from paciencia.rules import VARIANTS, Move, positions_along, wins
from paciencia.solver import Budget, Verdict, solve
from tests.coach.lost_games import LOST_GAMES, opened
from tests.support.lines import winning_line
from tests.support.wandering import wander

SMALL = Budget(None, positions=1_000_000)
NOTHING = Budget(None, positions=1)


def check_coherence(start, moves, found):
    assert len(found.timeline) == len(moves) + 1
    for before, after in pairwise(found.timeline):
        assert (before.moves_left is not None) == (before.verdict is Verdict.WINNABLE)
        if after.verdict is Verdict.WINNABLE:
            assert before.moves_left <= after.moves_left + 1
        if before.verdict is Verdict.UNWINNABLE:
            assert after.verdict is Verdict.UNWINNABLE
    for point in found.turning_points:
        assert moves[point.at] == point.move != point.line[0]
        assert wins(start, [*moves[: point.at], *point.line])
        assert len(point.line) == found.timeline[point.at].moves_left
    for detour in found.detours:
        before, after = (found.timeline[at].moves_left for at in (detour.at, detour.until))
        assert detour.cost == detour.until - detour.at + after - before > 0
        assert wins(start, [*moves[: detour.at], *detour.line])
        assert (len(detour.line), detour.line[0] != moves[detour.at]) == (before, True)
    assert all(one.until < other.at for one, other in pairwise(found.detours))
    if found.par:
        end = found.last_winnable
        excess = end + found.timeline[end].moves_left - found.par
        assert sum(detour.cost for detour in found.detours) == excess


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(case, marks=[pytest.mark.slow] * (index > 1), id=str(index))
        for index, case in enumerate(LOST_GAMES)
    ],
)
def test_the_losing_move_of_each_recorded_game_is_found(case):
    start, moves = opened(case)
    found, expected = review(start, moves, Budget(None, positions=4_000_000)), case["last_winnable"]
    assert (found.last_winnable, found.first_lost) == (expected, expected + 1)
    last = found.turning_points[-1]
    assert (last.at, last.slip, last.cost) == (expected, Slip.LOSING, None)
    check_coherence(start, moves, found)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_won_game_counts_down_to_nothing(variant):
    start = deal(VARIANTS[variant], 1)
    moves = wander(start, 1)
    found = review(start, moves, SMALL)
    assert (found.last_winnable, found.timeline[-1].moves_left) == (len(moves), 0)
    assert found.par <= len(moves)
    check_coherence(start, moves, found)


def test_a_card_shuttled_ten_times_is_one_detour():
    start, line = deal(VARIANTS["bakers-dozen"], 1), winning_line("bakers-dozen", 1)
    moves = read_moves(" ".join(line))
    positions = positions_along(start, moves)
    at, there, back = next(
        (at, move, back)
        for at, position in enumerate(positions)
        for move in position.legal_moves()
        if (back := Move(move.target, move.source)) in position.play(move).legal_moves()
        and move != moves[at]
    )
    found = review(start, [*moves[:at], *[there, back] * 10, *moves[at:]], NOTHING)
    assert [(it.at, it.until, it.cost) for it in found.detours] == [(at, at + 20, 20)]


def careless_win(start, line, chance):
    """The log of a game that keeps to a line, but for wrong turns, undos, hints and restarts."""
    game, log = Game(start), []

    def act(*actions):
        for action in actions:
            game.act(action)
            log.append(action)

    restarts = chance.randrange(3)
    while not game.has_won:
        act(line[len(game.line)])
        if game.has_won or chance.random() > 0.15:
            continue
        wrong_turns = 0
        while (moves := game.position.legal_moves()) and chance.random() < 0.6:
            act(write_move(chance.choice(moves)))
            wrong_turns += 1
        act(*["undo"] * wrong_turns, *chance.choice([[], ["hint"], ["undo", "redo"]]))
        if restarts and not game.has_won and chance.random() < 0.3:
            act("restart")
            restarts -= 1
    return log, game.move_count


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("seed", range(2))
def test_the_detours_of_a_won_game_add_up_to_its_moves_over_par(variant, seed):
    start, budget = deal(VARIANTS[variant], 1), Budget(None, positions=100_000)
    known = wander(start, seed)
    log, counter = careless_win(start, [*map(write_move, known)], random.Random(seed))

    found = review_log(start, [*log, "undo", "redo"], budget)
    assert sum(detour.cost for detour in found.detours) == counter - found.par > 0
    ranked = review_log(start, log, budget, known, is_ranked=True)
    every_move = len(log) - log.count("hint")
    assert sum(detour.cost for detour in ranked.detours) == every_move - len(known)
    for detour in found.detours + ranked.detours:
        assert detour.cost == sum(action != "hint" for action in log[detour.at : detour.until])


def test_the_players_own_win_needs_no_search():
    start = deal(VARIANTS["spider-2"], 1)
    moves = solve(start).moves
    found = review(start, moves, NOTHING)
    assert [moment.moves_left for moment in found.timeline] == list(range(len(moves), -1, -1))
    assert found.turning_points == ()


def test_a_move_that_lengthens_the_win_is_costly():
    start, moves = opened(LOST_GAMES[8])
    found = review(start, moves, SMALL)
    point = next(point for point in found.turning_points if point.at == 10)
    before, after = (moment.moves_left for moment in found.timeline[10:12])
    assert point.slip is Slip.COSTLY
    assert point.cost == 1 + after - before >= COSTLY


def test_a_lost_deal_blames_no_move():
    start = deal(VARIANTS["spanish-patience"], 2662)
    found = review(start, start.legal_moves()[:1], SMALL)
    assert (found.first_lost, found.last_winnable, found.par) == (0, None, None)
    assert found.turning_points == ()


def test_a_move_after_which_nothing_is_known_is_only_doubtful():
    start, moves = opened(LOST_GAMES[0])
    known = [*moves[:18], *review(start, moves, SMALL).turning_points[-1].line]
    found = review_log(start, LOST_GAMES[0]["moves"], NOTHING, known)
    assert (found.last_winnable, found.first_lost, found.verdict) == (18, None, Verdict.UNKNOWN)
    assert [(point.at, point.slip) for point in found.turning_points] == [(18, Slip.DOUBTFUL)]


def test_a_known_line_is_not_believed_unless_it_wins():
    start = deal(VARIANTS["spider-4"], 1)
    assert review_log(start, [], NOTHING, read_moves("deal")).verdict is Verdict.UNKNOWN


def test_a_log_is_followed_through_undos_and_restarts():
    start, moves = opened(LOST_GAMES[0])
    played = [write_move(move) for move in moves]
    log = [*played[:20], "undo", "hint", "undo", "redo", "restart", *played[:19], "restart"]
    found = review_log(start, log, SMALL)
    lost = [at for at, moment in enumerate(found.timeline) if moment.verdict is Verdict.UNWINNABLE]
    assert lost == [19, 20, 21, 22, 24, 44]
    assert all(moment.verdict is not Verdict.UNKNOWN for moment in found.timeline)
    assert found.timeline[0] == found.timeline[25] == found.timeline[-1]
    assert [point.at for point in found.turning_points if point.slip is Slip.LOSING] == [18]
