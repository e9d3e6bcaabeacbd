"""How long a member's pages take, with 10,000 games in the account and 10,000 results on a board.

python -m benchmarks.record [--size 10000] [--requests 30]

The baseline is the same pages for a member with one game, on a board with one result.
"""

import argparse
import statistics
import tempfile
import time
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import Final

import django
import httpx

from paciencia.web.db.datadir import DataDir
from tests.support.lines import winning_line
from tests.support.site import Site, wait_until

VARIANT: Final = "spider-1"
TARGET_MS: Final = 100
DAYS_PLAYED: Final = 365
NAME: Final = "Veteran"


def add_boards(today: date, line: list[str]) -> None:
    from paciencia.web.models import DailyBoard

    DailyBoard.objects.bulk_create(
        DailyBoard(variant=VARIANT, date=today - timedelta(ago), deal="1", line=" ".join(line))
        for ago in range(-1, DAYS_PLAYED)
    )


def add_a_past(today: date, line: list[str], size: int) -> None:
    from paciencia.web.models import Account, DailyBoard
    from tests.support import members

    account = Account.objects.get(name=NAME)
    members.add_games(account, VARIANT, line, size - 1)
    rivals = members.add_accounts([f"Rival {number}" for number in range(size - 1)])
    members.add_results(DailyBoard.objects.get(date=today), rivals, fewest=len(line))
    for board in DailyBoard.objects.filter(date__lt=today):
        members.add_results(board, [account])


def win_the_daily(client: httpx.Client, today: date, line: list[str]) -> None:
    """Signs up, and wins by a long way round, so as to have most of the board ahead."""
    client.get("/signup")
    form = {"username": NAME, "password": "thirteen columns"}
    client.post("/signup", data=form, headers={"X-CSRFToken": client.cookies["csrftoken"]})
    actions = ["deal", "undo"] * 80 + line
    batch = {"variant": VARIANT, "deal": str(today), "index": 0, "actions": actions}
    token = {"X-CSRFToken": client.cookies["csrftoken"]}
    client.post("/api/v1/games/the-daily/actions", json=batch, headers=token).raise_for_status()


def time_page(client: httpx.Client, path: str, requests: int) -> list[float]:
    """In milliseconds, after one request that loads the page's templates."""
    times = []
    for _ in range(requests + 1):
        began = time.perf_counter()
        client.get(path, follow_redirects=True).raise_for_status()
        times.append(1000 * (time.perf_counter() - began))
    return times[1:]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=10_000)
    parser.add_argument("--requests", type=int, default=30)
    options = parser.parse_args()
    today, line = datetime.now(UTC).date(), winning_line(VARIANT, 1)
    paths = [
        *("/", "/account", f"/play/{VARIANT}", "/record", f"/record/{VARIANT}"),
        *(f"/record/{VARIANT}?page=500", "/replay/the-daily", "/daily", f"/daily/{VARIANT}"),
        *(f"/daily/{VARIANT}/{today}/results", f"/api/v1/daily/{VARIANT}/{today}"),
    ]
    with (
        tempfile.TemporaryDirectory() as directory,
        Site(Path(directory)) as site,
        httpx.Client(base_url=site.url, trust_env=False, timeout=60) as client,
    ):
        DataDir(site.data).select()
        django.setup()
        from paciencia.web.play.deal_pool import shortages

        add_boards(today, line)
        win_the_daily(client, today, line)
        wait_until(lambda: not shortages(), "the solver to fall idle", seconds=240)
        baseline = [time_page(client, path, options.requests) for path in paths]
        add_a_past(today, line, options.size)
        loaded = [time_page(client, path, options.requests) for path in paths]

    print(f"Milliseconds. The target is {TARGET_MS}.")
    print(f"{'':42}{'baseline':>9}{'median':>9}{'slowest':>9}")
    for path, few, many in zip(paths, baseline, loaded, strict=True):
        figures = (statistics.median(few), statistics.median(many), max(many))
        print(f"{path:42}" + "".join(f"{figure:9.1f}" for figure in figures))


if __name__ == "__main__":
    main()
