"""A client that was generated from a release's OpenAPI description keeps its names."""

import json

import pytest

from tests.support.old_site import RELEASES, api_names


@pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda it: it.name)
def test_every_released_operation_schema_and_field_keeps_its_name(client, release):
    released = json.loads((release / "api.json").read_text())
    now = api_names(client)
    assert released["operations"].items() <= now["operations"].items()
    assert len(set(now["operations"].values())) == len(now["operations"])
    for name, fields in released["schemas"].items():
        assert set(fields) <= set(now["schemas"][name])
