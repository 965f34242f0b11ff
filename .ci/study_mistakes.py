"""Ordinary mistakes on the study board, none of which may cost work or give a wrong answer."""

import ctypes
import os
import re
import subprocess

from playwright.sync_api import expect
from study_page import (
    DROP,
    SETTLED,
    WIN_IN_ONE,
    Study,
    drag,
    expect_at,
    middle,
    paste,
    tap,
    type_moves,
)

CATCH_PICTURE = """() => {
    const serialize = XMLSerializer.prototype.serializeToString;
    XMLSerializer.prototype.serializeToString = function (picture) {
        const parts = [...picture.querySelectorAll("use, text")].filter(own => !own.closest("defs"));
        window.drawn = parts.map(own => own.getAttribute("href") ?? own.textContent);
        return serialize.call(this, picture);
    };
}"""


def club_game(study: Study, number: int, form: str = "pgn") -> str:
    command = [str(study.hivetool), "convert", f"{study.games}#{number}", "--format", form]
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout


def recording_with_a_result(study: Study) -> None:
    page = study.page
    variant, _, _, *moves = club_game(study, 2, "uhp").split(";")[:32]
    study.menu("New")
    page.select_option("#new-variant", variant)
    page.click("#new-record")
    page.fill("#details-date", "2024-02-30")
    page.select_option("#stated", label="White wins by resignation")
    page.click("#details button")
    expect(page.locator("#details-error")).to_contain_text("There is no date")
    page.fill("#details-date", "2024-02-29")
    page.click("#details button")
    expect(page.locator("#details")).to_be_hidden()
    type_moves(page, *moves[:6])
    tap(page, "#white-hand .movable")
    tap(page, ".target")
    expect_at(page, "7.")
    page.keyboard.press("Control+z")
    expect_at(page, "6.")
    type_moves(page, *moves[6:12])
    page.reload()
    expect_at(page, "12.")
    type_moves(page, *moves[12:])
    assert "(" not in study.saved()
    [game] = study.rows("export", study.folder / "studies", "--rows", "games")
    assert (game["plies"], game["result"], game["date"]) == ("29", "white", "2024-02-29"), game


def a_result_against_the_board(study: Study) -> None:
    page = study.page
    paste(page, WIN_IN_ONE)
    page.locator("#lines button").first.click()
    expect(page.locator("#verdict")).to_contain_text("White wins")
    page.keyboard.press("d")
    page.select_option("#stated", label="Black wins")
    page.click("#details button")
    expect(page.locator("#details-error")).to_contain_text("The board shows")


def adding_a_review_twice(study: Study) -> None:
    page = study.page
    paste(page, club_game(study, 2))
    page.fill("#comment", "Mine.")
    study.saved()
    page.dblclick("#review-start", delay=20)
    expect(page.locator("#review-keep")).to_be_visible()
    assert "%review" not in study.saved()
    page.click("#review-keep")
    lines = page.locator("#plies aside.engine")
    lines.first.locator("button").last.click()
    count = lines.count()
    page.click("#previous")
    page.click("#next")
    page.locator("#lines button").first.click()
    expect(lines).to_have_count(count - 1)
    own = page.locator("#plies aside:not(.engine) button").count()
    page.click("#review-keep")
    text = study.saved()
    expect(page.locator("#plies aside:not(.engine) button")).to_have_count(own)
    assert text.count("Mine.") == 1 and not re.search(r"%review.*%review", text), text


def verdicts_and_arrows_outlast_undo(study: Study) -> None:
    page = study.page
    for ply, move in enumerate(["wS1", "bS1 wS1-", "wQ -wS1", "bQ bS1-", "wA1 -wQ"], 1):
        type_moves(page, move)
        expect(page.locator("#verdict")).to_contain_text(f"{ply}. {move}")
        if ply == 4:
            page.click("#draw")
            drag(page, "[data-stack=wQ]", "[data-stack=bQ]")
            page.click("#draw")
    page.click("#engine-switch")
    for mistake in (lambda: page.keyboard.press("Control+z"), page.reload):
        mistake()
        expect_at(page, "4.bQ")
        expect(page.locator("#plies button")).to_have_count(4)
        expect(page.locator(".drawn .arrow")).to_have_count(1)
        expect(page.locator("#verdict")).to_contain_text("4. bQ")


def commenting_without_the_server(study: Study) -> None:
    page = study.page
    type_moves(page, "wS1")
    study.saved()
    study.stop()
    page.fill("#comment", "While it was away. ")
    expect(page.locator("#trouble")).to_contain_text("read-only")
    expect(page.locator("#saved")).to_have_text("Not saved")
    expect(page.locator(".movable")).to_have_count(0)
    page = study.restart()
    expect(page.locator("#notice")).to_contain_text("is now saved")
    assert "{ While it was away. }" in study.saved()

    page.fill("#comment", "With a space ")
    study.saved()
    page = study.restart()
    study.menu("Studies")
    page.get_by_role("button", name="Study 1").click()
    expect_at(page, "1.wS1")
    type_moves(page, "bS1 wS1-")
    assert "bS1" in study.saved() and len(study.files()) == 1

    # Release 1.2 offered such a file.
    rescued = '{"format":"hivetool-game","version":1,"variant":"Base","moves":["wG1"],'
    page.evaluate(DROP, rescued + '"comments":[{"ply":1,"text":"Rescued."}]}\n')
    expect(page.locator("#comment")).to_have_value("Rescued.")
    [kept] = (study.folder / "games").glob("*.jsonl")
    assert "Rescued." in kept.read_text(encoding="utf-8")


def deleting_studies(study: Study) -> None:
    page = study.page
    for move in ("wG1", "wS1"):
        paste(page, "Base:w:")
        type_moves(page, move)
        study.saved()
    for _ in range(2):
        study.menu("Studies")
        expect(page.locator("#study-rows tr")).to_have_count(2)
        page.evaluate("document.activeElement.blur()")
        page.keyboard.press("Delete")
        page.keyboard.press("Escape")
    assert "1. wS1" in study.saved()
    study.menu("Studies")
    page.locator("#study-rows .remove").first.dblclick(delay=100)
    expect(page.locator("#study-rows .remove")).to_have_text(["Undo", "Delete"])
    assert len(study.files()) == 1
    page.locator("#study-rows .remove").first.click()
    expect(page.locator("#study-rows .remove")).to_have_text(["Delete", "Delete"])
    page.keyboard.press("Escape")
    type_moves(page, "bS1 wS1-")
    assert "2. bS1" in study.saved() and len(study.files()) == 2


def double_clicks(study: Study) -> None:
    page = study.page
    page.locator("#moves tr").first.dblclick(delay=200)
    expect(page.locator("#verdict")).to_contain_text("1. ")
    expect(page.locator("#plies button")).to_have_count(1)
    assert study.files() == []
    type_moves(page, "s 1", "s 1", "q 1")
    page.dblclick("#delete", delay=100)
    study.saved()
    expect(page.locator("#plies button")).to_have_count(3)
    page.get_by_role("button", name="Practise").dblclick(delay=100)
    expect(page.locator("#repertoire option")).to_have_text(["Study 1"])
    page.click("#repertoire-form button")
    page.click("#drill-answer")
    page.dblclick("#drill-next", delay=200)
    expect(page.locator("#drill-title")).to_have_text("Task 2 of 2")
    expect(page.locator("#drill-answer")).to_be_visible()
    assert (study.folder / "progress.jsonl").read_text(encoding="utf-8").count("\n") == 1


def reloading_in_a_drill(study: Study) -> None:
    page = study.page
    type_moves(page, "wS1", "bS1 wS1-", "wQ -wS1")
    study.saved()
    study.menu("Practise")
    expect(page.locator("#repertoire option")).to_have_count(1)
    page.click("#repertoire-form button")
    expect(page.locator("#drill-title")).to_have_text("Task 1 of 2")
    type_moves(page, "wG1")
    expect(page.locator("#drill-again")).to_be_visible()
    page.reload()
    expect(page.locator("#drill-status")).to_contain_text("not in your repertoire")
    expect_at(page, "1.wG1")
    page.click("#drill-again")
    expect(page.locator("#drill-prompt")).to_contain_text("White to move")
    type_moves(page, "wS1")
    page.click("#drill-analyse")
    expect(page.locator("#drill-resume")).to_be_visible()
    page.reload()
    page.click("#drill-resume")
    expect(page.locator("#drill-title")).to_have_text("Task 2 of 2")
    page.go_back()
    expect(page.locator("#drill-resume")).to_be_visible()
    page.go_back()
    expect(page.locator("#drill-title")).to_be_visible()
    expect(page.locator("#drill-title")).to_have_text("Task 2 of 2")
    type_moves(page, "wQ -wS1")
    page.click("#drill-next")
    expect(page.locator("#drill-title")).to_have_text("The round is over")
    paste(page, WIN_IN_ONE)
    page.click("#drill-resume")
    expect(page.locator("#drill-status")).to_be_visible()
    page.reload()
    expect(page.locator("#drill-status")).to_contain_text("1 of 2 right")
    assert (study.folder / "progress.jsonl").read_text(encoding="utf-8").count("\n") == 2


def on_a_phone(study: Study) -> None:
    page = study.page
    page.set_viewport_size({"width": 390, "height": 800})
    paste(page, club_game(study, 2))
    for control in ["#review-start", "#turning-points button", "#examples button"]:
        page.locator(control).last.tap()
        expect(page.locator("#table")).to_be_in_viewport(ratio=0.99)
    for is_on in (True, False):
        page.wait_for_timeout(600)
        page.tap("#pins")
        colour = page.evaluate("getComputedStyle(pins).backgroundColor")
        assert (colour != "rgba(0, 0, 0, 0)") == is_on, colour
    page.click("#save")
    study.saved()
    study.menu("Studies")
    expect(page.locator("#study-rows .remove")).to_be_in_viewport(ratio=1)
    # A tap beside a dialog closes it, and does not press the button that lies there.
    page.locator("#delete").evaluate("own => own.scrollIntoView({ block: 'end' })")
    text = study.saved()
    page.touchscreen.tap(*middle(page.locator("#delete")))
    expect(page.locator("#studies-dialog")).to_be_hidden()
    page.evaluate(SETTLED)
    assert study.saved() == text


def changing_the_variant(study: Study) -> None:
    page = study.page
    paste(page, "Base+MLP:w:wPwQbQbM")
    study.menu("New")
    page.click("#new-setup")
    cells = page.locator("#hive .cell")
    for variant, count in [("Base", 2), ("Base+MLP", 4), ("Base", 2)]:
        page.select_option("#setup-variant", variant)
        expect(cells).to_have_count(count)
    page.click("#setup-undo")
    expect(cells).to_have_count(4)
    expect(page.locator("#setup-variant")).to_have_value("Base+MLP")


def sharing_a_stack(study: Study) -> None:
    page = study.page
    paste(page, "Base:b:wQwS1+bB1+wB1bQ")
    page.evaluate(CATCH_PICTURE)
    expect(page.locator(".suggested").first).to_be_attached()
    study.menu("Share")
    page.check("#with-engine")
    expect(page.locator("#picture")).to_have_attribute("src", re.compile("^data:image/png"))
    drawn = page.evaluate("drawn")
    for part in ["#wS1", "#bB1", "#wB1", "#wA1", "#bA1", "Black to move", "wB1 on bB1 on wS1"]:
        assert drawn.count(part) == 1, (part, drawn)
    tiles = [part for part in drawn if re.match("#[wb][A-Z]", part)]
    assert len(tiles) == len(set(tiles)), tiles


def a_missed_win(study: Study) -> None:
    page = study.page
    paste(page, WIN_IN_ONE)
    type_moves(page, "wB1 wA1-")
    expect(page.locator("#verdict")).to_contain_text(
        re.compile("could win at once|misses a forced")
    )
    expect(page.locator("#verdict .good")).to_have_count(0)


def reviewing_with_own_marks(study: Study) -> None:
    page = study.page
    rows = study.rows("review", f"{study.games}#2", "--nodes", "2000", "--no-cache")
    text = re.sub(r"(?m)^\d+\. .*$", r"\g<0>!", club_game(study, 2))
    paste(page, re.sub(r"(?m)^(1\. .*)!$", r"\1 $4", text))
    expect(page.locator("#plies button").first).to_contain_text(rows[0]["move"] + "??")
    page.click("#review-start")
    marked = sum(row["mark"] != "" for row in rows)
    expect(page.locator("#graph circle")).to_have_count(marked)
    expect(page.locator("#plies .badge")).to_have_count(marked)
    page.keyboard.press("Home")
    for row in rows[1:]:
        if row["mark"] in ("?", "??"):
            page.keyboard.press("n")
            expect(page.locator("#verdict p").first).to_contain_text(f"{int(row['ply']) + 1}. ")


def beating_the_engine(study: Study) -> None:
    """The winner's own worst move is shown, although the loser's costs more."""
    page = study.page
    rows = study.rows("review", f"{study.games}#2", "--nodes", "2000", "--no-cache")
    winner = rows[0]["result"]
    worst = max((row for row in rows if row["side"] == winner), key=lambda row: float(row["loss"]))
    paste(
        page,
        re.sub(
            f'{winner.title()} ".*"',
            f'{winner.title()} "ann"',
            club_game(study, 2).replace('"ann"', '"x"'),
        ),
    )
    page.click("#review-start")
    expect(page.locator("#verdict")).to_contain_text(f"Next comes {int(worst['ply']) + 1}. ")


def dropping_a_folder(study: Study) -> None:
    page = study.page
    (study.folder / "round/late").mkdir(parents=True)
    files = {
        "a.pgn": "1. wB1\n",
        "late/b.pgn": "1. wA1\n",
        "c.pgn": "1. bQ\n",
        "notes.txt": "hello\n",
    }
    for name, text in files.items():
        (study.folder / "round" / name).write_text(text, encoding="utf-8")
    x, y = middle(page.locator("#board"))
    data = {"items": [], "files": [str(study.folder / "round")], "dragOperationsMask": 1}
    browser = page.context.new_cdp_session(page)
    for kind in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": kind, "x": x, "y": y, "data": data})
    expect(page.locator("#notice")).to_contain_text("Added 2 games")
    expect(page.locator("#notice")).to_contain_text("Left out 1 game that is not valid")
    expect(page.locator("#notice")).to_contain_text("reads in notes.txt")
    expect(page.locator("#trouble")).to_be_hidden()


def many_studies(study: Study) -> None:
    """The folder is listed once, and not once for each study."""
    folder = study.folder / "studies"
    folder.mkdir()
    for number in range(300):
        (folder / f"Study-{number}.pgn").write_text(
            '[GameType "Base"]\n\n1. wS1\n', encoding="utf-8"
        )
    system = ctypes.CDLL(None)
    opened = 0x20
    with open(system.inotify_init1(os.O_NONBLOCK), "rb") as events:
        system.inotify_add_watch(events.fileno(), bytes(folder), opened)
        study.menu("Studies")
        expect(study.page.locator("#study-rows tr")).to_have_count(300)
        opened_folder = (0x40000000 | opened).to_bytes(4, "little")
        assert os.read(events.fileno(), 1 << 20).count(opened_folder) == 1


CHECKS = [
    recording_with_a_result,
    a_result_against_the_board,
    adding_a_review_twice,
    verdicts_and_arrows_outlast_undo,
    commenting_without_the_server,
    deleting_studies,
    double_clicks,
    reloading_in_a_drill,
    on_a_phone,
    changing_the_variant,
    sharing_a_stack,
    a_missed_win,
    reviewing_with_own_marks,
    beating_the_engine,
    dropping_a_folder,
    many_studies,
]
