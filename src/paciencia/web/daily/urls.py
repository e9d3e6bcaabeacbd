from django.urls import path

from paciencia.web.daily import views

urlpatterns = [
    path("daily", views.overview, name="dailies"),
    path("daily/<variant>", views.table, name="daily"),
    path("daily/<variant>/<date>", views.table, name="daily"),
    path("daily/<variant>/<date>/results", views.standings, name="daily-results"),
]
