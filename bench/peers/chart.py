"""Draws our speed against the faster peer as an SVG: bars from 1x, on a logarithmic axis."""

import math
from xml.etree import ElementTree

from report import Results, times
from workers import OPENVINO, Setting

# Each can be read on white and on a dark page.
INK, FASTER, SLOWER = "#7a7f87", "#2f81f7", "#d9630f"
LABELS, PANEL, GAP, ROW = 150, 280, 40, 24  # widths, and a row's height
TOP, HEADING, AXIS, FOOT = 52, 30, 28, 18


class Canvas:
    def __init__(self) -> None:
        style = {"font-family": "sans-serif", "font-size": "13", "fill": INK}
        self.root = ElementTree.Element("svg", style, xmlns="http://www.w3.org/2000/svg")

    def add(self, tag: str, **values: str | float) -> ElementTree.Element:
        attributes = {
            name.replace("_", "-"): value if isinstance(value, str) else f"{round(value, 1):g}"
            for name, value in values.items()
        }
        return ElementTree.SubElement(self.root, tag, attributes)

    def text(self, x: float, y: float, words: str, anchor: str = "start", **style: str) -> None:
        self.add("text", x=x, y=y, text_anchor=anchor, **style).text = words

    def upright(self, x: float, top: float, bottom: float, **style: str | float) -> None:
        self.add("line", x1=x, x2=x, y1=top, y2=bottom, stroke=INK, **style)

    def finish(self, width: int, height: int) -> bytes:
        self.root.attrib.update(width=str(width), viewBox=f"0 0 {width} {height}")
        ElementTree.indent(self.root)
        return ElementTree.tostring(self.root, "unicode").encode() + b"\n"


def draw_panel(canvas: Canvas, top: int, results: Results, peer: Setting, reach: int) -> None:
    """Its axis runs from 1 / 2**reach to 2**reach."""
    middle = LABELS + (peer.threads - 1) * (PANEL + GAP) + PANEL / 2

    def x_of(ratio: float) -> float:
        return middle + math.log2(ratio) / reach * PANEL / 2

    heading = "One thread" if peer.threads == 1 else "Two threads"
    heading += ", AVX2, against OpenVINO" * peer.capped
    canvas.text(middle, top + 20, heading, "middle", font_weight="bold")
    top += HEADING
    cases = results.cases_with(peer)
    bottom = top + ROW * len(cases)
    for tick in (2.0**power for power in range(-reach, reach + 1)):
        canvas.upright(x_of(tick), top, bottom, opacity=1 if tick == 1 else 0.25)
        canvas.text(x_of(tick), bottom + 16, f"{tick:g}x", "middle")
    for y, case in zip(range(top, bottom, ROW), cases):
        ratio = results.ratio(case, peer.threads, peer.capped)
        colour = FASTER if ratio >= 1 else SLOWER
        left, width = min(middle, x_of(ratio)), abs(x_of(ratio) - middle)
        canvas.add("rect", x=left, y=y + 5, width=width, height=ROW - 10, fill=colour)
        # The figure keeps clear of the bar and of the target, which is never left of 1x.
        canvas.text(left - 6, y + 17, times(ratio), "end", fill=colour)
        if peer.threads == 1:
            canvas.text(LABELS - 8, y + 17, case.label, "end")
        if peer.threads == 1 and not peer.capped:
            canvas.upright(x_of(case.target), y + 2, y + ROW - 2, stroke_width=3)


def draw(results: Results) -> bytes:
    peers = [Setting(OPENVINO, n, capped=capped) for capped in (False, True) for n in (1, 2)]
    peers = [peer for peer in peers if results.cases_with(peer)]
    ratios = [results.ratio(c, p.threads, p.capped) for p in peers for c in results.cases_with(p)]
    reach = max(2, math.ceil(max(abs(math.log2(ratio)) for ratio in ratios)))
    band = HEADING + ROW * len(results.cases_with(peers[0])) + AXIS
    height = TOP + band * (1 + peers[-1].capped) + FOOT

    canvas = Canvas()
    title = f"Speed against the faster of {results.versions()}"
    canvas.add("title").text = title
    canvas.text(4, 20, title, font_size="16", font_weight="bold")
    canvas.text(4, 42, "Right of 1x is faster, and left is slower. A grey mark is the target.")
    for peer in peers:
        draw_panel(canvas, TOP + band * peer.capped, results, peer, reach)
    canvas.text(4, height - 6, results.machine())
    return canvas.finish(LABELS + 2 * (PANEL + GAP), height)
