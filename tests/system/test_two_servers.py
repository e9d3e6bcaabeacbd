"""Two servers with one PostgreSQL and nothing else in common."""

import itertools
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from tests.support.crowd import Client, some_actions, stored_logs
from tests.support.lines import wins
from tests.support.members import PASSWORD
from tests.support.site import Site, wait_until


@pytest.fixture(scope="module")
def pair(tmp_path_factory, postgres):
    """They start at the same moment, on an empty database, with data directories of their own."""
    database = postgres.new_database()
    sites = [Site(tmp_path_factory.mktemp("server"), database=database) for _ in range(2)]
    try:
        for site in sites:
            site.launch()
        yield [site.wait_until_ready() for site in sites]
    finally:
        for site in sites:
            site.stop()


def ask_in_turn(client, servers, path, **query):
    def ask():
        response = client.get(next(servers).url + path, params=query)
        return response.raise_for_status().status_code == 200 and response.json()

    return wait_until(ask, path, seconds=180)


def test_a_game_is_dealt_hinted_and_won_across_both(pair):
    servers = itertools.cycle(pair)
    with Client(pair[0]) as client:
        [dealt] = ask_in_turn(client, servers, "/api/v1/deals/spider-1")
        line = ask_in_turn(client, servers, "/api/v1/hints/spider-1", board=dealt["board"])["line"]
        assert wins("spider-1", dealt["board"], line)
        game = {"variant": "spider-1", "deal": dealt["deal"]}
        for index, move in enumerate(line):
            if index == 20:
                client.sign_up("ana")
            receipt = client.send_batch("shared-game", index, [move], to=next(servers), **game)
            assert receipt.json()["action_count"] == index + 1
        assert receipt.json()["has_won"]
        for site in pair:
            assert client.get(f"{site.url}/account").status_code == 200
            assert client.get(f"{site.url}/api/v1/games/shared-game").json()["actions"] == line
            assert not (site.data / "paciencia.sqlite3").exists()


def test_of_rival_batches_on_each_server_one_is_stored(pair):
    with Client(pair[0]) as client, ThreadPoolExecutor(4) as threads:
        for game in ("rivals-1", "rivals-2", "rivals-3"):
            for index in range(4):
                rivals = list(itertools.product(pair, ["hint", "restart"]))
                sent = [
                    threads.submit(client.send_batch, game, index, [action], to=site)
                    for site, action in rivals
                ]
                statuses = [it.result().status_code for it in sent]
                *earlier, stored = stored_logs(pair[0])[game]
                assert len(earlier) == index
                assert statuses == [200 if action == stored else 409 for _, action in rivals]


def test_both_deal_one_daily_and_a_player_has_one_game_on_it(pair):
    today = str(datetime.now(UTC).date())
    with Client(pair[0]) as client, ThreadPoolExecutor(6) as threads:
        client.sign_up("ben")
        path = f"/api/v1/daily/spanish-patience/{today}"
        first, second = threads.map(lambda site: client.answer(site.url + path).json(), pair)
        assert first["board"] == second["board"]

        def begin(number):
            return client.send_batch(f"device-{number}", 0, ["hint"], pair[number % 2], deal=today)

        assert [it.status_code for it in threads.map(begin, range(6))] == [200] * 6
    games = pair[0].query("SELECT branch_of_id FROM paciencia_game WHERE deal = ?", today)
    assert sorted(game["branch_of_id"] is None for game in games) == [False] * 5 + [True]


def test_a_rate_limit_is_counted_across_both_even_at_the_same_moment(pair):
    with Client(pair[0]) as client, ThreadPoolExecutor(12) as threads:

        def guess(site):
            return client.submit(f"{site.url}/login", username="cleo", password="wrong").status_code

        assert sorted(threads.map(guess, pair * 6)) == [200] * 5 + [429] * 7


def test_moves_made_during_a_login_on_the_other_server_are_kept(pair):
    with Client(pair[0]) as member:
        member.sign_up("dora")
    actions = some_actions(1, count=2)
    with Client(pair[0]) as client, Client(pair[1]) as tab, ThreadPoolExecutor(1) as threads:
        tab.cookies = client.cookies
        login = threads.submit(client.submit, "/login", username="dora", password=PASSWORD)
        games = []
        while not (games and login.done()):
            games.append(f"during-login-{len(games)}")
            assert tab.send_batch(games[-1], 0, actions).status_code == 200
        assert login.result().status_code == 302
    stored = stored_logs(pair[0])
    assert all(stored[game] == actions for game in games)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("mysql://ana:hunter2@/cards", "must look like postgresql://"),
        ("postgresql://ana:hunter2@/", "must look like postgresql://"),
        ("postgresql://ana:hunter2%zz@/cards?host={socket}", "percent-encoded"),
        ("postgresql://paciencia:hunter2@/absent?host={socket}", '"absent" does not exist'),
        ("postgresql://paciencia:hunter2@/cards?host={empty}", "No such file"),
    ],
)
def test_a_database_url_that_will_not_do_is_explained_without_its_password(
    tmp_path, postgres, url, cause
):
    site = Site(
        tmp_path, database=url.format(socket=postgres.directory, empty=postgres.directory / "no")
    )
    result = site.command("serve", "--port", 0)
    assert (result.returncode, cause in result.stderr) == (2, True), result.stderr
    assert "hunter2" not in result.stderr


def test_two_may_also_start_together_in_one_data_directory(tmp_path, database):
    first, second = (Site(tmp_path / name, database=database) for name in ("first", "second"))
    second.data = first.data
    try:
        first.launch(), second.launch()
        with Client(first.wait_until_ready()) as client:
            client.sign_up("ana")
            assert client.get(f"{second.wait_until_ready().url}/account").status_code == 200
    finally:
        first.stop(), second.stop()
