"""Sizes of window, and where boxes lie in them."""

PHONE, PHONE_ON_ITS_SIDE, LAPTOP = (390, 844), (844, 390), (1366, 768)
SCREENS = [(360, 640), (640, 360), PHONE, PHONE_ON_ITS_SIDE, (768, 1024), (1025, 768), LAPTOP]
SCREENS += [(2560, 1440), (3840, 2160)]
NEXT_FRAME = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def resize(player, screen):
    player.page.set_viewport_size(dict(zip(("width", "height"), screen, strict=True)))
    player.page.evaluate(NEXT_FRAME)


def inside(box, outer):
    return all(box[side] >= outer[side] - 0.5 for side in ("left", "top")) and all(
        box[side] <= outer[side] + 0.5 for side in ("right", "bottom")
    )


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return across > 1 and down > 1
