"""A survey as a picture: how long the searches took, and how they ended."""

from pathlib import Path
from typing import Final

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from paciencia.solver import Verdict
from paciencia.survey.questions import AnyQuestion
from paciencia.survey.summary import WORDS, duration, interval
from paciencia.survey.tally import GameEnd, Result, Tally

_COLOURS: Final[dict[Result, str]] = {
    Verdict.WINNABLE: "#14683f",
    Verdict.UNWINNABLE: "#c1272d",
    Verdict.UNKNOWN: "#8a8a8a",
    GameEnd.WON: "#14683f",
    GameEnd.STUCK: "#c1272d",
    GameEnd.RESIGNED: "#8a8a8a",
    GameEnd.LOOPED: "#c98a00",
}
_QUICKEST: Final = 1e-6
"""A file's times are rounded to this, and zero has no place on a logarithmic scale."""
_BARS_PER_TENFOLD: Final = 8


def draw(question: AnyQuestion, tally: Tally, file: Path) -> None:
    figure = Figure(figsize=(8, 4.2), layout="constrained")
    panel = figure.subplots()
    _draw_bars(panel, tally)
    are, work = ("are", "game") if GameEnd.WON in tally.times else ("can be", "search")
    panel.set_title(
        f"{question.variant.name}: {interval(tally)} of deals {are} won (95% interval)",
        loc="left",
    )
    panel.set(xscale="log", yscale="log", xlabel=f"CPU time of the {work}", ylabel="Deals")
    panel.set_ylim(0.6, max(10, panel.get_ylim()[1]))
    panel.xaxis.set_major_formatter(lambda seconds, _: duration(seconds))
    panel.yaxis.set_major_formatter("{x:,.0f}")
    panel.minorticks_off()
    panel.grid(axis="y", alpha=0.25)
    panel.set_axisbelow(True)
    panel.spines[["top", "right"]].set_visible(False)
    panel.legend(frameon=False)
    figure.savefig(file, dpi=120)


def _draw_bars(panel: Axes, tally: Tally) -> None:
    powers = np.log10([max(time, _QUICKEST) for times in tally.times.values() for time in times])
    low, high = int(np.floor(powers.min())), int(np.floor(powers.max())) + 1
    edges = np.logspace(low, high, (high - low) * _BARS_PER_TENFOLD + 1)
    for verdict, times in tally.times.items():
        seconds = np.maximum(list(times), edges[0])
        counts, _ = np.histogram(seconds, edges, weights=list(times.values()))
        label = f"{WORDS[verdict]}: {tally.counts[verdict]:,}"
        panel.stairs(counts, edges, fill=True, color=_COLOURS[verdict], alpha=0.75, label=label)
    panel.set_xlim(edges[0], edges[-1])
