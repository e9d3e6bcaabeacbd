"""Real servers under real trouble. Every test here is slow."""

from pathlib import Path

import pytest

from tests.support.postgres import Postgres


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def database(request):
    """What `Site` takes for a new database of each kind."""
    return "" if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()
