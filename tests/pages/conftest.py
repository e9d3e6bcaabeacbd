from functools import partial

import pytest


@pytest.fixture
def new_context(new_context):
    """These tests only read pages, so they skip the deal's animation and the offline cache."""
    return partial(new_context, reduced_motion="reduce", service_workers="block")
