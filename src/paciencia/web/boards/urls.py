from django.urls import path

from paciencia.web.boards import views

urlpatterns = [
    path("solve", views.solve, name="solve"),
    path("solve/<variant>", views.solve, name="solve"),
    path("solve/<variant>/along", views.along, name="along"),
]
