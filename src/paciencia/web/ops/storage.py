from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core.files.base import ContentFile
from whitenoise.storage import CompressedStaticFilesStorage

from paciencia.web.languages import SOURCE_LANGUAGE, catalogue_file, catalogue_script


class StaticFiles(CompressedStaticFilesStorage):  # type: ignore[misc]
    """Adds the browser's catalogues to the collected files, and compresses them all."""

    def post_process(self, paths: dict[str, Any], **options: object) -> Iterator[object]:
        # Compressing the admin's files would add seconds to a first start.
        ours = [name for name in paths if not name.startswith("admin")]
        for language in dict(settings.LANGUAGES).keys() - {SOURCE_LANGUAGE}:
            script = ContentFile(catalogue_script(language))
            ours.append(self.save(catalogue_file(language), script))
        yield from super().post_process(ours, **options)
