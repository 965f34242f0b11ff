"""study.py HIVETOOL GAMES: times the study board on 100,000 games, as Chromium shows it, on Linux.

It needs Playwright, and prints the table of docs/performance.md.
"""

import itertools
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

GAMES = 100_000
PIECES, TARGETS = "#hive > :first-child", "#hive > :last-child"
# Does something, and gives the milliseconds until each of these elements has changed and is painted.
TIMED = """async ([action, ids]) => {
    const painted = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    const { input, makeMove } = await import("./study/table.js");
    const changed = id => new Promise(done => {
        const observer = new MutationObserver(records => {
            if (!records.some(record => record.addedNodes.length)) return;
            observer.disconnect();
            done();
        });
        observer.observe(document.querySelector(id), { childList: true });
    });
    const start = performance.now();
    const times = ids.map(id => changed(id).then(painted).then(() => performance.now() - start));
    if (action.piece) input.select(action.piece);
    else makeMove(action.move);
    return Promise.all(times);
}"""


def write_games(hivetool: str, source: str, path: Path) -> list[str]:
    """Goes round the games until there are enough, and gives the moves of a long one."""
    command = [hivetool, "convert", source, "--variant", "Base+MLP", "--format"]
    pgn, strings = (
        subprocess.run([*command, name], check=True, capture_output=True, encoding="utf-8").stdout
        for name in ("pgn", "uhp")
    )
    games = re.split(r"(?m)^(?=\[GameType )", pgn)[1:]
    path.write_text("\n".join(itertools.islice(itertools.cycle(games), GAMES)), encoding="utf-8")
    return next(line for line in strings.splitlines() if line.count(";") > 60).split(";")[3:53]


def time_moves(page: Page, moves: list[str]) -> dict[str, list[float]]:
    """Plays a game with the engine on, a move every half second."""
    names = ["A move's result", "The engine's first line", "The explorer"]
    times: dict[str, list[float]] = {name: [] for name in ["A piece's targets", *names]}
    for move in moves:
        times["A piece's targets"] += page.evaluate(TIMED, [{"piece": move.split()[0]}, [TARGETS]])
        found = page.evaluate(TIMED, [{"move": move}, [PIECES, "#lines", "#reached"]])
        for name, milliseconds in zip(names, found, strict=True):
            times[name].append(milliseconds)
        page.wait_for_timeout(500)
    return times


def main() -> None:
    hivetool, source = sys.argv[1:]
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        games = Path(folder) / "games.pgn"
        moves = write_games(hivetool, source, games)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1400, "height": 800})
        start = time.monotonic()
        command = [hivetool, "study", str(games), "--no-open", "--no-cache", "--data-dir", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
            try:
                assert server.stdout
                page.goto(server.stdout.readline())
                page.wait_for_selector("#white-hand .movable")
                board = time.monotonic() - start
                page.keyboard.press("g")
                page.wait_for_selector(f"#game-count:has-text('of {GAMES:,} games')")
                whole_list = time.monotonic() - start
                page.keyboard.press("Escape")
                times = time_moves(page, moves)
                status = Path(f"/proc/{server.pid}/status").read_text(encoding="utf-8")
            finally:
                server.kill()
    print("| Until the page shows | Median | Longest |\n|---|---|---|")
    print(f"| The board, from the start | {board:.2f} s | |")
    print(f"| The whole list, from the start | {whole_list:.2f} s | |")
    for name, values in times.items():
        print(f"| {name} | {statistics.median(values):.0f} ms | {max(values):.0f} ms |")
    kibibytes = int(status.split("VmHWM:")[1].split()[0])
    print(f"\nThe server takes {kibibytes / 1024:.0f} MiB at most.")


if __name__ == "__main__":
    main()
