"""Seeded inputs for the programs of docs/examples, large enough to time."""

import itertools
import json
import random
import string
from collections.abc import Callable


def vocabulary(draw: random.Random, size: int) -> list[str]:
    return ["".join(draw.choices(string.ascii_lowercase, k=draw.randint(2, 10))) for _ in range(size)]


def prose(draw: random.Random) -> str:
    words = vocabulary(draw, 50_000)
    by_rank = list(itertools.accumulate(1 / rank for rank in range(1, len(words) + 1)))
    lines = (" ".join(draw.choices(words, cum_weights=by_rank, k=12)) for _ in range(100_000))
    return "".join(f"{line.capitalize()}.\n" for line in lines)


def records(draw: random.Random) -> str:
    words = [*vocabulary(draw, 1000), "naïve", 'a "quote"', "two\nlines"]
    return json.dumps([
        {"id": number, "name": " ".join(draw.choices(words, k=3)), "active": draw.random() < 0.5,
         "place": {"x": round(draw.uniform(-90, 90), 4), "y": round(draw.uniform(-90, 90), 4)},
         "tags": draw.choices(words, k=draw.randint(0, 5)), "parent": None}
        for number in range(20_000)] * 20)


def sales(draw: random.Random) -> str:
    regions = vocabulary(draw, 200)
    products = [*vocabulary(draw, 20), '"nuts, salted"', '"12"" record"']
    rows = (f"{number},{draw.choice(regions)},{draw.choice(products)},{draw.randint(1, 500)},"
            f"{draw.uniform(1, 100):.2f}\n" for number in range(100_000))
    return "order,region,product,units,price\n" + "".join(rows) * 30


def grid(draw: random.Random) -> str:
    rows = ("".join(draw.choices("123456789#", k=1998)) for _ in range(2000))
    return "".join(f"1{row}1\n" for row in rows)


def nothing(_: random.Random) -> str:
    return ""


# Each program's arguments, and what is in the file `stdin`, which is also its standard input.
WORK: dict[str, tuple[list[str], Callable[[random.Random], str]]] = {
    "word_frequency": (["stdin"] * 10, prose),
    "json": ([], records),
    "csv_report": ([], sales),
    "grid_path": ([], grid),
    "n_body": (["25000000"], nothing),
    "sieve": (["200000000"], nothing),
}
