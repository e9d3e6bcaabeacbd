"""`paciencia backup`, `restore` and `move-to-postgres`, judged by what a player then finds."""

import gzip
import sqlite3
import stat

from tests.support.crowd import Client, Crowd, stored_logs
from tests.support.site import Site


def succeed(result):
    assert result.returncode == 0, result.stderr
    return result.stdout


def refusal(result):
    assert result.returncode == 2, result.stderr
    return result.stderr


def test_a_backup_made_during_play_restores_on_the_other_database(tmp_path, database, postgres):
    backup = tmp_path / "site.backup"
    with Site(tmp_path / "old", database=database, restocking=True) as old, Client(old) as member:
        member.sign_up("Año")
        with Crowd(old) as crowd:
            crowd.wait_for_batches(60)
            before = crowd.acknowledged()
            succeed(old.command("backup", backup))
            crowd.wait_for_batches(10)
        assert not crowd.setbacks
        assert stat.S_IMODE(backup.stat().st_mode) == 0o600
        assert sorted(it.name for it in tmp_path.iterdir()) == ["old", "site.backup"]

        new = Site(tmp_path / "new", database="" if database else postgres.new_database())
        assert "Restored 1 account and" in succeed(new.command("restore", backup))
        restored = stored_logs(new)
        assert all(restored[game][: len(log)] == log for game, log in before.items())
        assert all(crowd.logs[game][: len(log)] == log for game, log in restored.items())
        with new:
            assert "Año" in member.get(f"{new.url}/account").text
            assert member.send_batch("a-new-game", 0, ["hint"], to=new).status_code == 200


def test_a_restore_destroys_nothing_unasked_and_can_itself_be_undone(tmp_path, database):
    backup = tmp_path / "site.backup"
    with Site(tmp_path, database=database, restocking=True) as site, Client(site) as client:
        client.send_batch("the-game", 0, ["hint"])
        succeed(site.command("backup", backup))
        client.send_batch("the-game", 1, ["restart"])

        assert "--replace" in refusal(site.command("restore", backup))
        assert client.log_of("the-game") == ["hint", "restart"]

        assert "is saved in" in succeed(site.command("restore", backup, "--replace"))
        assert client.log_of("the-game") == ["hint"]

        [set_aside] = site.data.glob("before-restore-*.backup")
        succeed(site.command("restore", set_aside, "--replace"))
        assert client.send_batch("the-game", 2, ["hint"]).json()["action_count"] == 3


def test_a_stopped_site_moves_to_postgres_with_its_logins(tmp_path, postgres):
    with Site(tmp_path / "old", database="") as old, Client(old) as member:
        member.sign_up("ana")
        member.send_batch("the-game", 0, ["hint"])
        assert "Set DATABASE_URL" in refusal(old.command("move-to-postgres"))
        old.database = postgres.new_database()
        assert "is running" in refusal(old.command("move-to-postgres"))
        old.stop()

        assert "Moved 1 account and 1 game" in succeed(old.command("move-to-postgres"))
        assert "has players already" in refusal(old.command("move-to-postgres"))
        with Site(tmp_path / "new", database=old.database) as new:
            assert member.send_batch("the-game", 1, ["hint"], to=new).json()["action_count"] == 2
            assert member.send_batch("a-new-game", 0, ["hint"], to=new).status_code == 200
    old.database = ""
    assert stored_logs(old) == {"the-game": ["hint"]}


def altered(backup, sql):
    """The bytes of a backup in which one thing is changed."""
    copy = backup.with_suffix(".sqlite3")
    copy.write_bytes(gzip.decompress(backup.read_bytes()))
    rows = sqlite3.connect(copy, isolation_level=None)
    rows.execute(sql)
    rows.close()
    return gzip.compress(copy.read_bytes())


def test_bad_files_are_refused_and_harm_nothing(tmp_path):
    site = Site(tmp_path, database="")
    backup, bad = tmp_path / "site.backup", tmp_path / "bad"
    assert "There is no site" in refusal(site.command("backup", backup))
    with site, Client(site) as client:
        client.send_batch("the-game", 0, ["hint"])
    succeed(site.command("backup", backup))
    assert "exists" in refusal(site.command("backup", backup))
    live = site.data / "paciencia.sqlite3"
    assert "not a backup" in refusal(site.command("backup", live, "--replace"))

    later = "INSERT INTO django_migrations VALUES (999, 'paciencia', '9999_future', '2099-01-01')"
    for content, cause in [
        (b"shopping list", "not a backup"),
        (backup.read_bytes()[:-20], "damaged or cut short"),
        (altered(backup, "UPDATE paciencia_backup SET format = 2"), "later release"),
        (altered(backup, later), "later release"),
        (altered(backup, "DELETE FROM paciencia_player"), "invalid foreign key"),
    ]:
        bad.write_bytes(content)
        assert cause in refusal(site.command("restore", bad, "--replace"))
        assert stored_logs(site) == {"the-game": ["hint"]}
