"""check_study.py HIVETOOL: uses the study board in Chromium, against the real server."""

import csv
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
HOSTILE = "</script><b>"
WIN_IN_ONE = "Base:w:.bG1bS1/bA1bQ/wS1wG1/wQ/wA1"
PASTE = """text => document.body.dispatchEvent(Object.assign(new Event("paste", { bubbles: true }),
    { clipboardData: { getData: () => text } }))"""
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
        flags = ["--no-open", "--no-cache", "--nodes", "2000", "--player", "ann", "--data-dir"]
        command: list[str | Path] = [hivetool, "study", self.games, *flags, folder]
        self.server = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, encoding="utf-8"
        )
        assert self.server.stdout
        self.address = self.server.stdout.readline().strip()
        self.context = browser.new_context(viewport={"width": 1400, "height": 800})
        self.errors: list[str] = []
        self.page = self.new_tab()

    def new_tab(self) -> Page:
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.errors.append(error.message))
        page.goto(self.address)
        expect(page.locator("#white-hand .movable")).to_have_count(8)
        return page

    def rows(self, *words: str | Path) -> list[dict[str, str]]:
        command = [self.hivetool, *words, "--format", "csv"]
        run = subprocess.run(command, check=True, capture_output=True, encoding="utf-8")
        return list(csv.DictReader(run.stdout.splitlines()))

    def saved(self) -> str:
        """The file of the study on the board."""
        expect(self.page.locator("#saved")).to_contain_text("Saved as")
        name = self.page.inner_text("#saved").removeprefix("Saved as ")
        return (self.folder / "studies" / name).read_text(encoding="utf-8")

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
            study.server.kill()
            study.server.wait()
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
        page.evaluate("new Promise(done => session.node.view ? done() : on('arrive', done))")
    page.press("#typed", "Escape")


def expect_at(page: Page, text: str) -> None:
    expect(page.locator("#plies [aria-current]")).to_contain_text(text)


def moves_and_lines(study: Study) -> None:
    page = study.page
    tap(page, "[data-piece=wS1]")
    tap(page, ".target")
    expect_at(page, "1.wS1")
    drag(page, "[data-piece=bG1]", ".target")
    expect_at(page, "2.bG1")
    page.keyboard.press("ArrowLeft")
    expect_at(page, "1.wS1")
    page.keyboard.press("m")
    page.keyboard.type("a")
    expect(page.locator(".number")).to_have_count(6)
    type_moves(page, "a 4", "wQ -wS1")
    expect(page.locator("#plies aside button")).to_contain_text(["2.bA1 wS1-", "3.wQ"])
    page.fill("#comment", HOSTILE)
    page.get_by_role("button", name="!?", exact=True).click()
    page.click("#make-main")
    assert f"2. bA1 wS1-\n( 2. bG1 \\wS1 )\n3. wQ -wS1!?\n{{ {HOSTILE} }}" in study.saved()
    page.click("#delete")
    assert "wQ" not in study.saved()
    page.keyboard.press("Control+z")
    assert "wQ -wS1!?" in study.saved()
    page.reload()
    expect_at(page, "3.wQ -wS1!?")
    expect(page.locator("#comment")).to_have_value(HOSTILE)

    page.fill("#typed", "bQ -wQ")
    page.press("#typed", "Enter")
    expect(page.locator("#notice")).to_contain_text("cannot be played")
    page.click("#pins")
    expect(page.locator(".pinned")).to_have_count(1)
    level = middle(page.locator("[data-stack=bA1]"))[1] - middle(page.locator("[data-stack=wQ]"))[1]
    page.click("#turn")
    slope = middle(page.locator("[data-stack=bA1]"))[1] - middle(page.locator("[data-stack=wQ]"))[1]
    assert abs(level) < 1 < slope
    drag(page, "[data-piece=bQ]", ".target")
    expect_at(page, "4.bQ")


def throws_and_climbs(study: Study) -> None:
    page = study.page
    page.evaluate(PASTE, "Base+P:w:bA1wPwQbQ")
    tap(page, "[data-stack=wP]")
    expect(page.locator("#hive .option")).to_have_count(1)
    tap(page, "[data-stack=bA1]")
    tap(page, ".target")
    expect_at(page, "1.bA1")
    page.evaluate(PASTE, "Base:w:wB1wQbQ")
    drag(page, "[data-stack=wB1]", "[data-stack=wQ]")
    expect(page.locator("[data-stack='wQ wB1']")).to_have_count(1)


def engine(study: Study) -> None:
    page = study.page
    expect(page.locator("#lines div")).to_have_count(3)
    page.click("#engine-switch")
    study.expect_idle()
    page.click("#engine-switch")
    page.evaluate(PASTE, WIN_IN_ONE)
    expect(page.locator("#standing")).to_have_text("White wins within 1 ply")
    expect(page.locator(".first .arrow")).to_have_count(1)
    page.locator("#lines button").first.click()
    expect(page.locator("#banner")).to_have_text("White wins")
    page.click("#previous")
    type_moves(page, "wB1 wA1-")
    expect(page.locator("#verdict")).to_contain_text("White had a forced win")
    page.click("#previous")
    expect(page.locator("#plies aside")).to_contain_text("wB1")
    page.evaluate(PASTE, "wS1;bS1 wS1-")
    expect(page.locator("#standing")).to_contain_text("%")
    page.goto("about:blank")
    study.expect_idle()


def games_and_review(study: Study) -> None:
    page = study.page
    query = "lost and their queen pinned"
    listed = study.rows("games", study.games, "--player", "ann", "--where", query, "--sort", "date")
    study.menu("Games")
    page.fill("#query", "lost and their betle")
    expect(page.locator("#filter-error mark")).to_have_text("betle")
    page.fill("#query", query)
    expect(page.locator("#game-count")).to_contain_text(f"{len(listed)} of 200 games")
    page.locator("#game-rows button").first.click()
    expect_at(page, f"{listed[0]['ply']}.")

    address = f"{study.games}#{listed[0]['index']}"
    moves = study.rows("review", address, "--nodes", "2000", "--no-cache")
    page.click("#review-start")
    expect(page.locator("#graph circle")).to_have_count(sum(row["mark"] != "" for row in moves))
    page.locator("#turning-points button").first.click()
    expect(page.locator("#verdict")).to_contain_text("Better:")
    expect(page.locator("#saved")).to_have_text("")
    page.click("#review-keep")
    assert "Better was" in study.saved()

    page.click("#first")
    expect(page.locator("#moves .worth").first).to_contain_text("%")
    variant = ["--variant", listed[0]["variant"]]
    count = len(study.rows("games", study.games, *variant))
    expect(page.locator("#reached")).to_contain_text(f"{count} games reach")
    page.select_option("#whose", "other")
    page.fill("#whose-name", HOSTILE)
    page.select_option("#whose-side", "black")
    count = len(study.rows("games", study.games, *variant, "--black", HOSTILE))
    expect(page.locator("#reached")).to_contain_text(f"{count} games reach")
    page.locator("#moves tr").first.click()
    expect_at(page, "1.")
    page.locator("#examples button").first.click()
    expect(page.locator("#title")).to_contain_text(f"vs {HOSTILE}")

    page.evaluate(DROP, "1. wS1\n\n1. wG1\n\n1. wG1\n2. bG1 wQ-\n")
    expect(page.locator("#game-count")).to_contain_text("202 of 202 games")
    expect(page.locator("#notice")).to_contain_text("dropped.pgn#3: Ply 2 is refused (line 6)")
    page.evaluate(DROP, study.games.read_text(encoding="utf-8"))
    expect(page.locator("#notice")).to_contain_text("left out 200 duplicates")
    page.keyboard.press("Escape")
    page.evaluate(PASTE, "hello there")
    expect(page.locator("#notice")).to_contain_text("holds no game or position")


def recording_and_sharing(study: Study) -> None:
    page = study.page
    study.menu("New")
    page.click("#new-record")
    for name, value in [("white", "ann"), ("black", HOSTILE), ("Round", "3")]:
        page.fill(f"#details [name={name}]", value)
    page.select_option("#stated-result", "black resignation")
    page.click("#details button")
    type_moves(page, "wS1", "bS1 wS1-", "wQ -wS1")
    assert '[Round "3"]' in study.saved()
    [game] = study.rows("export", study.folder / "studies", "--rows", "games")
    assert (game["black"], game["result"], game["plies"]) == (HOSTILE, "black", "3"), game
    page.reload()
    expect_at(page, "3.wQ")
    expect(page.locator("#lines")).to_be_hidden()
    type_moves(page, "bQ bS1-")
    assert "( 3. wQ -wS1 4. bQ bS1- )" in study.saved()

    study.menu("Share")
    expect(page.locator("#share-pgn")).to_have_value(study.saved())
    expect(page.locator("#share-string")).to_have_value("Base+MLP:w:wQwS1bS1bQ")
    expect(page.locator("#share-hop")).to_have_value("base+MLPmlp,QSsq,w")
    expect(page.locator("#picture")).to_have_attribute("src", re.compile("^data:image/png"))
    plain = page.get_attribute("#picture", "src")
    page.keyboard.press("Escape")
    page.keyboard.down("Shift")
    drag(page, "[data-stack=wQ]", "[data-stack=bQ]")
    page.keyboard.up("Shift")
    study.menu("Share")
    expect(page.locator("#picture")).not_to_have_attribute("src", plain or "")
    study.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.click("#copy-picture")
    expect(page.locator("#notice")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.read().then(([item]) => item.types)") == ["image/png"]


def setting_up(study: Study) -> None:
    page = study.page
    study.menu("New")
    page.click("#new-setup")
    for piece in ["wQ", "bQ", "bA1"]:
        drag(page, f"[data-piece={piece}]", ".target")
    drag(page, "[data-stack=bA1]", "[data-stack=wQ]")
    expect(page.locator("#setup-status")).to_contain_text("bA1")
    expect(page.locator("#setup-done")).to_be_disabled()
    drag(page, "[data-stack='wQ bA1']", "#black-name")
    page.select_option("#setup-side", "Black")
    page.click("#setup-clear")
    page.keyboard.press("Control+z")
    page.reload()
    page.click("#setup-done")
    type_moves(page, "b 1")
    assert '[StartPosition "Base+MLP:b:bQ/wQ"]\n\n1. bB1' in study.saved()


def sparring(study: Study) -> None:
    page = study.page
    study.menu("Practise")
    page.select_option("#my-side", "black")
    page.click("#sparring-form button")
    expect(page.locator("#sparring-status")).to_have_text("Your move, as Black.")
    expect(page.locator("#engine")).to_be_hidden()
    for _ in range(2):
        type_moves(page, "g 1")
        expect_at(page, "3.w")
        study.saved()
        page.reload()
        page.click("#take-back")
        expect(page.locator("#plies button")).to_have_count(1)
    page.click("#resign")
    page.click("#stop-sparring")
    expect(page.locator("#accuracy")).to_contain_text("hivetool level 3")
    assert '[Termination "resignation"]' in study.saved()


def drills(study: Study) -> None:
    page = study.page
    study.menu("Practise")
    page.click("#mistakes-form button")
    expect(page.locator("#drill-title")).to_have_text("Task 1 of 10", timeout=60_000)
    played = re.search("You played (.*):", page.inner_text("#drill-prompt"))
    assert played
    type_moves(page, played[1])
    expect(page.locator("#drill-status")).to_contain_text("The best reply is")
    page.click("#drill-answer")
    expect(page.locator("#drill-status")).to_contain_text("The answer is")
    page.click("#drill-analyse")
    expect(page.locator("#title")).to_contain_text("ann")
    page.click("#drill-resume")
    expect(page.locator("#drill-title")).to_have_text("Task 2 of 10")
    type_moves(page, page.evaluate("judgeAnswer(task().place.moves[task().ply])")["best"][0])
    expect(page.locator("#drill-status")).to_contain_text("Right")
    page.click("#drill-stop")

    type_moves(page, "wS1", "bS1 wS1-", "wQ -wS1")
    study.saved()
    study.menu("Practise")
    expect(page.locator("#repertoire option")).to_have_count(1)
    page.click("#repertoire-form button")
    expect(page.locator("#drill-title")).to_have_text("Task 1 of 2")
    type_moves(page, "wG1")
    expect(page.locator("#drill-status")).to_contain_text("not in your repertoire")
    page.click("#drill-again")
    type_moves(page, "wS1")
    page.click("#drill-next")
    expect(page.locator("#drill-title")).to_have_text("Task 2 of 2")
    type_moves(page, "wQ -wS1")
    page.click("#drill-next")
    expect(page.locator("#drill-status")).to_contain_text("1 of 2 right")
    page.click("#drill-next")
    expect(page.locator("#drill-title")).to_have_text("Task 1 of 1")
    type_moves(page, "wS1")
    page.click("#drill-next")
    page.click("#drill-next")
    expect(page.locator("#drill-status")).to_contain_text("Nothing is due")
    assert (study.folder / "progress.jsonl").read_text(encoding="utf-8").count("\n") == 4


def nothing_is_lost(study: Study) -> None:
    page, other = study.page, study.new_tab()
    type_moves(page, "wS1")
    study.saved()
    other.get_by_role("button", name="Studies").click()
    other.locator("#study-rows button").first.click()
    expect_at(other, "1.wS1")
    type_moves(other, "bA1 wS1-")
    expect(other.locator("#saved")).to_have_text("Saved as Study-1.pgn")
    type_moves(page, "bG1 wS1-")
    expect(page.locator("#notice")).to_contain_text("your version is saved as Study-2.pgn")

    staged = study.folder / "studies/.hivetool-study"
    staged.symlink_to("/dev/full")
    page.fill("#comment", "first")
    expect(page.locator("#trouble")).to_contain_text("No space left")
    staged.unlink()
    assert "{ first }" in study.saved()

    study.server.kill()
    page.fill("#comment", "second")
    expect(page.locator("#trouble")).to_contain_text("no longer running")
    tap(page, "[data-piece=wQ]")
    tap(page, ".target")
    expect(page.locator("[data-stack=wQ]")).to_have_count(1)
    with page.expect_download() as download:
        page.click("#rescue")
    command: list[str | Path] = [study.hivetool, "convert", download.value.path()]
    assert b"{ second }" in subprocess.run(command, check=True, capture_output=True).stdout


def any_window(study: Study) -> None:
    page = study.page
    page.evaluate(PASTE, WIN_IN_ONE)
    for width, height in [(340, 640), (800, 600), (1280, 720), (2560, 1400)]:
        page.set_viewport_size({"width": width, "height": height})
        middle(page.locator("#hive"))
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        for part in ["#hive", "#white-hand", "#next"]:
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
    background = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(background)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(background) != light


def main() -> None:
    checks = [moves_and_lines, throws_and_climbs, engine, games_and_review, recording_and_sharing]
    checks += [setting_up, sparring, drills, nothing_is_lost, any_window]
    flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        for check in checks:
            with studying(Path(sys.argv[1]).resolve(), browser) as study:
                check(study)
    print("the study board works in Chromium")


if __name__ == "__main__":
    main()
