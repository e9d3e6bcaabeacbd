from django.urls import path

from paciencia.web.record import views

urlpatterns = [
    path("record", views.latest, name="record"),
    path("record/<variant>", views.of_variant, name="record"),
    path("replay/<slug:id>", views.replay, name="replay"),
]
