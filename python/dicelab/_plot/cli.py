"""The command line. It imports neither matplotlib nor pandas until there is something to draw."""
import argparse
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from .controls import escaped
from .metrics import METRICS
from .output import FORMATS, would_replace, write_whole
from .request import InputError, Request, canonical, name_of

DESCRIPTION = """\
Draws a CSV file that dicelab wrote, as PNG or SVG. The header decides the chart: bars for a run,
a curve or a heat map for a sweep, a cross table for a tournament, and charts of their own for
every other file, from ratings and policies to reports and reviews."""

EXAMPLES = """\
examples:
  dicelab-plot results.csv                          writes results.png
  dicelab-plot results.csv -o points.svg --metric mean_points
  dicelab-plot grid.csv --curves --title 'Thresholds by table size'
  dicelab-plot distribution.csv --result results.csv --where matchup=3
  dicelab gioul spread rear | dicelab-plot - -o gioul.png

exit codes: 0 done, 1 the picture could not be written, 2 the input is wrong, 130 interrupted"""


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(escaped(message))


def condition(text: str) -> tuple[str, str]:
    column, equals, value = text.partition("=")
    if not (column and equals):
        raise argparse.ArgumentTypeError(f"'{text}' is not COLUMN=VALUE, such as matchup=3")
    return canonical(column), value


def make_parser() -> argparse.ArgumentParser:
    parser = Parser(prog="dicelab-plot", description=DESCRIPTION, epilog=EXAMPLES,
                    formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("csv", metavar="CSV", help="the file to draw; - is standard input")
    parser.add_argument("-o", "--output", metavar="FILE", type=Path,
                        help="the picture, ending in .png or .svg (default: the CSV's name with .png)")
    parser.add_argument("--metric", metavar="NAME", type=canonical, choices=list(METRICS),
                        help=f"the measure to draw: {', '.join(METRICS)} (default: games won, or matches won)")
    parser.add_argument("--player", metavar="WHO", help="whose results to draw: a number from 1, or a label")
    parser.add_argument("--curves", action="store_true",
                        help="draw a sweep of two names as one curve for each value of the second")
    parser.add_argument("--where", metavar="COLUMN=VALUE", type=condition, action="append", default=[],
                        help="draw only the rows with this value; repeatable")
    parser.add_argument("--result", metavar="FILE",
                        help="the result CSV of the same command, for the game, rules, players and who starts")
    parser.add_argument("--title", metavar="TEXT", help="the heading of the picture")
    parser.add_argument("--check", action="store_true", help="only check the options, and draw nothing")
    parser.add_argument("--page", action="store_true", help=argparse.SUPPRESS)  # for dicelab's own --html
    return parser


def request_in(given: argparse.Namespace) -> Request:
    return Request(given.metric, given.player, given.title, given.curves, tuple(given.where), given.result)


def choose_output(csv: str, output: Path | None) -> Path:
    if output is None:
        if csv == "-":
            raise InputError("standard input has no name to give the picture; add -o FILE.png")
        if not Path(csv).name:
            raise InputError(f"'{csv}' is not the name of a file")
        output = Path(csv).with_suffix(".png")
    if output.suffix.lower() not in FORMATS:
        raise InputError(f"-o {output}: the name must end in {' or '.join(FORMATS)}")
    if would_replace(output, csv):
        raise InputError(f"the picture {output} would replace {name_of(csv)}, which is the same file; "
                         "name the CSV first, and another picture with -o")
    return output


def check_result(result: str, csv: str, output: Path) -> None:
    if result == csv == "-":
        raise InputError("the CSV and --result cannot both be standard input")
    if would_replace(output, result):
        raise InputError(f"the picture {output} would replace --result {result}, which is the same file; "
                         "name another picture with -o")


def tell(message: str) -> None:
    print(f"dicelab-plot: {escaped(message)}", file=sys.stderr)


def plot(csv: str, output: Path, request: Request) -> int:
    from .figure import render
    from .kinds import chart_of

    chart = chart_of(csv, request)
    picture, warnings = render(chart, FORMATS[output.suffix.lower()])
    try:
        write_whole(output, picture)
    except OSError as error:
        tell(f"cannot write {output}: {error.strerror}")
        return 1
    for warning in warnings:
        tell(f"warning: {warning}")
    if chart.hint:
        tell(f"hint: {chart.hint}")
    tell(f"wrote {output}")
    return 0


def write_page(description: str, output: Path) -> int:
    from .page.layout import page_of

    try:
        output.write_bytes(page_of(description, lambda options: request_in(make_parser().parse_args([*options, "-"]))))
    except OSError as error:
        tell(f"cannot write the page: {error.strerror}")
        return 1
    return 0


def main(arguments: Sequence[str] | None = None, require_packages: Callable[[], None] = lambda: None) -> int:
    given = make_parser().parse_args((sys.argv[1:] if arguments is None else arguments) or ["--help"])
    try:
        if given.page:
            require_packages()
            return write_page(given.csv, given.output)
        output = choose_output(given.csv, given.output)
        if given.result is not None:
            check_result(given.result, given.csv, output)
        if given.check:
            return 0
        require_packages()
        return plot(given.csv, output, request_in(given))
    except InputError as error:
        tell(str(error))
        return 2
    except KeyboardInterrupt:
        return 130
