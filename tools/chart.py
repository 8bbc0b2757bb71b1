"""Draws the README's table of speeds: tools/chart.py <README.md >docs/speed.svg"""

import re
import sys
from html import escape

LEFT, UNIT, PITCH, TOP, MOST = 330, 130, 22, 34, 3


def draw(rows: list[tuple[str, str, float]]) -> str:
    bottom = TOP + PITCH * len(rows)
    width = LEFT + MOST * UNIT + 50
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {bottom + 8}"'
        f' width="{width}" font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="#fff"/>',
    ]
    for number, (work, peer, ratio) in enumerate(rows):
        y, length = TOP + PITCH * number, round(ratio * UNIT)
        parts += [
            f'<text x="{LEFT - 8}" y="{y + 13}" text-anchor="end">{escape(work)}'
            f' <tspan fill="#666">against {escape(peer)}</tspan></text>',
            f'<rect x="{LEFT}" y="{y}" width="{length}" height="17" fill="#3a76af"/>',
            f'<text x="{LEFT + 5}" y="{y + 13}" fill="#fff">{ratio:.2f}×</text>',
        ]
    parts += [
        f'<path d="M{LEFT + UNIT} {TOP - 8}V{bottom}" stroke="#000" stroke-dasharray="3"/>',
        f'<text x="{LEFT + UNIT}" y="{TOP - 14}" text-anchor="middle">as fast as the peer</text>',
    ]
    return "\n".join([*parts, "</svg>"])


if __name__ == "__main__":
    found = re.findall(r"^\| (.+) \| (.+) \| ([\d.]+)× \|$", sys.stdin.read(), re.MULTILINE)
    print(draw([(work, peer, float(ratio)) for work, peer, ratio in found]))
