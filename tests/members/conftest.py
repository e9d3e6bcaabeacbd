"""Players with accounts, in real browsers."""

import secrets

import pytest

from tests.support.members import put_daily
from tests.support.person import Person


@pytest.fixture
def new_person(new_context, site):
    def make(**options):
        usual = {"reduced_motion": "reduce"}
        return Person(new_context(**usual | options).new_page(), site)

    return make


@pytest.fixture
def name():
    return f"Ana {secrets.token_hex(4)}"


@pytest.fixture
def put_dailies(site):
    """Makes deal 1 the Daily of one-suit Spider on some dates, and gives the line that wins it."""

    def put(*days):
        for day in days:
            line = put_daily(site, day)
        return line

    yield put
    site.set_clock(None)
