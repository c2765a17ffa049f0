"""A chart's panels as inline SVG."""
import re
from dataclasses import dataclass

from markupsafe import Markup, escape

from ..figure import MOST_PANELS, Chart, Panel, encode, lay_out_alone

NARROW = 5.0  # inches; such a panel fits a phone, and two fit side by side
LONGEST_ALTERNATIVE = 1500
TAG = re.compile(r"<[^>]*>")
REFERENCE = re.compile(r'( id="|href="#|url\(#)')


@dataclass(frozen=True)
class Picture:
    title: str
    detail: str
    svg: Markup
    is_narrow: bool


def picture(chart: Chart, panel: Panel, prefix: str) -> Picture:
    svg = encode(lambda: lay_out_alone(panel), "svg")[0].decode()
    view = re.findall(r'viewBox="[^"]*"', svg)[0]
    body = svg[svg.index("</metadata>") + len("</metadata>"):]
    # Ids belong to the whole page. Text between the tags is the user's, and stays as it is.
    body = TAG.sub(lambda tag: REFERENCE.sub(rf"\g<1>{prefix}", tag[0]), body)
    alternative = ". ".join(filter(str.strip, (chart.title, panel.title.rstrip("?"), panel.detail,
                                               panel.figures or chart.note)))
    label = escape(alternative[:LONGEST_ALTERNATIVE])
    return Picture(panel.title, panel.detail.strip(), Markup(f'<svg {view} role="img" aria-label="{label}">{body}'),
                   panel.width <= NARROW)


def pictures(chart: Chart, prefix: str) -> list[Picture]:
    return [picture(chart, panel, f"{prefix}-{number}-")
            for number, panel in enumerate(chart.at_most(MOST_PANELS, chart.panels, "panels"))]
