"""A game keeps its deal's grade, which a background job finds for those stored already."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("paciencia", "0002_game_endings")]

    operations = [
        migrations.RemoveIndex("storedgame", "game_for_record"),
        migrations.AddField("storedgame", "grade", models.CharField(max_length=10, null=True)),
        migrations.AddField(
            "storedgame", "was_reviewed", models.BooleanField(default=False, db_default=False)
        ),
        migrations.AddIndex(
            "storedgame",
            models.Index(
                fields=[
                    *("player", "variant", "ends_at", "id", "branch_of", "has_moved", "deal"),
                    *("won_moves", "won_clock_ms", "won_score", "won_helped", "grade"),
                ],
                name="game_for_record",
            ),
        ),
        migrations.AddIndex(
            "storedgame",
            models.Index(fields=["id"], condition=models.Q(grade=None), name="game_to_grade"),
        ),
    ]
