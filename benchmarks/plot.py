"""The share of deals decided against the time allowed for each."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from benchmarks.peers import Run

_TIMES = np.geomspace(1e-5, 30, 300)
_TICKS = {1e-4: "0.1 ms", 1e-2: "10 ms", 1: "1 s"}


def plot_decided(games: Mapping[str, Mapping[str, Sequence[Run]]], file: Path) -> None:
    figure = Figure(figsize=(2.5 * len(games), 3.3), layout="constrained")
    panels = figure.subplots(1, len(games), sharey=True, squeeze=False)[0]
    for panel, (game, solvers) in zip(panels, games.items(), strict=True):
        for (solver, runs), colour in zip(solvers.items(), ("#14683f", "#999999"), strict=True):
            decided = sorted(run.seconds for run in runs if run.verdict != "unknown")
            shares = 100 * np.searchsorted(decided, _TIMES, side="right") / len(runs)
            panel.plot(_TIMES, shares, label=solver, color=colour, linewidth=2)
        panel.set(title=game, xscale="log", xlabel="CPU time", ylim=(0, 102))
        panel.set_xticks(list(_TICKS), list(_TICKS.values()))
        panel.minorticks_off()
        panel.grid(alpha=0.25)
        panel.spines[["top", "right"]].set_visible(False)
        panel.legend(loc="upper center", bbox_to_anchor=(0.5, -0.25), frameon=False, fontsize=9)
    panels[0].set_ylabel("Deals decided (%)")
    figure.savefig(file, dpi=110)
