"""What the database holds. Deal numbers are text, as they overflow every SQL integer."""

import secrets
from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone

from paciencia.web import names


class Player(models.Model):
    """The owner of games. The row is made at the first move or at sign-up, never by a page view."""

    guest_key = models.CharField(max_length=64, unique=True, null=True, blank=True)
    """A hash of the guest's cookie, so that a copy of the database opens nobody's games.
    The player of an account has none."""
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Player {self.pk}"


def new_tag() -> str:
    return secrets.token_hex(8)


class AccountManager(BaseUserManager["Account"]):
    def get_by_natural_key(self, username: str | None) -> "Account":
        return self.get(name_key=names.key(username or ""))


class Account(AbstractBaseUser):
    """A name and a password for a player. Deleting that player deletes everything of theirs."""

    player = models.OneToOneField(Player, models.CASCADE)
    name = models.CharField(max_length=names.LONGEST, unique=True)
    name_key = models.TextField(unique=True)
    name_shape = models.TextField(unique=True)
    email = models.EmailField(blank=True)
    is_active = models.BooleanField(default=True)
    is_staff = models.BooleanField("staff", default=False, db_default=False)
    """May rename and delete accounts in the admin."""
    tag = models.CharField(max_length=16, default=new_tag)
    """What a browser files this account's games under. It is no secret, and opens nothing."""
    settings = models.JSONField(default=dict)
    known_browsers = models.JSONField(default=list)
    """The keys of the last few browsers that logged in, which no stranger can lock out."""

    objects: ClassVar[AccountManager] = AccountManager()
    USERNAME_FIELD = "name"

    def rename(self, name: str) -> None:
        self.name, self.name_key, self.name_shape = name, names.key(name), names.shape(name)

    def has_perm(self, perm: str, obj: object = None) -> bool:
        """Django's admin asks this and the next. Staff may do all that it offers."""
        return self.is_staff

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_staff


class Attempt(models.Model):
    """One try at something that is rate-limited."""

    key = models.CharField(max_length=64, db_index=True)
    """A keyed hash of what was tried and by whom, so that no address is stored."""
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key


class DailyBoard(models.Model):
    """The Daily of one variant and date. Its deal number never leaves the server."""

    variant = models.CharField(max_length=40)
    date = models.DateField()
    deal = models.CharField(max_length=20)
    line = models.TextField()
    hinted = models.ManyToManyField(Account, related_name="hinted_boards")
    """Those whom the server has given a hint, whether or not their logs own up to it."""

    class Meta:
        constraints = (models.UniqueConstraint(fields=("variant", "date"), name="one_daily"),)

    def __str__(self) -> str:
        return f"{self.variant} {self.date}"

    @property
    def par(self) -> int:
        return len(self.line.split())


class StoredGame(models.Model):
    """A deal and its log of actions, every one of which the server has replayed."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="games", db_index=False)
    key = models.CharField(max_length=40)
    """The id that the browser gave the game. It means nothing without the player."""
    branch_of = models.ForeignKey("self", models.CASCADE, null=True, related_name="branches")
    """The game from which this one diverged in another tab. Count only games that have none."""

    variant = models.CharField(max_length=40)
    deal = models.CharField(max_length=20)
    """A number, a Daily's date or "board", as `play.origins` reads it."""
    daily = models.ForeignKey(DailyBoard, models.PROTECT, null=True, db_index=False)
    ranked_until = models.DateTimeField(null=True)
    """A Daily that was begun on its own date goes on the leaderboard if it is won by then."""

    grade = models.CharField(max_length=10, null=True)  # noqa: DJ001
    """Of the deal. Null until `grade_next` has found it, and empty for a player's own board."""
    was_reviewed = models.BooleanField(default=False, db_default=False)
    """Its review has shown the solver's lines, which help any later game on this board."""

    action_count = models.PositiveIntegerField(default=0)
    has_moved = models.BooleanField(default=False, db_default=False)
    """Asking for a hint stores a game too, but it counts only from its first move."""
    was_left = models.BooleanField(default=False, db_default=False)
    """The player has taken a new deal since the last action."""
    clock_ms = models.PositiveBigIntegerField(default=0)
    started_at = models.DateTimeField(default=timezone.now)
    played_at = models.DateTimeField(default=timezone.now)
    """Of the last action: when it was made, which may be long before it arrived."""
    ends_at = models.DateTimeField(null=True)
    """When it was won or left, or when a Daily lapses. Until then it is in play."""

    # The first win, in this game or in a branch of it. Winning again changes none of these.
    won_at = models.DateTimeField(null=True)
    won_moves = models.PositiveIntegerField(null=True)
    won_clock_ms = models.PositiveBigIntegerField(null=True)
    won_score = models.IntegerField(null=True)
    won_helped = models.BooleanField(null=True)

    # The long columns come last, where SQLite need not read through them to reach the others.
    board = models.TextField()
    line = models.TextField(blank=True)
    """Moves that win from the deal, if it was dealt as winnable."""
    actions = models.TextField(blank=True)
    """Separated by spaces. Only ever appended to."""
    snapshot = models.JSONField()
    """The game after the last action, so that the next needs no replay."""

    class Meta:
        db_table = "paciencia_game"
        constraints = (models.UniqueConstraint(fields=("player", "key"), name="one_game_per_key"),)
        indexes = (
            models.Index(fields=("player", "variant", "played_at"), name="game_by_time"),
            models.Index(fields=("player", "variant", "deal"), name="game_by_deal"),
            # All that a record is figured from, so that it reads no game.
            models.Index(
                fields=(
                    *("player", "variant", "ends_at", "id", "branch_of", "has_moved", "deal"),
                    *("won_moves", "won_clock_ms", "won_score", "won_helped", "grade"),
                ),
                name="game_for_record",
            ),
            models.Index(fields=("id",), condition=models.Q(grade=None), name="game_to_grade"),
        )

    def __str__(self) -> str:
        return f"{self.variant} {self.deal}"

    @property
    def trunk_id(self) -> int:
        """Of the game that counts: this one, unless it is a branch."""
        return self.branch_of_id or self.pk

    @property
    def can_be_won_unaided(self) -> bool:
        return self.won_at is None and not self.snapshot["helped"]


class Result(models.Model):
    """An account's first win of a Daily, where that is ranked."""

    board = models.ForeignKey(DailyBoard, models.PROTECT, related_name="results", db_index=False)
    account = models.ForeignKey(Account, models.CASCADE, related_name="results", db_index=False)
    moves = models.PositiveIntegerField()
    """Every move, undo, redo and restart on the way to the win."""
    clock_ms = models.PositiveBigIntegerField()
    helped = models.BooleanField()
    won_at = models.DateTimeField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("account", "board"), name="one_result"),)
        indexes = (models.Index(fields=("board", "helped", "moves", "won_at"), name="ranking"),)

    def __str__(self) -> str:
        return f"{self.moves} moves"


class ProvedDeal(models.Model):
    """A deal in the pool, ready for a player who wants a winnable one."""

    variant = models.CharField(max_length=40)
    deal = models.CharField(max_length=20)
    line = models.TextField()
    grade = models.CharField(max_length=10, blank=True)
    times_dealt = models.PositiveBigIntegerField(default=0)

    class Meta:
        indexes = (models.Index(fields=("variant", "times_dealt"), name="deal_by_use"),)

    def __str__(self) -> str:
        return f"{self.variant} {self.deal}"
