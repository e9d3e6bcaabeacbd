"""A record lists games in the order in which they ended."""

from datetime import timedelta

from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.db.models import F, OuterRef, Q, Subquery


def fill_in_endings(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """When a game was left was not stored, so its last action stands in."""
    games = apps.get_model("paciencia", "StoredGame").objects.using(schema_editor.connection.alias)
    games.exclude(won_at=None).update(ends_at=F("won_at"))
    unwon = games.filter(won_at=None)
    unwon.filter(daily=None, was_left=True).update(ends_at=F("played_at"))
    versions = games.filter(Q(pk=OuterRef("pk")) | Q(branch_of=OuterRef("pk")))
    last_played = Subquery(versions.order_by("-played_at").values("played_at")[:1])
    unwon.exclude(daily=None).update(ends_at=last_played + timedelta(days=2))


class Migration(migrations.Migration):
    dependencies = [("paciencia", "0001_initial")]

    operations = [
        migrations.RemoveIndex("storedgame", "game_for_record"),
        migrations.AddField("storedgame", "ends_at", models.DateTimeField(null=True)),
        migrations.AddIndex(
            "storedgame",
            models.Index(
                fields=[
                    *("player", "variant", "ends_at", "id", "branch_of", "has_moved", "deal"),
                    *("won_moves", "won_clock_ms", "won_score", "won_helped"),
                ],
                name="game_for_record",
            ),
        ),
        # Last, since PostgreSQL alters no table that has changes waiting to be checked.
        migrations.RunPython(fill_in_endings, migrations.RunPython.noop),
    ]
