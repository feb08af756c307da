"""The command lines of `rlreach examples`, `rlreach plot` and `rlreach thresholds`."""

import argparse
import gc
import os
import signal
import sys
from pathlib import Path
from typing import Any

from rlreach.errors import Error, InputError
from rlreach.examples import copy_examples, example_files
from rlreach.locations import EXAMPLES
from rlreach.outputs import PICTURE_DPI, refuse_existing, staging

FAILED, BAD_INPUT = 1, 2  # exit statuses

EXAMPLES_HELP = """\
Copies the files that the docs use: configs/, the RLBot bot in examples/bot/, and
scripts/slurm_sweep.sh. A file that is there already is left as it is.
"""

PLOT_HELP = """\
Draws one map or summary of a sweep's file, or the CSV from `rlreach fly` or `rlreach play`.
Whatever you leave out is chosen for you.

  FILE ...       more files, such as other models', to draw side by side on one scale
  MAP            the map or summary to draw
  name=value     the nearest value of an axis, such as speed=1400
  name=a,b,c     a panel or a curve for each value
  x=AXIS y=AXIS  the picture's axes; x alone gives curves
  panels=AXIS    up to six panels, spread over an axis
  vmin=A vmax=B  the ends of the colours, or of the curves' axis
"""

THRESHOLDS_HELP = """\
Finds the t_b and margin for a bot's aerial check, from the bot's own log or from flown aerials.

  rlreach thresholds attempts.csv --outcome hit model=game
  rlreach thresholds configs/thresholds.yaml

The config gives the situations that the bot meets, its formula (model: ideal or game), and the
candidates as t_b and margin axes, which have defaults. A CSV file stands for a config with that one
table. name=value overrides the config, or takes its place. Without --outcome the rule is for
pilot=simple, the controller that most bots have, or for pilot=best if you give that.
"""


def run(command: str, arguments: list[str]) -> int:
    os.environ["MPLBACKEND"] = "agg"  # the commands only write files
    try:
        {"examples": _examples, "plot": _plot, "thresholds": _thresholds}[command](arguments)
    except (Error, OSError) as error:
        print(f"rlreach: {error}", file=sys.stderr)
        return BAD_INPUT if isinstance(error, InputError) else FAILED
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    return 0


def _examples(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("rlreach examples", description=EXAMPLES_HELP)
    parser.add_argument("FOLDER", type=Path, nargs="?", default=".", help="this one if none")
    folder = parser.parse_args(arguments).FOLDER
    copied = copy_examples(EXAMPLES, folder)
    for name in example_files(EXAMPLES):
        print(f"{'Wrote' if name in copied else 'Kept your'} {folder / name}")


def _plot(arguments: list[str]) -> None:
    parser = _parser("plot", "FILE ... [MAP] [name=value ...] [-o PICTURE] [--force]", PLOT_HELP)
    parser.add_argument("-o", "--output", type=Path, metavar="PICTURE", help="FILE_MAP.png if none")
    options = parser.parse_intermixed_args(arguments)
    gc.disable()  # it would only scan the imports again and again, for one picture
    from matplotlib.backend_bases import FigureCanvasBase

    file = Path(options.FILE)
    is_flight = file.suffix.lower() == ".csv"
    axes, ending, caption = (_draw_flight if is_flight else _draw_map)(file, options.words)
    path = options.output or Path(f"{file.stem}{ending}.png")
    kinds = FigureCanvasBase.get_supported_filetypes().keys() - {"pgf"}  # which needs TeX
    if path.suffix[1:].lower() not in kinds:
        raise InputError(f"{path} must end in a kind of picture, such as .png, .svg or .pdf")
    if not path.parent.is_dir():
        raise InputError(f"there is no folder {path.parent}")
    refuse_existing([path], options.force)
    with staging(path.parent, options.force) as scratch:
        axes[0].figure.figure.savefig(scratch / path.name, dpi=PICTURE_DPI)
    gc.freeze()  # and once more at exit
    print(f"{path}: {caption}")


def _draw_map(file: Path, words: list[str]) -> tuple[Any, str, str]:
    """Returns the Axes, what the picture's name adds to the file's, and what it shows."""
    from rlreach.plotting.comparison import compare
    from rlreach.plotting.picture import draw, read_limits

    results = [file]
    while words and _names_a_file(words[0]):
        results.append(Path(words.pop(0)))
    name = words.pop(0) if words and "=" not in words[0] else None
    given = _assignments(words)
    roles = {role: given.pop(role, None) for role in ("x", "y", "panels")}
    limits = read_limits(given.pop("vmin", None), given.pop("vmax", None))
    selection = {axis: values.strip("[]").split(",") for axis, values in given.items()}
    shown = compare(results, name, roles, selection)
    axes = draw(shown, limits, as_panels=roles["panels"] is not None)
    names = shown.slices[0].names
    ending = f"_{names[0]}_compared" if len(results) > 1 else f"_{names[0]}"
    return axes, ending, f"{', '.join(names)} ({shown.caption})"


def _names_a_file(word: str) -> bool:
    """No map's name has a dot or a slash, and no value ends like a sweep's file."""
    return word.endswith(".h5") or ("=" not in word and Path(word).stem != word)


def _draw_flight(file: Path, words: list[str]) -> tuple[Any, str, str]:
    import pandas as pd

    from rlreach.plotting.picture import draw_controls

    if words:
        raise InputError("a flight is drawn whole, so plot takes no other word with one")
    try:
        flight = pd.read_csv(file, dtype=float)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {file} as a flight or a play: {error}") from None
    noun = "play" if "steer" in flight else "flight"
    return draw_controls(flight), "", f"the {noun}, from above and from the side"


def _thresholds(arguments: list[str]) -> None:
    usage = "[CONFIG] [name=value ...] [--outcome COLUMN] [-o FOLDER] [options]"
    parser = _parser("thresholds", usage, THRESHOLDS_HELP)
    add = parser.add_argument
    add("-o", "--output", type=Path, metavar="FOLDER", help="CONFIG's name, or thresholds")
    add("--outcome", metavar="COLUMN", help="the table's column that says which attempts worked")
    add("--max-false-go", default="1%", metavar="RATE", help="0.01 or 1%% if none")
    add("--seed", type=int, default=0, help="for sampling the situations and holding some out")
    add("--threads", type=int, default=0, metavar="N", help="every core if none")
    add("-q", "--quiet", action="store_true", help="show no progress")
    options = parser.parse_intermixed_args(arguments)
    has_config = "=" not in options.FILE or os.path.exists(options.FILE)
    config = Path(options.FILE) if has_config else None

    from rlreach.tuning.progress import SILENT, Progress
    from rlreach.tuning.study import study

    given = _assignments(options.words if config else [options.FILE, *options.words])
    if options.outcome is not None and "outcome" in given:
        raise InputError("`outcome` is given twice")
    outcome = given.pop("outcome", options.outcome)
    report = study(
        [config, given],
        outcome=outcome,
        output=options.output or Path(config.stem if config else "thresholds"),
        force=options.force,
        max_false_go=options.max_false_go,
        seed=options.seed,
        threads=options.threads,
        progress=SILENT if options.quiet else Progress("bars" if sys.stderr.isatty() else "lines"),
    )
    print(report)


def _parser(command: str, usage: str, description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        f"rlreach {command}",
        f"%(prog)s {usage}",
        description,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("FILE", metavar=usage.split()[0].strip("[]"), help=argparse.SUPPRESS)
    parser.add_argument("words", nargs="*", default=[], help=argparse.SUPPRESS)
    parser.add_argument("-f", "--force", action="store_true", help="replace what is already there")
    return parser


def _assignments(words: list[str]) -> dict[str, str]:
    given: dict[str, str] = {}
    for word in words:
        name, equals, value = word.partition("=")
        if not (name and equals):
            raise InputError(f"expected name=value, not `{word}`")
        if name.lower() in map(str.lower, given):
            raise InputError(f"`{name}` is given twice")
        given[name] = value
    return given
