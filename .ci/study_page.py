"""The study board in Chromium against the real server, and what a user does there."""

import csv
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, expect

ROOT = Path(__file__).resolve().parent.parent
HOSTILE = "</script><b>"
WIN_IN_ONE = "Base:w:.bG1bS1/bA1bQ/wS1wG1/wQ/wA1"
PASTE = """text => document.body.dispatchEvent(Object.assign(new Event("paste", { bubbles: true }),
    { clipboardData: { getData: () => text } }))"""
SETTLED = """async () => {
    const { settled } = await import("./study/game.js");
    await settled();
    await settled();
}"""
BUTTONS_ON_BOARD = """() => {
    const board = document.getElementById("board").getBoundingClientRect();
    const covers = button => {
        const { x, y, width, height } = button.getBoundingClientRect();
        const [across, down] = [x + width / 2, y + height / 2];
        return across > board.left && across < board.right && down > board.top && down < board.bottom
            && button.contains(document.elementFromPoint(across, down));
    };
    return [...document.querySelectorAll("button")].filter(covers).map(own => own.textContent);
}"""
DROP = """text => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "dropped.pgn"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


class Study:
    """A server on the club's games, in which bo goes by a name that looks like markup."""

    def __init__(self, hivetool: Path, browser: Browser, folder: Path) -> None:
        self.hivetool, self.folder = hivetool, folder
        self.games = folder / "club.pgn"
        club = (ROOT / "data/club.pgn").read_text(encoding="utf-8")
        self.games.write_text(club.replace('"bo"', f'"{HOSTILE}"'), encoding="utf-8")
        self.input = str(self.games)
        self.start()
        self.context = browser.new_context(viewport={"width": 1400, "height": 800}, has_touch=True)
        self.errors: list[str] = []
        self.page = self.new_tab()

    def start(self, *flags: str) -> None:
        flags = flags or ("--player", "ann")
        command: list[str | Path] = [self.hivetool, "study", self.input, "--data-dir", self.folder]
        command += ["--no-open", "--no-cache", "--nodes", "2000", *flags]
        self.server = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, encoding="utf-8"
        )
        assert self.server.stdout
        self.address = self.server.stdout.readline().strip()

    def stop(self) -> None:
        self.server.kill()
        self.server.wait()

    def restart(self, *flags: str) -> Page:
        self.stop()
        self.page.close()
        self.start(*flags)
        self.page = self.new_tab()
        return self.page

    def new_tab(self) -> Page:
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.errors.append(error.message))
        page.goto(self.address)
        expect(page.locator("#title")).not_to_be_empty()
        return page

    def rows(self, *words: str | Path) -> list[dict[str, str]]:
        command = [self.hivetool, *words, "--format", "csv"]
        run = subprocess.run(command, check=True, capture_output=True, encoding="utf-8")
        return list(csv.DictReader(run.stdout.splitlines()))

    def files(self) -> list[Path]:
        return sorted((self.folder / "studies").glob("*.pgn"))

    def saved(self) -> str:
        """The study that was written last, once the page says that it is saved."""
        expect(self.page.locator("#saved")).to_have_text("Saved")
        return max(self.files(), key=lambda file: file.stat().st_mtime_ns).read_text(
            encoding="utf-8"
        )

    def menu(self, name: str) -> None:
        self.page.locator("#bar").get_by_role("button", name=name).click()

    def processor_ticks(self) -> int:
        fields = Path(f"/proc/{self.server.pid}/stat").read_text(encoding="utf-8").split()
        return int(fields[13]) + int(fields[14])

    def expect_idle(self) -> None:
        """Long before a search would end by itself, the server comes to rest."""
        for _ in range(15):
            before = self.processor_ticks()
            time.sleep(0.3)
            if self.processor_ticks() == before:
                return
        raise AssertionError("the server is still working")


@contextmanager
def studying(hivetool: Path, browser: Browser) -> Iterator[Study]:
    with tempfile.TemporaryDirectory() as folder:
        study = Study(hivetool, browser, Path(folder))
        try:
            original = study.games.read_bytes()
            yield study
            assert study.errors == [], study.errors
            assert study.page.locator("b").count() == 0
            assert study.games.read_bytes() == original
        finally:
            study.stop()
            study.context.close()


def middle(target: Locator) -> tuple[float, float]:
    """Where an element is, once the board has come to rest."""
    target.page.wait_for_timeout(50)
    target.page.evaluate("Promise.allSettled(document.getAnimations().map(a => a.finished))")
    box = target.bounding_box()
    assert box
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(page: Page, selector: str) -> None:
    page.mouse.click(*middle(page.locator(selector).first))


def drag(page: Page, source: str, target: str) -> None:
    page.mouse.move(*middle(page.locator(source).first))
    page.mouse.down()
    page.mouse.move(*middle(page.locator(target).first), steps=4)
    page.mouse.up()


def type_moves(page: Page, *moves: str) -> None:
    for move in moves:
        page.fill("#typed", move)
        page.press("#typed", "Enter")
        expect(page.locator("#typed")).to_have_value("")
        page.evaluate(SETTLED)
        expect(page.locator("#typed")).to_have_value("")
    page.press("#typed", "Escape")


def expect_at(page: Page, text: str) -> None:
    expect(page.locator("#plies [aria-current]")).to_contain_text(text)


def paste(page: Page, text: str) -> None:
    """Opens a game or a position."""
    with page.expect_response("**/api/import"):
        page.evaluate(PASTE, text)
    page.wait_for_timeout(100)
    page.evaluate(SETTLED)


def pinch(page: Page) -> float:
    """Spreads two fingers on the board, and gives the factor by which the hive has grown."""
    x, y = middle(page.locator("#board"))
    width = "document.querySelector('#hive .cell').getBoundingClientRect().width"
    before = float(page.evaluate(width))
    touch = page.context.new_cdp_session(page)
    for kind, gap in [("touchStart", 30), ("touchMove", 50), ("touchMove", 70)]:
        fingers = [{"x": x - gap, "y": y, "id": 0}, {"x": x + gap, "y": y, "id": 1}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    middle(page.locator("#board"))
    return float(page.evaluate(width)) / before
