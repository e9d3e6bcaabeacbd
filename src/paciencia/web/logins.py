"""Django's own sessions and logins, but for the two queries that each request of a member makes."""

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from paciencia.web.db.raw_sql import Lookup
from paciencia.web.models import Account

_session = Lookup(Session, "session_key = %s")
_account = Lookup(Account, "id = %s")


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        session = _session.first(self.session_key or "")
        if session and session.expire_date > timezone.now():
            return session
        self._session_key = None
        return None


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> Account | None:
        account = _account.first(user_id)
        return account if account and account.is_active else None
