"""One look for every figure, and its way into a page or a file."""

import io
import math
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

INK, GREY, RULE = "#1d2733", "#7b8694", "#e3e7ec"
# Told apart with any colour vision.
COLOURS = ("#0b5c8f", "#d9731a", "#1b9477", "#b5518f", "#5b5fc7", "#8a6d1d")
WIDTH = 10.3
_MOST_ACROSS = 4

_STYLE: Any = {
    "font.family": "sans-serif",
    "font.sans-serif": ["Helvetica Neue", "Arial", "Liberation Sans", "DejaVu Sans"],
    "font.size": 10,
    "text.color": INK,
    "text.parse_math": False,  # a `$` in a user's word is just text
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.linewidth": 0.7,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 11,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.axisbelow": True,
    "grid.color": RULE,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
    "savefig.dpi": 200,
    "svg.fonttype": "none",
    "svg.hashsalt": "thematicfit",
    "pdf.fonttype": 42,
}


@contextmanager
def panels(
    titles: Sequence[str], height: float = 2.9, **sharing: Any
) -> Iterator[tuple[Figure, list[Axes]]]:
    """A figure with one titled panel for each title. Draw inside the block, to get the style."""
    down = math.ceil(len(titles) / _MOST_ACROSS)
    across = math.ceil(len(titles) / down)
    with matplotlib.rc_context(_STYLE):
        width = min(WIDTH, 3.5 + 2.5 * across)
        figure = Figure(
            figsize=(width, height * down + 0.4),
            layout=ConstrainedLayoutEngine(wspace=0.05, hspace=0.08),
        )
        axes = list(figure.subplots(down, across, squeeze=False, **sharing).flat)
        for spare in axes[len(titles) :]:
            spare.remove()
        for panel, title in zip(axes, titles, strict=False):
            panel.set_title(_shorten(title, 100 // across))
        yield figure, axes[: len(titles)]


def label_rows(panel: Axes, labels: Sequence[str], across: str) -> None:
    """For a panel with a row for each label, from the top."""
    panel.set_yticks(range(len(labels)), [_shorten(label, 40) for label in labels])
    panel.set(ylim=(len(labels) - 0.4, -0.6), xlabel=across)
    panel.tick_params(axis="y", length=0)
    panel.spines["left"].set_visible(False)
    panel.grid()


def legend(figure: Figure) -> None:
    """One legend under all panels, with each label once."""
    entries: dict[str, Any] = {}
    for panel in figure.axes:
        handles, labels = panel.get_legend_handles_labels()
        entries |= dict(zip(labels, handles, strict=True))
    across = len(entries) if len(entries) <= 6 else 4
    figure.legend(entries.values(), list(entries), loc="outside lower center", ncols=across)


def colour(position: int) -> str:
    # Steps of the golden ratio keep any number of further colours apart.
    further = matplotlib.colormaps["turbo"](position * 0.618 % 1)
    return COLOURS[position] if position < len(COLOURS) else to_hex(further)


def _shorten(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most // 2 - 1]}…{text[-(most // 2) :]}"


def save(figure: Figure, target: Path | io.StringIO, **options: Any) -> None:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        # SVG keeps its text as text, which the browser can draw in any script.
        if options.get("format") == "svg":
            warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(target, **options)


def inline_svg(figure: Figure) -> Markup:
    """Matplotlib escapes the text in it."""
    target = io.StringIO()
    save(
        figure, target, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type"))
    )
    svg = target.getvalue()
    return Markup(svg[svg.index("<svg") :])
