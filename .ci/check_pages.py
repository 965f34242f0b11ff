"""check_pages.py HIVETOOL: opens each page in headless Chromium and uses its controls."""

import csv
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, expect, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
HOSTILE = "</script><b>"


class Checker:
    """Works on the club's games, in which ann goes by a name that looks like markup."""

    def __init__(self, hivetool: Path, browser: Browser, folder: Path) -> None:
        self.hivetool, self.browser, self.folder = hivetool, browser, folder
        club = (ROOT / "data/club.pgn").read_text(encoding="utf-8")
        club = club.replace('"ann"', f'"{HOSTILE}"').replace(
            "[Event ", f'[Site "{HOSTILE}"][Event '
        )
        self.games = folder / "club.pgn"
        self.games.write_text(club.replace("\n2. ", f"\n{{ {HOSTILE} }}\n2. "), encoding="utf-8")

    def run(self, *words: str | Path) -> str:
        command = [self.hivetool, *words]
        return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout

    def rows(self, *words: str | Path) -> list[dict[str, str]]:
        return list(csv.DictReader(self.run(*words, "--format", "csv").splitlines()))

    @contextmanager
    def open(self, *words: str | Path) -> Iterator[Page]:
        """A page that must log no error, fetch nothing, fit a phone and have a dark mode."""
        path = self.folder / "page.html"
        self.run(*words, "-o", path)
        page = self.browser.new_page()
        errors: list[str] = []
        requests: list[str] = []
        page.on("console", lambda message: errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(error.message))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        yield page
        expect(page.locator("b")).to_have_count(0)
        page.set_viewport_size({"width": 360, "height": 740})
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        background = "getComputedStyle(document.body).backgroundColor"
        light = page.evaluate(background)
        page.emulate_media(color_scheme="dark")
        assert page.evaluate(background) != light
        assert (errors, requests) == ([], [path.as_uri()]), (errors, requests)
        page.close()

    def stats(self) -> None:
        figures = json.loads(self.run("stats", self.games, "--format", "json"))
        with self.open("stats", self.games) as page:
            expect(page.locator("h1")).to_have_text("200 games of Hive")
            score = 100 * figures["white_score"]["estimate"]
            expect(page.locator("main")).to_contain_text(f"White scores {score:.1f}%")
            expect(page.locator(".chart rect")).to_have_count(len(figures["plies"]["histogram"]))
        with self.open("stats", self.games, "--by", "site") as page:
            expect(page.locator("td").first).to_have_text(HOSTILE)

    def replay(self) -> None:
        rows = self.rows("export", self.games, "--white", HOSTILE, "--columns", "default,pieces")
        rows = [row for row in rows if row["game"] == "1"]
        plies = len(rows) - 1
        with self.open("show", self.games, "--white", HOSTILE) as page:

            def expect_ply(ply: int) -> None:
                expect(page.locator("#status")).to_contain_text(f"Ply {ply} of {plies}")
                expect_board(page, rows[ply])

            expect(page.locator("h1")).to_contain_text(f"{HOSTILE} vs")
            expect_ply(plies)
            page.click("#previous")
            expect_ply(plies - 1)
            page.click("#first")
            page.click("#next")
            expect(page.locator("#comment")).to_have_text(HOSTILE)
            for ply in range(2, plies + 1):
                page.keyboard.press("ArrowRight")
                expect_ply(ply)
            page.locator("#plies button").nth(9).click()
            page.keyboard.press("ArrowLeft")
            expect_ply(9)
            expect(page.locator("#status")).to_contain_text(rows[8]["move"])
            page.locator("#slider").fill("4")
            expect_ply(4)
            page.click("#last")
            expect(page.locator("#ending")).to_be_visible()
        with self.open("show", ROOT / "examples/mistakes.pgn") as page:
            expect(page.locator("#fault")).to_contain_text("would split the hive")
            expect(page.locator("#hive .refused")).to_have_count(1)

    def explorer(self) -> None:
        words: list[str | Path] = ["openings", self.games, "--player", HOSTILE, "--after", "wL"]
        rows = self.rows(*words)
        with self.open(*words) as page:
            expect(page.locator("h1")).to_contain_text(HOSTILE)
            page.locator("#sides button", has_text="As Black").click()
            rows = [row for row in rows if row["side"] == "black"]
            firsts = [row["move"] for row in rows if row["depth"] == "1"]
            expect(page.locator("#moves td").nth(3)).to_contain_text(
                f"{100 * float(rows[0]['score']):.1f}%"
            )
            expect(page.locator("#moves button")).to_have_text(firsts)
            expect(page.locator("#moves td").nth(1)).to_contain_text(rows[0]["games"])
            page.locator("#moves button").first.click()
            page.keyboard.press("ArrowRight")
            expect(page.locator("#line button")).to_have_text(rows[1]["line"].split(";"))
            expect(page.locator("#hive .tile")).to_have_count(3)
            page.click("#back")
            expect(page.locator("#hive .tile")).to_have_count(2)
            page.click("#start")
            expect(page.locator("#moves button")).to_have_text(firsts)


def expect_board(page: Page, row: dict[str, str]) -> None:
    """The tiles stand where the export has them, up to one shift of the whole hive."""
    read = (
        "tiles => tiles.map(t => [t.href.baseVal.slice(1), t.x.baseVal.value, t.y.baseVal.value])"
    )
    tiles = page.locator("#hive .tile").evaluate_all(read)
    placed = {name[:-2] for name in row if name.endswith("_q") and row[name]}
    assert {tile[0] for tile in tiles} == placed
    shifts = set()
    for piece, x, y in tiles:
        q, r, height = (int(row[f"{piece}_{part}"]) for part in ("q", "r", "height"))
        shifts.add((round(x - 54 * (q + r / 2) - 5 * height), round(y - 46.8 * r + 5 * height)))
    assert len(shifts) <= 1, shifts


def main() -> None:
    flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        checker = Checker(Path(sys.argv[1]).resolve(), browser, Path(folder))
        checker.stats()
        checker.replay()
        checker.explorer()
    print("the statistics, the replay and the explorer work in Chromium")


if __name__ == "__main__":
    main()
