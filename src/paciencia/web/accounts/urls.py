from django.urls import path

from paciencia.web.accounts import export, views

urlpatterns = [
    path("signup", views.sign_up, name="sign-up"),
    path("login", views.LogIn.as_view(), name="log-in"),
    path("logout", views.log_out, name="log-out"),
    path("reset", views.forgotten_password, name="forgotten"),
    path("reset/<uidb64>/<token>", views.reset_password, name="reset"),
    path("account", views.overview, name="account"),
    path("account/password", views.change_password, name="change-password"),
    path("account/email", views.change_email, name="change-email"),
    path("account/delete", views.delete, name="delete-account"),
    path("account/export.json", export.everything, name="export"),
    path("account/games.csv", export.games, name="export-games"),
    path("privacy", views.privacy, name="privacy"),
]
