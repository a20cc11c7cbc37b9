"""Draws the speeds of programs as SVG: a bar for Plasma, and a mark for each rival."""

import math

RIVALS = {"ocamlopt-tuned": "#e08a1e", "ghc": "#8a5cc7", "lean": "#2e9e6b"}
OURS, INK, GRID = "#2f6fde", "#30343a", "#d9dde3"
WIDTH, LEFT, RIGHT, TOP, ROW = 760, 110, 700, 70, 26


def text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y + 4:.0f}" text-anchor="{anchor}">{words}</text>'


def mark(x: float, y: float, colour: str) -> str:
    return f'<circle cx="{x:.1f}" cy="{y}" r="5" fill="{colour}" stroke="white"/>'


def draw_chart(speeds: dict[str, dict[str, float]]) -> str:
    """`speeds` is by program and then by contestant, with ocamlopt as 1. The scale is logarithmic."""
    powers = [math.log2(speed) for row in speeds.values() for speed in row.values()]
    least, most = math.floor(min(powers)), math.ceil(max(*powers, 1))
    bottom = TOP + ROW * len(speeds)

    def place(speed: float) -> float:
        return LEFT + (RIGHT - LEFT) * (math.log2(speed) - least) / (most - least)

    parts = [text(LEFT, 18, "Speed, with ocamlopt as 1. Further right is faster.")]
    for index, (name, colour) in enumerate({"Plasma, native": OURS, **RIVALS}.items()):
        parts += [mark(LEFT + 5 + 140 * index, 42, colour), text(LEFT + 16 + 140 * index, 42, name)]
    for power in range(least, most + 1):
        x, colour = place(2.0**power), GRID if power else INK
        parts += [f'<path d="M{x:.1f} {TOP - 10}V{bottom - 10}" stroke="{colour}"/>',
                  text(x, bottom + 2, f"{2.0**power:g}x", "middle")]
    for index, (program, row) in enumerate(sorted(speeds.items(), key=lambda it: -it[1]["native"])):
        y = TOP + ROW * index + 3
        parts += [text(LEFT - 12, y, program, "end"),
                  f'<path d="M{place(1):.1f} {y}H{place(row["native"]):.1f}" stroke="{OURS}" '
                  'stroke-width="15"/>',
                  text(WIDTH - 12, y, f"{row['native']:.1f}x", "end"),
                  *(mark(place(row[name]), y, RIVALS[name]) for name in RIVALS if name in row)]
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 20}" '
        f'font-family="sans-serif" font-size="13" fill="{INK}">',
        '<rect width="100%" height="100%" fill="white"/>', *parts, "</svg>", ""])
