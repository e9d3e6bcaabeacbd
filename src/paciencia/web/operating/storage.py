from collections.abc import Iterator
from typing import Any

from whitenoise.storage import CompressedStaticFilesStorage


class StaticFiles(CompressedStaticFilesStorage):  # type: ignore[misc]
    """Leaves the admin's files as they are. Compressing them would add seconds to a first start."""

    def post_process(self, paths: dict[str, Any], **options: object) -> Iterator[object]:
        ours = {name: source for name, source in paths.items() if not name.startswith("admin")}
        yield from super().post_process(ours, **options)
