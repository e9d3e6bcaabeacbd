import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("guest_key", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="ProvedDeal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("variant", models.CharField(max_length=40)),
                ("deal", models.CharField(max_length=20)),
                ("line", models.TextField()),
                ("times_dealt", models.PositiveBigIntegerField(default=0)),
            ],
            options={
                "indexes": [models.Index(fields=["variant", "times_dealt"], name="deal_by_use")],
            },
        ),
        migrations.CreateModel(
            name="StoredGame",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=40)),
                ("variant", models.CharField(max_length=40)),
                ("deal", models.CharField(max_length=20)),
                ("board", models.TextField()),
                ("line", models.TextField(blank=True)),
                ("actions", models.TextField(blank=True)),
                ("action_count", models.PositiveIntegerField(default=0)),
                ("snapshot", models.JSONField()),
                ("clock_ms", models.PositiveBigIntegerField(default=0)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("played_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("won_at", models.DateTimeField(null=True)),
                ("won_after_actions", models.PositiveIntegerField(null=True)),
                ("won_clock_ms", models.PositiveBigIntegerField(null=True)),
                (
                    "branch_of",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="branches",
                        to="paciencia.storedgame",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="games",
                        to="paciencia.player",
                    ),
                ),
            ],
            options={
                "db_table": "paciencia_game",
                "indexes": [
                    models.Index(fields=["player", "variant", "played_at"], name="game_by_time"),
                    models.Index(fields=["player", "variant", "deal"], name="game_by_deal"),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("player", "key"), name="one_game_per_key")
                ],
            },
        ),
    ]
