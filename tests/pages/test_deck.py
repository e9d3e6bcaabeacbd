"""The deck as Chromium paints it, and the contrast of the colours around it."""

import io
from itertools import combinations

import numpy as np
import pytest
from PIL import Image

FACES = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"]

LAY_OUT = """async ([faces, width, deck]) => {
    const { faceMarkup, loadArt } = await load("art/faces");
    document.documentElement.dataset.deck = deck;
    document.body.innerHTML = "<main></main>";
    loadArt();
    const sheet = document.querySelector("main");
    sheet.style.cssText = `display: inline-grid; grid-template-columns: repeat(13, ${width}px)`;
    sheet.innerHTML = faces.map((f) => `<div class="card-face">${faceMarkup(f)}</div>`).join("");
}"""

# Each pair is [text, ground], as the browser resolves the two tokens in that setting.
RESOLVE = """([pairs, felt]) => {
    const probe = document.body.appendChild(document.createElement("div"));
    if (felt) Object.assign(probe, { className: "felt" }).dataset.felt = felt;
    return pairs.map((pair) => pair.map((token) => {
        probe.style.color = `var(--${token})`;
        return getComputedStyle(probe).color.match(/[\\d.]+/g).map(Number);
    }));
}"""


def paint_in_greyscale(page, width, deck="two"):
    page.set_viewport_size({"width": 13 * width, "height": 6 * width})
    page.goto("/offline")
    page.evaluate(LAY_OUT, [FACES, width, deck])
    picture = Image.open(io.BytesIO(page.locator("main").screenshot())).convert("L")
    rows = np.array_split(np.asarray(picture, dtype=int), 4)
    return dict(zip(FACES, (card for row in rows for card in np.hsplit(row, 13)), strict=True))


def unlikeness(one, other):
    """The share of pixels that are ink in one picture and paper in the other."""
    return np.mean(abs(one - other) > 100)


@pytest.mark.parametrize("deck", ["two", "four"])
@pytest.mark.parametrize(("width", "strip"), [(35, 0.32), (75, 0.32), (80, 0.2)])
def test_a_covered_card_shows_its_rank_and_suit_without_colour(page, width, strip, deck):
    cards = paint_in_greyscale(page, width, deck)
    height = int(width * 1.4 * strip)
    corner = width * 2 // 5 if strip > 0.3 else width // 4
    for one, other in combinations(FACES, 2):
        first, second = cards[one][:height], cards[other][:height]
        if one[0] != other[0]:
            assert unlikeness(first[:, :corner], second[:, :corner]) > 0.02, (one, other)
        if one[1] != other[1]:
            assert unlikeness(first[:, -corner:], second[:, -corner:]) > 0.02, (one, other)


def test_courts_are_double_headed_and_no_two_share_a_head(page):
    cards = paint_in_greyscale(page, 125)
    courts = {face: card for face, card in cards.items() if face[0] in "JQK"}
    for face, card in courts.items():
        # The pip in the very centre is upright.
        assert unlikeness(card[:78], card[::-1, ::-1][:78]) < 0.01, face
    head = np.s_[5:60, 40:85]
    for one, other in combinations(courts, 2):
        assert unlikeness(courts[one][head], courts[other][head]) > 0.1, (one, other)


def test_a_number_card_has_as_many_pips_as_its_rank(page):
    page.goto("/offline")
    page.evaluate(LAY_OUT, [[face for face in FACES if face[0] not in "AJQK"], 100, "two"])
    outlines = page.locator(".face-picture > .face-full > :first-child").evaluate_all(
        "paths => paths.map((path) => path.getAttribute('d'))"
    )
    assert [outline.count("M") for outline in outlines] == [*range(2, 11)] * 4


def contrast(*colours):
    """WCAG's ratio between two opaque colours."""
    channels = np.array(colours) / 255
    linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    darker, lighter = sorted(linear @ [0.2126, 0.7152, 0.0722])
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_colours_meet_wcag_aa(new_context, scheme):
    """axe-core cannot judge text on the felt, which is a gradient, so both its ends are checked."""
    page = new_context(color_scheme=scheme).new_page()
    page.goto("/offline")
    for felt in [None, "green", "blue", "wine", "slate"]:
        grounds = ["felt", "felt-deep"] if felt else ["page", "surface", "sunken"]
        needs = {"text": 4.5, "muted": 4.5, "accent": 4.5, "focus": 3}
        needs |= {} if felt else {"danger": 4.5, "edge": 3}
        pairs = {(ink, ground): need for ink, need in needs.items() for ground in grounds}
        pairs["on-accent", "accent"] = 4.5
        resolved = page.evaluate(RESOLVE, [[list(pair) for pair in pairs], felt])
        for (pair, need), colours in zip(pairs.items(), resolved, strict=True):
            assert contrast(*colours) >= need, (felt, pair)
