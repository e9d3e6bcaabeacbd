"""Deleting an account, which may have 100,000 games, while others go on playing.

The account goes at once, with its logins, name and results. That leaves a player who is neither a
guest nor an account, and whose games are deleted in batches.
"""

from paciencia.web.models import Account, Player
from paciencia.web.play import store


def delete_account(account: Account) -> bool:
    """Whether all of its games have gone already."""
    Account.objects.filter(pk=account.pk).delete()
    return store.delete_player(account.player_id)


def delete_some_leftovers() -> bool:
    """False if there were none."""
    player = Player.objects.filter(guest_key=None, account=None).first()
    if player:
        store.delete_player(player.pk)
    return player is not None
