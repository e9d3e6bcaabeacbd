"""What every page that shows a table needs."""

from typing import Any

from paciencia.rules import VARIANTS, UnknownVariantError, Variant, find_variant
from paciencia.web.http.errors import NotFoundError
from paciencia.web.languages import translate
from paciencia.web.templatetags.games import guides


def variant_or_404(variant_id: str) -> Variant:
    try:
        return find_variant(variant_id)
    except UnknownVariantError as error:
        raise NotFoundError(translate(error.message)) from error


def table_context(variant: Variant) -> dict[str, Any]:
    return {
        "variant": variant,
        "declaration": variant.declaration(),
        "variants": list(VARIANTS.values()),
        "guide": guides(variant),
    }
