"""The colours, labels and figure furniture that all pictures share."""

import re
import textwrap

import matplotlib.pyplot as plt
import xarray as xr
from matplotlib.axes import Axes
from matplotlib.patheffects import AbstractPathEffect, withStroke

# Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
BLUE, SKY, GREEN, YELLOW = "#0072b2", "#56b4e9", "#009e73", "#f0e442"
ORANGE, VERMILION, PURPLE = "#e69f00", "#d55e00", "#cc79a7"
SERIES = (BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY)
INK, FAINT, UNREACHABLE, SAND = "#222222", "#777777", "#e3e3e3", "#d2a679"
COLOUR_MAP = "viridis"
# Keeps ink legible on any colour.
HALO: list[AbstractPathEffect] = [withStroke(linewidth=2.2, foreground="white")]

SYMBOLS = {"1": "", "percent": "%", "percent/s": "%/s", "degree": "°", "uu/s^2": "uu/s²"}
WIDTH_INCHES = 8.0
TITLE_CHARACTERS_PER_INCH = 11


def new_axes(
    rows: int = 1,
    columns: int = 1,
    size: tuple[float, float] = (WIDTH_INCHES, 4.5),
    widths: list[float] | None = None,
) -> list[Axes]:
    """The axes of a new figure of `size` inches, row by row. `widths` are the columns' shares."""
    _, grid = plt.subplots(
        rows, columns, figsize=size, layout="compressed", squeeze=False, width_ratios=widths
    )
    return list(grid.flat)


def unit(variable: xr.DataArray) -> str:
    """The unit as players write it. Results spell the game's uu as cm, for CF tools."""
    text = re.sub("^cm", "uu", str(variable.attrs.get("units", "")))
    return SYMBOLS.get(text, text)


def label(variable: xr.DataArray) -> str:
    return f"{variable.name} ({unit(variable)})" if unit(variable) else str(variable.name)


def quantity(variable: xr.DataArray) -> str:
    """A single value, such as "speed = 1400 uu/s"."""
    if variable.dtype.kind not in "biuf":
        return f"{variable.name} = {variable.item()}"
    space = " " if unit(variable)[:1].isalpha() else ""
    return f"{variable.name} = {float(variable):.7g}{space}{unit(variable)}"


def wrap(text: str, inches: float) -> str:
    """Breaks a title to fit, after its commas where it can."""
    width = int(inches * TITLE_CHARACTERS_PER_INCH)
    lines = []
    for paragraph in text.splitlines():
        lines += textwrap.wrap(re.sub("(?<!,) ", "\xa0", paragraph), width)
    return "\n".join(lines).replace("\xa0", " ")
