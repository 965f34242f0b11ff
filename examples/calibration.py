"""How well positions predict the winners: calibration.py GAMES [FILTERS]

It takes plies 10, 15, ... 60 of the games that have a winner. Each position is reviewed alone, since
the review of a whole game knows how that went on.
"""

import bisect
import csv
import math
import subprocess
import sys
from multiprocessing.pool import ThreadPool

Forecast = tuple[float, bool]
PLIES = range(10, 61, 5)
BINS = 10


def area_under_curve(forecasts: list[Forecast]) -> float:
    """How often a position that White won is rated above one that White lost."""
    lost = sorted(chance for chance, has_won in forecasts if not has_won)
    won = [chance for chance, has_won in forecasts if has_won]
    below = sum(bisect.bisect_left(lost, c) + bisect.bisect_right(lost, c) for c in won) / 2
    return below / (len(won) * len(lost))


def brier_score(forecasts: list[Forecast], scale: float = 1.0) -> float:
    """The mean squared error, once each logit is multiplied by the scale."""

    def scaled(chance: float) -> float:
        return math.pow(chance, scale) / (math.pow(chance, scale) + math.pow(1 - chance, scale))

    return sum((scaled(chance) - has_won) ** 2 for chance, has_won in forecasts) / len(forecasts)


def hivetool(*words: str) -> list[dict[str, str]]:
    command = ["hivetool", *words, "--format", "csv"]
    done = subprocess.run(command, stdout=subprocess.PIPE, check=True, encoding="utf-8")
    return list(csv.DictReader(done.stdout.splitlines()))


def forecast(row: dict[str, str]) -> Forecast:
    review = hivetool("review", "--from", row["position"])[0]
    return float(review["white_chance"]), row["result"] == "white"


def main() -> None:
    rows = hivetool("export", *sys.argv[1:], "--columns", "game,ply,move,result,position")
    rows = [row for row in rows if row["result"] in ("white", "black") and row["move"]]
    rows = [row for row in rows if int(row["ply"]) in PLIES]
    with ThreadPool() as pool:
        forecasts = pool.map(forecast, rows)
    games = {row["game"] for row in rows}
    best = min((step / 20 for step in range(10, 61)), key=lambda s: brier_score(forecasts, s))
    print(f"{len(forecasts)} positions of {len(games)} games")
    print(f"AUC {area_under_curve(forecasts):.3f}, Brier score {brier_score(forecasts):.3f}")
    print(f"The logits would fit best times {best:.2f}: {brier_score(forecasts, best):.3f}\n")
    print("| White's chance | Positions | Mean chance | White won |\n|---|---|---|---|")
    for index in range(BINS):
        some = [f for f in forecasts if min(int(f[0] * BINS), BINS - 1) == index]
        if some:
            chance, won = (sum(column) / len(some) for column in zip(*some, strict=True))
            span = f"{index / BINS:.0%} to {(index + 1) / BINS:.0%}"
            print(f"| {span} | {len(some)} | {chance:.0%} | {won:.0%} |")


if __name__ == "__main__":
    main()
