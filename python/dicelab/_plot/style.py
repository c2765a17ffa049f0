"""Colours, type, and users' labels as plain text."""
import textwrap
import unicodedata

from .controls import DIRECTION_CONTROLS

# The palette of Okabe and Ito, without its faint yellow. Curves differ in their dashes and markers too.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#000000")
DASHES = ("-", "--", "-.", ":")
MARKERS = "os^Dv"
INK = "#222222"
MUTED = "#666666"
BLANK = "#bdbdbd"
SEQUENTIAL = "viridis"
DIVERGING = "RdBu"

SETTINGS = {
    "font.size": 10,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "figure.constrained_layout.h_pad": 0.1,
    "figure.constrained_layout.w_pad": 0.1,
    "grid.color": "#e6e6e6",
    "legend.frameon": False,
    "legend.fontsize": 9,
    "svg.fonttype": "none",  # text stays text
    "svg.hashsalt": "dicelab",  # the same ids, and so the same bytes, every time
}


def colour(index: int) -> str:
    return COLOURS[index % len(COLOURS)]


def wrapped(text: str, width: int, lines: int) -> list[str]:
    """Printable lines. Text that is too long loses its middle, since labels tend to differ at either end."""
    text = " ".join("".join(" " if unicodedata.category(letter) in ("Cc", "Cs", "Cn") else letter
                            for letter in DIRECTION_CONTROLS.sub("", text)).split())
    if len(text) > width * lines:
        half = (width * lines - 1) // 2
        text = f"{text[:half]}…{text[-half:]}"
    by_words = textwrap.wrap(text, width, break_on_hyphens=False)
    return by_words if len(by_words) <= lines else [text[i:i + width] for i in range(0, len(text), width)]


def plain(text: str, width: int = 40, lines: int = 2) -> str:
    """Text that fits, and that matplotlib will not read as mathematics."""
    return "\n".join(wrapped(text, width, lines)).replace("$", r"\$")


def spell(value: float | str) -> str:
    return value if isinstance(value, str) else f"{value:.15g}"


def abbreviate(count: float) -> str:
    for size, suffix in ((1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")):
        if count >= size:
            return f"{count / size:g}{suffix}"
    return f"{count:g}"
