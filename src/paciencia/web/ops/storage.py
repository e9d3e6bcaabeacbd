import json
from collections.abc import Iterator
from typing import Any, Final

from django.conf import settings
from django.core.files.base import ContentFile
from django.http import HttpRequest
from django.utils import translation
from django.views.i18n import JSONCatalog
from whitenoise.storage import CompressedStaticFilesStorage

from paciencia.web.languages import SOURCE_LANGUAGE, catalogue_file
from paciencia.web.release import STATIC

_SITE_BUNDLE: Final = STATIC / "paciencia/dist/site.js"


class StaticFiles(CompressedStaticFilesStorage):  # type: ignore[misc]
    """Adds the browser's catalogues to the collected files, and compresses them all."""

    def post_process(self, paths: dict[str, Any], **options: object) -> Iterator[object]:
        # Compressing the admin's files would add seconds to a first start.
        ours = [name for name in paths if not name.startswith("admin")]
        for language in dict(settings.LANGUAGES).keys() - {SOURCE_LANGUAGE}:
            for name, script in catalogue_scripts(language).items():
                ours.append(self.save(name, ContentFile(script.encode())))
        yield from super().post_process(ours, **options)


def catalogue_scripts(language: str) -> dict[str, str]:
    """What `js/i18n.js` reads, by file. What only `site.js` says is apart, to spare a first visit.

    Django's own script is not used, since its functions and date formats would add to that too.
    """
    with translation.override(language):
        catalogue = json.loads(JSONCatalog(packages=["paciencia.web"]).get(HttpRequest()).content)
    messages, plural = catalogue["catalog"], catalogue["plural"] or "n != 1"
    bundles = {it: it.read_text(encoding="utf-8") for it in _SITE_BUNDLE.parent.rglob("*.js")}
    site, others = bundles.pop(_SITE_BUNDLE), "".join(bundles.values())
    apart = {}
    for key in [*messages]:
        english = key.rpartition("\x04")[2]  # After any context.
        if english in site and english not in others:
            apart[key] = messages.pop(key)
    first, rest = map(_compact_json, (messages, apart))
    return {
        catalogue_file(language): f"self.CATALOGUE={{plural:n=>+({plural}),messages:{first}}};",
        catalogue_file(language, of_site_bundle=True): f"Object.assign(CATALOGUE.messages,{rest});",
    }


def _compact_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
