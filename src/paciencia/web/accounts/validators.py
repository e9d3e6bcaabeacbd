from typing import Any

from django.contrib.auth.password_validation import UserAttributeSimilarityValidator
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _


class UnlikeNameOrEmail(UserAttributeSimilarityValidator):
    """Django's own would put a field's untranslated name into its sentence."""

    def validate(self, password: str, user: Any = None) -> None:  # noqa: ANN401
        for field, refusal in [
            ("name", _("The password is too similar to the name.")),
            ("email", _("The password is too similar to the email.")),
        ]:
            try:
                UserAttributeSimilarityValidator([field]).validate(password, user)
            except ValidationError as error:
                raise ValidationError(refusal, code=error.code) from None
