"""What the database holds. Deal numbers are text, as they overflow every SQL integer."""

from django.db import models
from django.utils import timezone


class Player(models.Model):
    """The owner of games. The row is made at the first move, never by a page view."""

    guest_key = models.CharField(max_length=64, unique=True)
    """A hash of the guest's cookie, so that a copy of the database opens nobody's games."""
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Player {self.pk}"


class StoredGame(models.Model):
    """A deal and its log of actions, every one of which the server has replayed."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="games", db_index=False)
    key = models.CharField(max_length=40)
    """The id that the browser gave the game. It means nothing without the player."""
    branch_of = models.ForeignKey("self", models.CASCADE, null=True, related_name="branches")
    """The game from which this one diverged in another tab. Count only games that have none."""

    variant = models.CharField(max_length=40)
    deal = models.CharField(max_length=20)
    board = models.TextField()
    line = models.TextField(blank=True)
    """Moves that win from the deal, if it was dealt as winnable."""

    actions = models.TextField(blank=True)
    """Separated by spaces. Only ever appended to."""
    action_count = models.PositiveIntegerField(default=0)
    snapshot = models.JSONField()
    """The game after the last action, so that the next needs no replay."""
    clock_ms = models.PositiveBigIntegerField(default=0)
    started_at = models.DateTimeField(default=timezone.now)
    played_at = models.DateTimeField(default=timezone.now)

    # The first win. Undoing it and winning again changes none of these.
    won_at = models.DateTimeField(null=True)
    won_after_actions = models.PositiveIntegerField(null=True)
    won_clock_ms = models.PositiveBigIntegerField(null=True)

    class Meta:
        db_table = "paciencia_game"
        constraints = (models.UniqueConstraint(fields=("player", "key"), name="one_game_per_key"),)
        indexes = (
            models.Index(fields=("player", "variant", "played_at"), name="game_by_time"),
            models.Index(fields=("player", "variant", "deal"), name="game_by_deal"),
        )

    def __str__(self) -> str:
        return f"{self.variant} {self.deal}"


class ProvedDeal(models.Model):
    """A deal on the shelf, ready for a player who wants a winnable one."""

    variant = models.CharField(max_length=40)
    deal = models.CharField(max_length=20)
    line = models.TextField()
    times_dealt = models.PositiveBigIntegerField(default=0)

    class Meta:
        indexes = (models.Index(fields=("variant", "times_dealt"), name="deal_by_use"),)

    def __str__(self) -> str:
        return f"{self.variant} {self.deal}"
