from django.urls import path
from django.views.decorators.cache import never_cache

from paciencia.web.accounts import entering, export, managing

urlpatterns = [
    path("signup", entering.sign_up, name="sign-up"),
    path("login", entering.LogIn.as_view(), name="log-in"),
    path("logout", managing.log_out, name="log-out"),
    path("reset", never_cache(entering.Forgotten.as_view()), name="forgotten"),
    path("reset/<uidb64>/<token>", entering.reset, name="reset"),
    path("account", managing.overview, name="account"),
    path("account/password", managing.change_password, name="change-password"),
    path("account/email", managing.change_email, name="change-email"),
    path("account/delete", managing.delete, name="delete-account"),
    path("account/export.json", export.everything, name="export"),
    path("account/games.csv", export.games, name="export-games"),
    path("privacy", managing.privacy, name="privacy"),
]
