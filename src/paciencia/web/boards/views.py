"""Solve my board: its page, and the reader behind it. The browser has no reader of its own."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from ninja import Router
from pydantic import BaseModel, Field

from paciencia.deals import deal
from paciencia.importers import MAX_BOARD_SIZE, import_board
from paciencia.messages import Message
from paciencia.notation import write_board
from paciencia.rules import VARIANTS, find_variant
from paciencia.web.languages import translate
from paciencia.web.players import guests
from paciencia.web.schemas import REFUSALS, Detail
from paciencia.web.tables import table_context, variant_or_404

router = Router()


class Reading(BaseModel):
    board: str = Field(description="In its text form.")
    notes: list[str] = Field(description="What was inferred or passed over. Show these.")
    texts: list[str] = Field(description="The same notes in the language of the page.")


@router.post(
    "/boards/{variant}",
    response={200: Reading, REFUSALS: Detail},
    openapi_extra={"requestBody": {"content": {"text/plain": {"schema": {"type": "string"}}}}},
)
def read(request: HttpRequest, variant: str) -> Reading:
    """Reads a board in any form and encoding that Paciencia knows. Nothing is stored."""
    notes: list[Message] = []
    position = import_board(find_variant(variant), request.body, notes.append)
    return Reading(
        board=write_board(position), notes=[*map(str, notes)], texts=[*map(translate, notes)]
    )


@require_safe
@cache_control(no_store=True)
def solve(request: HttpRequest, variant: str = next(iter(VARIANTS))) -> HttpResponse:
    chosen = variant_or_404(variant)
    example = {"board": write_board(deal(chosen, 1)), "limit": MAX_BOARD_SIZE}
    response = render(request, "paciencia/solve.html", table_context(chosen) | example)
    guests.welcome(request, response)
    return response
