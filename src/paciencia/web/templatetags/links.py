from django import template
from django.template import Context
from django.urls import reverse

register = template.Library()


@register.simple_tag(takes_context=True)
def download_url(context: Context, name: str) -> str:
    """It names the account that it is shown to, so that it cannot outlive the login."""
    account = context.get("account")
    return reverse(name, query={"account": account.tag} if account else None)
