import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import paciencia.web.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(db_index=True, max_length=64)),
                ("expires_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("guest_key", models.CharField(blank=True, max_length=64, null=True, unique=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="DailyBoard",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("variant", models.CharField(max_length=40)),
                ("date", models.DateField()),
                ("deal", models.CharField(max_length=20)),
                ("line", models.TextField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("variant", "date"), name="one_daily")
                ],
            },
        ),
        migrations.CreateModel(
            name="Account",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                ("name", models.CharField(max_length=24, unique=True)),
                ("name_key", models.TextField(unique=True)),
                ("name_shape", models.TextField(unique=True)),
                ("email", models.EmailField(blank=True, max_length=254)),
                ("is_active", models.BooleanField(default=True)),
                (
                    "is_staff",
                    models.BooleanField(db_default=False, default=False, verbose_name="staff"),
                ),
                ("tag", models.CharField(default=paciencia.web.models.new_tag, max_length=16)),
                ("settings", models.JSONField(default=dict)),
                ("known_browsers", models.JSONField(default=list)),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, to="paciencia.player"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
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
                ("grade", models.CharField(blank=True, max_length=10)),
                ("times_dealt", models.PositiveBigIntegerField(default=0)),
            ],
            options={
                "indexes": [models.Index(fields=["variant", "times_dealt"], name="deal_by_use")],
            },
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("moves", models.PositiveIntegerField()),
                ("clock_ms", models.PositiveBigIntegerField()),
                ("helped", models.BooleanField()),
                ("won_at", models.DateTimeField()),
                (
                    "account",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "board",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="results",
                        to="paciencia.dailyboard",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["board", "helped", "moves", "won_at"], name="ranking")
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("account", "board"), name="one_result")
                ],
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
                ("ranked_until", models.DateTimeField(null=True)),
                ("action_count", models.PositiveIntegerField(default=0)),
                ("has_moved", models.BooleanField(db_default=False, default=False)),
                ("was_left", models.BooleanField(db_default=False, default=False)),
                ("clock_ms", models.PositiveBigIntegerField(default=0)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("played_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("won_at", models.DateTimeField(null=True)),
                ("won_moves", models.PositiveIntegerField(null=True)),
                ("won_clock_ms", models.PositiveBigIntegerField(null=True)),
                ("won_score", models.IntegerField(null=True)),
                ("won_helped", models.BooleanField(null=True)),
                ("board", models.TextField()),
                ("line", models.TextField(blank=True)),
                ("actions", models.TextField(blank=True)),
                ("snapshot", models.JSONField()),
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
                    "daily",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="paciencia.dailyboard",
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
                    models.Index(
                        fields=[
                            "player",
                            "variant",
                            "id",
                            "branch_of",
                            "has_moved",
                            "was_left",
                            "daily",
                            "deal",
                            "won_moves",
                            "won_clock_ms",
                            "won_score",
                            "won_helped",
                        ],
                        name="game_for_record",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("player", "key"), name="one_game_per_key")
                ],
            },
        ),
        migrations.AddField(
            model_name="dailyboard",
            name="hinted",
            field=models.ManyToManyField(related_name="hinted_boards", to=settings.AUTH_USER_MODEL),
        ),
    ]
