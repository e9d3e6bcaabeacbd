"""Solve my board: its page, and the reader behind it. The browser has no reader of its own."""

from typing import Any, Self

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import pgettext
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from ninja import Query, Router
from pydantic import BaseModel, Field

from paciencia.deals import deal
from paciencia.importers import (
    MAX_BOARD_SIZE,
    AmbiguousBoardError,
    Question,
    read_any_board,
    vocabulary_from,
)
from paciencia.notation import write_board
from paciencia.rules import VARIANTS, Variant, find_variant
from paciencia.web.languages import refusal, translate
from paciencia.web.players import guests
from paciencia.web.schemas import REFUSALS, Detail
from paciencia.web.tables import table_context, variant_or_404

router = Router()


class Choice(BaseModel):
    id: str = Field(description="Send it as `choose`, with the same text.")
    text: str


class Asked(BaseModel):
    text: str
    chosen: str | None = Field(description="What was answered or assumed. Null if nothing can be.")
    choices: list[Choice]

    @classmethod
    def of(cls, question: Question) -> Self:
        choices = [Choice(id=key, text=translate(it)) for key, it in question.choices.items()]
        return cls(text=translate(question.text), chosen=question.chosen, choices=choices)


class Refusal(Detail):
    questions: list[Asked] = Field([], description="Answers to these may make the text a board.")


class Reading(BaseModel):
    board: str = Field(description="In its text form, with ?? for each unknown card.")
    notes: list[str] = Field(description="What was inferred or passed over. Show these.")
    texts: list[str] = Field(
        description="The notes that `suits` and `questions` do not cover, in the page's language."
    )
    suits: dict[str, str] = Field(description="The text's own suit for each of the board's.")
    questions: list[Asked] = Field(description="What the text leaves open.")


@router.post(
    "/boards/{variant}",
    response={200: Reading, REFUSALS: Refusal},
    openapi_extra={"requestBody": {"content": {"text/plain": {"schema": {"type": "string"}}}}},
)
def read(
    request: HttpRequest,
    variant: str,
    choose: Query[list[str]] = [],  # noqa: B006
) -> Reading | HttpResponse:
    """Reads a board in any form and encoding that Paciencia knows. Nothing is stored.

    Its cards may be named in English or in the language of the request.
    """
    game, vocabulary = find_variant(variant), vocabulary_from(pgettext)
    try:
        reading = read_any_board(game, request.body, vocabulary, choose)
    except AmbiguousBoardError as error:
        asked = [Asked.of(question).model_dump() for question in error.questions]
        return JsonResponse(refusal(error.message) | {"questions": asked}, status=422)
    # The page asks the questions and uses the writer's suits, so it needs no notes on those.
    covered = [question.note for question in reading.questions]
    return Reading(
        board=write_board(reading.position),
        notes=[*map(str, reading.notes)],
        texts=[translate(it) for it in reading.in_writers_suits().notes if it not in covered],
        suits=dict(reading.suits),
        questions=[*map(Asked.of, reading.questions)],
    )


@require_safe
@cache_control(no_store=True)
def solve(request: HttpRequest, variant: str = next(iter(VARIANTS))) -> HttpResponse:
    chosen = variant_or_404(variant)
    example = {"board": write_board(deal(chosen, 1)), "limit": MAX_BOARD_SIZE}
    response = render(request, "paciencia/solve.html", _context(chosen) | example)
    guests.welcome(request, response)
    return response


@require_safe
@cache_control(no_store=True)
def along(request: HttpRequest, variant: str) -> HttpResponse:
    """The browser takes the board from the address, so that the page works offline."""
    return render(request, "paciencia/along.html", _context(variant_or_404(variant)))


def _context(variant: Variant) -> dict[str, Any]:
    relaxed = variant.rules.relaxed_elsewhere
    return table_context(variant) | {"relaxed": translate(relaxed) if relaxed else ""}
