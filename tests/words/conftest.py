from pathlib import Path

import pytest

from tests.support.site import Site


@pytest.fixture(scope="package")
def pseudo_site(tmp_path_factory):
    """A real server whose every message reads «Ĺíké thís»."""
    site = Site(tmp_path_factory.mktemp("pseudo"), true_time=True)
    site.source = Path(__file__).parents[1] / "support/pseudo"
    with site:
        yield site
