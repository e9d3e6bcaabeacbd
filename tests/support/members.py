"""Accounts with a past, made straight in the database, for tests and the benchmark."""

import random
from datetime import timedelta

from django.utils import timezone

from paciencia.coach.grades import Grade
from paciencia.deals import deal
from paciencia.game import Game
from paciencia.notation import write_board
from paciencia.rules import find_variant
from paciencia.web.models import Account, Player, Result, StoredGame
from tests.support import site
from tests.support.lines import winning_line

PASSWORD = site.PASSWORD


def put_daily(site, day, variant="spider-1"):
    """Makes deal 1 a real server's Daily of a date, and gives the line that wins it."""
    line = winning_line(variant, 1)
    insert = "INSERT INTO paciencia_dailyboard (variant, date, deal, line) VALUES (?, ?, '1', ?)"
    site.query(insert, variant, day, " ".join(line))
    return line


def add_accounts(names):
    players = Player.objects.bulk_create(Player() for _ in names)
    accounts = [Account(player=player) for player in players]
    for account, name in zip(accounts, names, strict=True):
        account.rename(name)
    return Account.objects.bulk_create(accounts)


def add_games(account, variant, line, count):
    """Rows as large as real ones, with deal 1's log, an hour apart and with made-up outcomes."""
    chance = random.Random(1)
    start = deal(find_variant(variant), 1)
    game = Game(start)
    for move in line:
        game.act(move)
    log = {"actions": " ".join(line), "action_count": len(line), "snapshot": game.snapshot()}
    same = {"variant": variant, "board": write_board(start), "line": log["actions"], **log}
    games = []
    for index in range(count):
        began = timezone.now() - timedelta(hours=count - index)
        skill = index / count
        moves = round(chance.uniform(130, 230) - 40 * skill)
        win = {
            "won_at": began,
            "won_moves": moves,
            "won_clock_ms": moves * chance.randrange(2000, 4000),
            "won_score": game.score and 1300 - moves,
            "won_helped": chance.random() < 0.2,
        }
        games.append(
            StoredGame(
                player=account.player,
                key=chance.randbytes(12).hex(),
                deal=str(chance.randrange(10**19)),
                grade=[*Grade][index % len(Grade)],
                has_moved=True,
                was_left=True,
                clock_ms=win["won_clock_ms"],
                started_at=began,
                played_at=began,
                ends_at=began,
                **same,
                **(win if chance.random() < 0.45 + 0.4 * skill else {}),
            )
        )
    StoredGame.objects.bulk_create(games)


def add_results(board, accounts, fewest=100):
    chance = random.Random(1)
    Result.objects.bulk_create(
        Result(
            board=board,
            account=account,
            moves=fewest + chance.randrange(150),
            clock_ms=chance.randrange(200_000, 900_000),
            helped=chance.random() < 0.2,
            won_at=timezone.now(),
        )
        for account in accounts
    )
