"""check_pages.py HIVETOOL: uses each page in headless Chromium, at desktop and phone size."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any

from playwright.sync_api import Browser, Page, expect, sync_playwright
from study_page import BUTTONS_ON_BOARD, pinch, tap

ROOT = Path(__file__).resolve().parent.parent
HOSTILE = "</script><b>"
FIRST_NAMES = ("Ann", "Anna", "Bo", "Zoë", "Jean-Luc", "Dev", "Maximilian")
DESKTOP, PHONE = 1200, 320
CUT_OFF = """boxes => boxes.filter(box =>
    box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1
).map(box => box.querySelector("tr").innerText)"""


class Checker:
    """Works on the club's games, in which ann goes by a name that looks like markup."""

    def __init__(self, hivetool: Path, browser: Browser, folder: Path, width: int) -> None:
        self.width = width
        self.hivetool, self.browser, self.folder = hivetool, browser, folder
        club = (ROOT / "data/club.pgn").read_text(encoding="utf-8")
        club = club.replace('"ann"', f'"{HOSTILE}"').replace(
            "[Event ", f'[Site "{HOSTILE}"][Event '
        )
        self.games = folder / "club.pgn"
        self.games.write_text(club.replace("\n2. ", f"\n{{ {HOSTILE} }}\n2. "), encoding="utf-8")

        self.scoresheets = folder / "cup.pgn"
        cup = (ROOT / "examples/cup.pgn").read_text(encoding="utf-8")
        self.scoresheets.write_text(cup.replace('"dev"', f'"{HOSTILE}"'), encoding="utf-8")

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
        page = self.browser.new_page(viewport={"width": self.width, "height": 700})
        errors: list[str] = []
        requests: list[str] = []
        page.on("console", lambda message: errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(error.message))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        yield page
        expect(page.locator("b")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") <= self.width
        assert str(self.folder) not in page.content()
        background = "getComputedStyle(document.body).backgroundColor"
        light = page.evaluate(background)
        page.emulate_media(color_scheme="dark")
        assert page.evaluate(background) != light
        assert (errors, {url.split("#")[0] for url in requests if not url.startswith("blob:")}) == (
            [],
            {path.as_uri()},
        ), (
            errors,
            requests,
        )
        page.close()

    def stats(self) -> None:
        figures = json.loads(self.run("stats", self.games, "--format", "json"))
        with self.open("stats", self.games) as page:
            expect(page.locator("h1")).to_have_text("200 games of Hive")
            score = 100 * figures["white_score"]["estimate"]
            expect(page.locator("main")).to_contain_text(f"White scores {score:.1f}%")
            expect(page.locator(".chart rect")).to_have_count(len(figures["plies"]["histogram"]))
        with self.open("stats", self.games, "--by", "site", "--min-plies", "2") as page:
            expect(page.locator("section", has_text="By site")).to_contain_text(HOSTILE)
            expect(page.locator("main")).to_contain_text("How games end")
            expect(page.locator("header")).to_contain_text("min plies 2")
            lost = """cells => cells.filter(cell => cell.textContent).filter(cell => {
                const { width, right } = cell.getBoundingClientRect();
                return width === 0 || right > innerWidth;
            }).length"""
            assert page.locator("table:visible td").evaluate_all(lost) == 0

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
            page.reload()
            expect_ply(9)
            page.locator("#plies button").nth(2).click()
            page.go_back()
            expect_ply(9)
            entry = page.locator("#plies button").nth(11)
            entry.scroll_into_view_if_needed()
            place = entry.bounding_box()
            entry.click()
            assert entry.bounding_box() == place
            expect(page.locator("#board")).to_be_in_viewport(ratio=0.9)
            page.locator("#slider").fill("4")
            expect_ply(4)
            page.click("#last")
            expect(page.locator("#ending")).to_be_visible()
        with self.open("show", ROOT / "examples/mistakes.pgn") as page:
            expect(page.locator("#fault")).to_contain_text("would split the hive")
            expect(page.locator("#hive .refused")).to_have_count(1)
            expect(page.locator("#written")).to_have_text("wQ \\wS1")
            expect(page.locator("#legend")).to_contain_text("where it went")
        with self.open("show", ROOT / "tests/cases/rules/stack-of-seven.txt") as page:
            page.locator("#hive .cell", has=page.locator(".height")).hover()
            expect(page.locator("#stack div")).to_have_count(7)
        with self.open("show", self.games, "--where", "piece thrown") as page:
            expect(page.locator("#status")).to_contain_text("threw")
            expect(page.locator("#plies [aria-current]")).to_contain_text("throw")

    def review(self) -> None:
        words: list[str | Path] = ["review", f"{self.games}#2", "--nodes", "1000"]
        rows = self.rows(*words)
        marked = [row for row in rows if row["mark"]]
        row = next(row for row in marked if ";" in row["best_line"] and row["reason"])
        ply, line = int(row["ply"]) + 1, row["best_line"].split(";")
        mistakes = [int(row["ply"]) for row in marked if row["mark"] != "?!" and row["ply"] != "0"]
        lost = [row for row in marked if row["side"] != row["result"]]
        turning = int(max(reversed(lost), key=lambda row: float(row["loss"]))["ply"])
        with self.open(*words) as page:

            def expect_ply(ply: int) -> None:
                expect(page.locator("#status")).to_contain_text(f"Ply {ply} of")

            expect_ply(turning)
            expect(page.locator("#position")).to_have_value(rows[turning]["position"])
            expect(page.locator("#hive .better")).to_have_count(1)
            size = page.viewport_size
            page.set_viewport_size({"width": 390, "height": 664})
            for part in ["#hive", "#white-hand", "#black-hand", "#verdict", "#previous", "#next"]:
                expect(page.locator(part)).to_be_in_viewport(ratio=1)
            assert page.evaluate(BUTTONS_ON_BOARD) == [] and pinch(page) > 1.5
            assert size
            page.set_viewport_size(size)
            expect(page.locator("#review-legend")).to_contain_text("the better move")
            page.keyboard.press("Home")
            for mistake in mistakes:
                page.keyboard.press("n")
                expect_ply(mistake)
                assert page.locator("#status").evaluate("p => p.scrollWidth <= p.clientWidth")
            page.click("#previous-mistake")
            expect_ply(mistakes[-2])
            page.locator("#turning-points").get_by_text(re.compile(rf"^{turning + 1}\. ")).click()
            expect_ply(turning)
            expect(page.locator("#graph circle")).to_have_count(len(marked))
            graph = page.locator("#graph").bounding_box()
            assert graph is not None
            page.click("#graph", position={"x": graph["width"] * ply / len(rows), "y": 3})
            expect(page.locator("#status")).to_contain_text(row["move"])
            expect(page.locator("#plies [aria-current] .badge")).to_have_text(row["mark"])
            page.click("#previous")
            expect(page.locator("#verdict")).to_contain_text(row["explanation"])
            is_placement = line[0].split()[0] not in row["position"]
            expect(page.locator(f".better .{'ghost' if is_placement else 'arrow'}")).to_have_count(
                1
            )
            page.click("#next")
            page.click("#choices button")
            page.click("#next")
            page.reload()
            expect(page.locator("#status")).to_contain_text(f"Side line, ply {ply + 1}")
            expect(page.locator("#status")).to_contain_text(line[1])
            expect(page.locator("#slider")).to_have_value(str(ply - 1))
            page.get_by_text("Back to the game").click()
            expect_ply(ply)
            page.set_viewport_size({"width": 640, "height": 320})
            page.locator("#plies").scroll_into_view_if_needed()
            expect(page.locator("#board")).to_be_in_viewport(ratio=0.95)
            assert page.locator("#board").evaluate("board => board.clientHeight") >= 200
            page.set_viewport_size({"width": self.width, "height": 700})
        praised = self.folder / "praised.pgn"
        text = re.sub(r"(?m)^\d+\. .*$", r"\g<0> $3", self.run("convert", words[1]))
        praised.write_text(text, encoding="utf-8")
        with self.open("review", praised, *words[2:]) as page:
            expect(page.locator("#graph circle")).to_have_count(len(marked))
            page.keyboard.press("Home")
            page.keyboard.press("n")
            expect(page.locator("#status")).to_contain_text(re.compile(f"Ply {mistakes[0]} of.*!!"))
        with self.open("review", ROOT / "examples/mistakes.pgn#1", "--nodes", "100") as page:
            expect(page.locator("#fault")).to_be_in_viewport(ratio=1)
            expect(page.locator("#fault")).to_contain_text("would split the hive")
            expect(page.locator("#hive .last")).to_have_count(1)
        covered = self.folder / "covered.txt"
        moves = "wS1;bS1 wS1-;wQ -wS1;bQ bS1-;wB1 -wQ;bA1 bQ-;wB1 wQ;bA1 bQ/;wQ wS1/"
        covered.write_text(f"{moves}\n", encoding="utf-8")
        with self.open("show", covered) as page:
            expect(page.locator("#fault")).to_contain_text("on top of it")
            expect(page.locator("#hive .last")).to_have_count(0)
        with self.open("review", "--from", "wL;bL wL-", "--nodes", "100") as page:
            expect(page.locator("#hive .better")).to_have_count(1)
        words = ["review", self.games, "--since", "2024-08", "--nodes", "50"]
        worst = json.loads(self.run(*words, "--format", "json"))["worst"]
        assert len(worst) >= 2
        with self.open(*words) as page:
            links = page.locator(".card", has_text="The worst moments").locator("a")
            expect(links).to_have_count(len(worst))
            examples = page.locator(".card", has_text="Examples:")
            expect(examples.first.locator(".diagram .better")).to_have_count(1)
            played = examples.first.locator(".diagram .worse").last
            expect(played).to_have_css("stroke", "rgb(194, 50, 31)")

    def report(self) -> None:
        words: list[str | Path] = ["review", self.games, "--player", HOSTILE, "--nodes", "100"]
        worst = json.loads(self.run(*words, "--format", "json"))["worst"]
        with self.open(*words) as page:
            expect(page.locator("h1")).to_contain_text(HOSTILE)
            links = page.locator(".card", has_text="The worst moments").locator("a")
            for place in (2, 0, 1):
                moment = worst[place]
                links.nth(place).click()
                expect(page.locator("#example-game")).to_contain_text(f"#{moment['index']}")
                expect(page.locator("#position")).to_have_value(moment["position"])
                expect(page.locator("#board")).to_be_in_viewport()
            page.keyboard.press("ArrowRight")
            expect(page.locator("#status")).to_contain_text(worst[1]["move"])
            page.reload()
            expect(page.locator("#status")).to_contain_text(worst[1]["move"])

    def preparation(self) -> None:
        words: list[str | Path] = ["openings", self.games, "--player", "bo", "--against", HOSTILE]
        words += ["--variant", "Base+MLP", "--judge", "--nodes", "100"]
        report = json.loads(self.run(*words, "--format", "json"))
        with self.open(*words) as page:
            expect(page.locator("#moves td").nth(5)).to_contain_text(
                str(report["moves"][0]["against_games"])
            )
            advice = report["costliest"] + report["aims"]
            expect(page.locator(".lines a")).to_have_count(len(advice))
            for link, own in zip(page.locator(".lines a").all(), advice, strict=True):
                link.click()
                expect(page.locator("#line button")).to_have_text(own["line"].split(";"))
                expect(page.locator("#board")).to_be_in_viewport()

    def trainer(self) -> None:
        words: list[str | Path] = ["tactics", self.games, "--puzzles"]
        rows = self.rows(*words)
        with self.open(*words) as page:
            puzzles = json.loads(page.locator("#trainer").get_attribute("data-puzzles") or "")
            lengths = [puzzle["moves"] for puzzle in puzzles]
            assert len(puzzles) == len(rows) and lengths == sorted(lengths)

            def play(step: list[str | int]) -> None:
                piece, q, r = step
                page.locator("#table").scroll_into_view_if_needed()
                tap(page, f'[data-piece="{piece}"], .cell[data-stack$="{piece}"]')
                tap(page, f'.target[data-cell="{q},{r}"]')

            # The puzzle in which most last moves win.
            long = [n for n, puzzle in enumerate(puzzles) if puzzle["turn"]["wins"][0]["next"]]
            number = max(long, key=lambda n: len(puzzles[n]["turn"]["wins"][0]["next"]["wins"]))
            turn = puzzles[number]["turn"]
            first, defence = turn["wins"][0]["line"]
            page.goto(f"{page.url}#puzzle={number + 1}")
            expect(page.locator("#task")).to_contain_text(f"Puzzle {number + 1} of")
            expect(page.locator("main")).not_to_contain_text(first["text"])
            play(turn["others"][0][0])
            expect(page.locator("#status")).to_contain_text("Try again")
            for last in turn["wins"][0]["next"]["wins"][:2]:
                play(first["step"])
                expect(page.locator("#status")).to_contain_text(f"The defence is {defence['text']}")
                play(last["line"][0]["step"])
                expect(page.locator("#status")).to_contain_text("Solved")
                page.click("#again")
            page.click("#next")
            page.go_back()
            expect(page.locator("#task")).to_contain_text(f"Puzzle {number + 1} of")

            def go_to(is_wanted: Callable[[Any], object]) -> Any:
                """Opens the first puzzle whose turn is wanted, and gives that."""
                number = next(n for n, puzzle in enumerate(puzzles) if is_wanted(puzzle["turn"]))
                page.evaluate(f"location.hash = 'puzzle={number + 1}'")
                expect(page.locator("#task")).to_contain_text(f"Puzzle {number + 1} of")
                page.click("#again")
                return puzzles[number]["turn"]

            def take_by_keys(selector: str) -> None:
                for _ in range(100):
                    page.keyboard.press("ArrowDown")
                    if page.locator(selector).evaluate("one => one === document.activeElement"):
                        page.keyboard.press("Enter")
                        return
                raise AssertionError(selector)

            piece, q, r = go_to(lambda turn: True)["wins"][0]["line"][0]["step"]
            take_by_keys(f'[aria-label="{piece}"]')
            take_by_keys(f'.target[data-cell="{q},{r}"]')
            expect(page.locator("#status")).to_contain_text("Solved")
            page.click("#again")
            page.click("#solve")
            expect(page.locator("#status")).to_contain_text("That was the answer")
            slower = go_to(lambda turn: turn["wins"][-1]["is_slower"])["wins"][-1]
            play(slower["line"][0]["step"])
            expect(page.locator("#status")).to_contain_text("a slower win", timeout=15_000)

            number, mosquito, piece = next(
                (number, *found)
                for number, own in enumerate(puzzles)
                for found in throws_or_climbs(own)
            )
            go_to(lambda turn: turn is puzzles[number]["turn"])
            tap(page, f'.cell[data-stack$="{mosquito}"]')
            expect(page.locator("#status")).to_contain_text("a piece for it to throw")
            tap(page, f'.cell[data-stack$="{piece}"]')
            expect(page.locator("#asking button")).to_have_text(
                [f"Throw {piece}", f"Climb onto {piece}"]
            )
            page.get_by_role("button", name=f"Throw {piece}").click()
            expect(page.locator("#status")).to_contain_text(f"Where does {piece} go?")

    def site(self) -> None:
        """Follows every link of a tournament's site from its front page, and uses its list."""
        site = self.folder / "site"
        self.run("fix", self.scoresheets, "--out-dir", self.folder / "fixed")
        self.run("publish", self.folder / "fixed", "--review", "--nodes", "50", "--out-dir", site)
        page = self.browser.new_page(viewport={"width": self.width, "height": 700})
        errors: list[str] = []
        page.on("console", lambda message: errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(error.message))
        page.on("requestfailed", lambda request: errors.append(request.url))
        seen, waiting = set(), [(site / "index.html").as_uri()]
        while waiting:
            url = waiting.pop()
            assert url.startswith(site.as_uri()) and Path(url.removeprefix("file://")).is_file(), (
                url
            )
            if url not in seen and url.endswith(".html"):
                page.goto(url)
                assert page.evaluate("document.documentElement.scrollWidth") <= self.width, url
                expect(page.locator("b")).to_have_count(0)
                waiting += page.locator("a").evaluate_all("links => links.map(link => link.href)")
            seen.add(url)
        assert seen >= {path.as_uri() for path in site.rglob("*.html")}
        with served(site) as address:
            page.goto(address)
            page.get_by_role("link", name=HOSTILE).first.click()
            expect(page.locator("h1")).to_have_text(HOSTILE)
            page.get_by_role("link", name="Games", exact=True).click()
            page.fill("#search", "ZOE")
            rows = self.rows("games", site / "games.pgn", "--player", "Zoë", "--sort", "length")
            expect(page.locator("#rows tr")).to_have_count(len(rows))
            page.select_option("#sort", label="By plies")
            page.click("#turn")
            page.reload()
            page.locator("#rows a").first.click()
            expect(page.locator("#status")).to_contain_text(f"of {rows[0]['plies']}")
            expect(page.locator("#graph")).to_be_visible()
            page.get_by_role("link", name="Openings").click()
            page.locator("#moves button").first.click()
            page.locator("#example a").click()
            expect(page.locator("#status")).to_contain_text("Ply 1 of")
            with page.expect_download() as download:
                page.get_by_role("link", name="Download").click()
            assert len(self.rows("games", download.value.path())) == 1
        assert errors == [], errors
        page.close()
        with self.open("standings", self.folder / "fixed") as alone:
            expect(alone.locator("main")).to_contain_text("Crosstable")

    def game_list(self) -> None:
        """Searches and filters the list of a site, and comes back to the same place in it."""
        site = self.folder / "club"
        self.run("publish", self.games, "--out-dir", site)
        page = self.browser.new_page(viewport={"width": self.width, "height": 700})
        page.goto((site / "games.html").as_uri())

        def expect_games(*filters: str) -> None:
            count = len(self.rows("games", self.games, *filters))
            expect(page.locator("#count")).to_have_text(f"Found {count} games, of 200 games")

        page.fill("#search", "0-1")
        expect_games("--result", "black")
        page.fill("#search", "")
        page.select_option("#player", label="bo")
        page.select_option("#outcome", label="Lost")
        expect_games("--player", "bo", "--where", "lost")
        page.select_option("#result", label="1-0")
        expect_games("--black", "bo", "--result", "white")
        page.goto((site / "games.html").as_uri())
        page.click("#more-rows")
        late = page.get_by_role("link", name="Replay").nth(179)
        late.click()
        expect(page.locator("#status")).to_be_visible()
        page.go_back()
        expect(late).to_be_in_viewport()
        page.close()

    def event(self) -> None:
        """Reads the site of a larger event as one of its players would."""
        site = self.folder / "open"
        write_event(self.folder / "event")
        self.run("publish", self.folder / "event", "--out-dir", site)
        page = self.browser.new_page(viewport={"width": self.width, "height": 700})
        for name in ("statistics", "index"):
            page.goto((site / f"{name}.html").as_uri())
            expect(page.locator("body")).to_contain_text("70 games and 7 byes")
            expect(page.locator(".folding")).to_have_count(0)
            cut_off = page.locator(".scroll:visible").evaluate_all(CUT_OFF)
            assert cut_off == [], cut_off
        for table in page.locator("table:visible").all():
            expect(table.locator(".player")).to_have_count(21)
        for heading in ("Points", "SB", "Performance", "7"):
            expect(page.get_by_role("columnheader", name=heading, exact=True).first).to_be_visible()
        page.locator("#left-out a").first.click()
        expect(page.locator("#fault")).to_be_in_viewport(ratio=1)
        page.get_by_role("link", name="Games", exact=True).click()
        expect(page.locator("#count")).to_have_text("70 games and 7 byes")
        searches = {"round 3": 11, "Round 3 replay": 5, "forfeit": 3, "luc": 19, "ann lee": 7}
        for words, rows in searches.items():
            page.fill("#search", words)
            expect(page.locator("#rows tr")).to_have_count(rows)
        page.get_by_role("link", name="Replay").first.click()
        for part in ("#score", "#summary [download]", "#hive .cell"):
            expect(page.locator(part).first).to_be_in_viewport()
        page.close()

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
            expect(page.locator("#hive .cell")).to_have_count(3)
            expect(page.locator("#standing")).to_contain_text(f"{rows[1]['games']} game")
            expect(page.locator("#example")).to_contain_text(" vs ")
            page.reload()
            page.click("#back")
            expect(page.locator("#hive .cell")).to_have_count(2)
            page.click("#start")
            expect(page.locator("#moves button")).to_have_text(firsts)
        with self.open("openings", self.games, "--player", HOSTILE, "--depth", "2") as page:
            page.locator("#hive .offer").first.click()
            page.keyboard.press("ArrowRight")
            path = f"{self.hivetool.parent}{os.pathsep}{os.environ['PATH']}"
            pasted = subprocess.run(
                ["sh", "-c", page.locator("#more code").inner_text()],
                cwd=self.folder,
                env={"PATH": path},
                check=True,
                capture_output=True,
                encoding="utf-8",
            )
            assert f"{HOSTILE} as White" in pasted.stdout, pasted.stdout


def write_event(folder: Path) -> None:
    """A Swiss of 21 players and seven rounds, with every kind of game."""
    names = [f"{first} {last}" for first in FIRST_NAMES for last in ("Lee", "Okonkwo", "Marchetti")]
    club = (ROOT / "data/club.pgn").read_text(encoding="utf-8")
    games = [
        game for game in club.split("[GameType ") if '"Base+MLP"' in game and "[Result " in game
    ]
    rows, scoresheets = [], []
    for round in range(1, 8):
        rows.append(f"{round},{names[round]},BYE,1-0,,")
        for board in range(1, 11):
            white, black = (round + board) % 21, (round - board) % 21
            tags, moves = games[10 * round + board].split("\n\n", 1)
            result = tags.split('[Result "')[1].split('"')[0]
            if (round, board) in ((2, 1), (4, 1)):
                moves = moves.replace("\n9. ", "\n9. wQ wQ\n9. ")
            elif (round, board) == (5, 1):
                result, moves = "*", moves.split("\n15. ")[0] + "\n\n"
            elif board == 10 and round % 2 == 0:
                result = "+/-"
            if board <= 5:
                header = f'[Round "{round}"]\n[White "{names[white]}"]\n[Black "{names[black]}"]'
                scoresheets.append(
                    f'[GameType "Base+MLP"]\n{header}\n[Result "{result}"]\n\n{moves}'
                )
            if (round, board) not in ((4, 1), (5, 1)):
                ratings = f"{1400 + 20 * white},{1400 + 20 * black}"
                rows.append(f"{round},{names[white]},{names[black]},{result},{ratings}")
    folder.mkdir(exist_ok=True)
    sheet = "\n".join(["Round,White,Black,Result,WhiteElo,BlackElo", *rows, ""])
    (folder / "results.csv").write_text(sheet, encoding="utf-8")
    (folder / "scoresheets.pgn").write_text("".join(scoresheets), encoding="utf-8")


def throws_or_climbs(puzzle: Any) -> Iterator[tuple[str, str]]:
    """Each mosquito with a piece that it can both throw and climb onto."""
    cells = {piece: [q, r] for piece, q, r in puzzle["setup"]}
    moves = puzzle["turn"]["others"]
    for step, throwers in moves:
        for thrower in throwers:
            if any(own == [thrower, *cells[step[0]]] for own, _ in moves):
                yield thrower, step[0]


@contextmanager
def served(folder: Path) -> Iterator[str]:
    """A plain web host on this machine."""
    handler = partial(QuietHandler, directory=str(folder))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        """Requests are not logged."""


def expect_board(page: Page, row: dict[str, str]) -> None:
    """The stacks stand where the export has them, up to one shift of the whole hive."""
    read = "cells => cells.map(cell => [cell.dataset.cell, cell.dataset.stack])"
    shifts, drawn = set(), set()
    for cell, stack in page.locator("#hive .cell").evaluate_all(read):
        x, y = map(int, cell.split(","))
        for level, piece in enumerate(stack.split(), 1):
            q, r, height = (int(row[f"{piece}_{part}"]) for part in ("q", "r", "height"))
            shifts.add((x - q, y - r, level - height))
            drawn.add(piece)
    assert drawn == {name[:-2] for name in row if name.endswith("_q") and row[name]}
    assert len(shifts) <= 1, shifts


def main() -> None:
    flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        for width in (DESKTOP, PHONE):
            checker = Checker(Path(sys.argv[1]).resolve(), browser, Path(folder), width)
            checker.stats()
            checker.replay()
            checker.review()
            checker.report()
            checker.preparation()
            checker.trainer()
            checker.explorer()
            checker.site()
            checker.game_list()
            checker.event()
    print("every page works in Chromium")


if __name__ == "__main__":
    main()
