"""The database and the backup of every release open whole in this one, and in the next."""

import gzip
import json
import shutil
from pathlib import Path

import pytest

import paciencia
from paciencia.coach.grades import grade_of
from paciencia.notation import read_board
from paciencia.rules import VARIANTS
from tests.support.crowd import Client
from tests.support.old_site import RELEASES
from tests.support.site import Site, wait_until

NEXT_MIGRATION = """
from django.db import migrations, models

class Migration(migrations.Migration):
    dependencies = [("paciencia", "{latest}")]
    operations = [
        migrations.AddField("player", "motto", models.TextField(db_default="Patience")),
        migrations.CreateModel("Trophy", [("id", models.BigAutoField(primary_key=True))]),
    ]
"""

each_release = pytest.mark.parametrize(
    "release", sorted(RELEASES.iterdir()), ids=lambda it: it.name
)


def check_whole(site, release):
    facts = json.loads((release / "facts.json").read_text())
    site.set_clock(f"{facts['day']}T18:00")  # Or the guest would have expired by now.
    with site:
        for player in (facts["guest"], facts["member"]):
            with Client(site) as client:
                client.cookies = player["cookies"]
                for game in player["games"]:
                    check_game(client, game)
        with Client(site) as client:
            assert client.submit("/login", **facts["login"]).status_code == 302
            daily = client.get(f"/api/v1/daily/spider-1/{facts['day']}").json()
            assert facts["daily"].items() <= daily.items()
            assert daily["helped"]["places"][0]["name"] == facts["login"]["username"]
            token = {"X-CSRFToken": client.cookies["csrftoken"]}
            settings = client.post("/api/v1/settings", json={"settings": {}}, headers=token)
            assert settings.json()["settings"] == facts["settings"]
            assert client.get("/record/spanish-patience").status_code == 200
            export = client.get("/account/export.json").json()
            assert len(export["games"]) == len(facts["member"]["games"])
            assert client.send_batch("a-new-game", 0, ["hint"]).status_code == 200


def check_game(client, game):
    """It reads as it did, with a grade now, and can be played on: an undo needs its snapshot."""

    def read():
        return client.get(f"/api/v1/games/{game['id']}").json()

    if game["line"] and not game["grade"]:
        game = game | {"grade": grade_of(read_board(VARIANTS[game["variant"]], game["board"]))}
        wait_until(lambda: read()["grade"], "the deal to be graded", seconds=120)
    assert game.items() <= read().items()
    count, which = len(game["actions"]), {key: game[key] for key in ("variant", "deal")}
    receipt = client.send_batch(game["id"], count, ["undo", "redo"], **which).json()
    assert (receipt["action_count"], receipt["has_won"]) == (count + 2, game["has_won"])


@each_release
def test_its_database_migrates_and_opens_whole(tmp_path, release):
    site = Site(tmp_path, database="")
    site.data.mkdir()
    database = gzip.decompress((release / "paciencia.sqlite3.gz").read_bytes())
    (site.data / "paciencia.sqlite3").write_bytes(database)
    key = json.loads((release / "facts.json").read_text())["secret_key"]
    (site.data / "secret-key").write_text(key)
    check_whole(site, release)


@each_release
def test_its_backup_restores_whole_in_a_release_with_other_tables(tmp_path, release, database):
    site = Site(tmp_path, database=database)
    site.command("restore", release / "site.backup").check_returncode()

    site.source = tmp_path / "next-release"
    package = shutil.copytree(Path(paciencia.__file__).parent, site.source / "paciencia")
    migrations = package / "web/migrations"
    latest = max(migrations.glob("0*.py")).stem
    (migrations / "9999_next.py").write_text(NEXT_MIGRATION.format(latest=latest))
    # As a careful operator would: with the new release installed, and before it has migrated.
    site.command("backup", tmp_path / "before.backup").check_returncode()
    site.command("restore", tmp_path / "before.backup", "--replace").check_returncode()

    assert {row["motto"] for row in site.query("SELECT motto FROM paciencia_player")} == {
        "Patience"
    }
    check_whole(site, release)

    site.source = None
    assert "later release" in site.command("serve", "--port", 0).stderr
