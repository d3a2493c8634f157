"""Draws speed-ups as an SVG of bars."""

from html import escape
from typing import NamedTuple

LABELS, BARS, MARGIN, ROW = 190, 420, 70, 24
LONGEST = 40  # A bar for more is cut short, as it would dwarf the others.


class Bar(NamedTuple):
    label: str
    ratio: float
    text: str
    is_first_series: bool


def draw(title: str, bars: list[Bar]) -> str:
    width, height = LABELS + BARS + MARGIN, (len(bars) + 2) * ROW
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        'font-family="sans-serif" font-size="13" fill="#222">',
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
        f'<text x="{LABELS}" y="{ROW - 6}" font-weight="bold">{escape(title)}</text>',
    ]
    for row, bar in enumerate(bars, start=1):
        top, length = row * ROW + 6, round(BARS * min(bar.ratio, LONGEST) / LONGEST)
        colour = "#2f6fab" if bar.is_first_series else "#8a8f98"
        parts += [
            f'<text x="{LABELS - 8}" y="{top + 13}" text-anchor="end">{escape(bar.label)}</text>',
            f'<rect x="{LABELS}" y="{top}" width="{length}" height="17" fill="{colour}"/>',
            f'<text x="{LABELS + length + 6}" y="{top + 13}">{escape(bar.text)}</text>',
        ]
        if bar.ratio > LONGEST:
            cut = LABELS + BARS - 24
            parts.append(f'<path d="M{cut} {top + 17}l7 -17" stroke="#fff" stroke-width="4"/>')
    return "\n".join([*parts, "</svg>", ""])
