"""check_study.py HIVETOOL [NAME...]: uses the study board in Chromium, against the real server."""

import re
import shutil
import sys
from pathlib import Path

import study_mistakes
from playwright.sync_api import expect, sync_playwright
from study_page import (
    BUTTONS_ON_BOARD,
    DROP,
    HOSTILE,
    WIN_IN_ONE,
    Study,
    drag,
    expect_at,
    middle,
    paste,
    pinch,
    studying,
    tap,
    type_moves,
)

ANSWER = """async () => {
    const [{ ask }, { state }] = await Promise.all(["api", "state"].map(name => import(`./study/${name}.js`)));
    return (await ask("answer", { task: state.drill.tasks[state.drill.index], tried: null })).line[0];
}"""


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
    page.locator("#plies aside button").last.click(button="right")
    page.get_by_text("Make it the main line").click()
    assert f"2. bA1 wS1-\n( 2. bG1 \\wS1 )\n3. wQ -wS1!?\n{{ {HOSTILE} }}" in study.saved()
    page.click("#delete")
    assert "wQ" not in study.saved()
    page.keyboard.press("Control+z")
    assert "wQ -wS1!?" in study.saved()
    page.reload()
    expect_at(page, "3.wQ -wS1!?")
    expect(page.locator("#comment")).to_have_value(HOSTILE)

    type_moves(page, "bQ bA1-")
    page.focus("#typed")
    page.keyboard.press("ArrowLeft")
    expect_at(page, "3.wQ")
    page.keyboard.press("Control+z")
    expect(page.locator("#plies")).not_to_contain_text("bQ")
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
    page.click("#swap")
    assert middle(page.locator("#white-hand"))[1] < middle(page.locator("#black-hand"))[1]


def throws_and_climbs(study: Study) -> None:
    page = study.page
    paste(page, "Base+P:w:bA1wPwQbQ")
    tap(page, "[data-stack=wP]")
    expect(page.locator("#hive .option")).to_have_count(1)
    tap(page, "[data-stack=bA1]")
    tap(page, ".target")
    expect_at(page, "1.bA1")
    paste(page, "Base:w:wB1wQbQ")
    drag(page, "[data-stack=wB1]", "[data-stack=wQ]")
    expect(page.locator("[data-stack='wQ wB1']")).to_have_count(1)


def engine(study: Study) -> None:
    page = study.page
    expect(page.locator("#lines div")).to_have_count(3)
    page.click("#engine-switch")
    study.expect_idle()
    page.click("#engine-switch")
    paste(page, WIN_IN_ONE)
    expect(page.locator("#standing")).to_have_text("White wins within 1 ply")
    expect(page.locator(".first .arrow")).to_have_count(1)
    page.locator("#lines button").first.click()
    expect(page.locator("#verdict")).to_contain_text("White wins")
    page.click("#previous")
    type_moves(page, "wB1 wA1-")
    page.click("#previous")
    expect(page.locator("#plies aside")).to_contain_text("wB1")
    paste(page, "wS1;bS1 wS1-")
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
    page.click("#query-help summary")
    expect(page.locator("#query-help")).to_contain_text("white_mobility")
    for example in page.locator("#query-examples button").all():
        with page.expect_response("**/api/games") as listing:
            example.click()
        assert listing.value.ok
    page.focus("#filter-player")
    expect(page.locator("#players option[value=ann]")).to_have_count(1)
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
    expect(page.locator("#hive .suggested.better")).to_have_count(1)
    assert study.files() == []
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

    page.go_back()
    expect(page.locator("#saved")).to_have_text("Saved")
    expect_at(page, "1.")

    page.evaluate(DROP, "1. wS1\n\n1. wG1\n\n1. wG1\n2. bG1 wQ-\n")
    expect(page.locator("#game-count")).to_contain_text("202 of 202 games")
    expect(page.locator("#notice")).to_contain_text("dropped.pgn#3: Ply 2 is refused (line 6)")
    page.evaluate(DROP, study.games.read_text(encoding="utf-8"))
    expect(page.locator("#notice")).to_contain_text("Left out 200 duplicates")
    page.keyboard.press("Escape")
    paste(page, "hello there")
    expect(page.locator("#notice")).to_contain_text("no game or position")

    page = study.restart("--threads", "2")
    study.menu("Practise")
    page.fill("#my-name", "cy")
    with page.expect_response("**/api/remember_name"):
        page.keyboard.press("Tab")
    page = study.restart("--threads", "2")
    study.menu("Games")
    expect(page.locator("#filter-player")).to_have_value("cy")
    page.fill("#filter-player", "")
    expect(page.locator("#game-count")).to_contain_text("202 of 202 games")
    page.click("#drops summary")
    page.click("#drop-rows button")
    expect(page.locator("#drop-rows button")).to_have_text("Undo")
    page.select_option("#sort", "length")
    expect(page.locator("#game-count")).to_contain_text("200 of 200 games")
    page.go_back()
    expect(page.locator("#games-dialog")).to_be_hidden()
    expect(page.locator("#title")).to_have_text("Study")


def a_single_game(study: Study) -> None:
    expect(study.page.locator("#title")).to_have_text("Study")
    study.input = f"{study.games}#3"
    (game,) = study.rows("games", study.input)
    page = study.restart()
    expect(page.locator("#title")).to_contain_text(f"{game['white']} vs {game['black']}")
    assert study.files() == []


def recording_and_sharing(study: Study) -> None:
    page = study.page
    study.menu("New")
    page.click("#new-record")
    for name, value in [("White", "ann"), ("Black", HOSTILE), ("Round", "3")]:
        page.fill(f"#details [name={name}]", value)
    page.select_option("#stated", label="Black wins by resignation")
    page.click("#details button")
    expect(page.locator("#details")).to_be_hidden()
    type_moves(page, "wS1", "bS1 wS1-", "wQ -wS1")
    assert '[Round "3"]' in study.saved()
    [game] = study.rows("export", study.folder / "studies", "--rows", "games")
    assert (game["black"], game["result"], game["plies"]) == (HOSTILE, "black", "3"), game
    page.reload()
    expect_at(page, "3.wQ")
    expect(page.locator("#lines")).to_be_hidden()
    type_moves(page, "bQ bS1-")
    page.fill("#comment", "Two lines,\nand [brackets].")
    assert "{ Two lines,[%br]and " in study.saved()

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
    assert "[%arrow 0,0 3,0]" in study.saved()
    study.menu("Share")
    expect(page.locator("#picture")).not_to_have_attribute("src", plain or "")
    study.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.click("#copy-picture")
    expect(page.locator("#notice")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.read().then(([item]) => item.types)") == ["image/png"]
    page = study.restart()
    study.menu("Studies")
    page.get_by_role("button", name=f"ann vs {HOSTILE}").click()
    expect(page.locator("#comment")).to_have_value("Two lines,\nand [brackets].")
    expect(page.locator(".drawn .arrow")).to_have_count(1)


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
    page.click("#setup-cancel")
    expect(page.locator("#setup")).to_be_hidden()
    page.go_back()
    expect(page.locator("#setup")).to_be_visible()
    page.reload()
    page.click("#setup-done")
    study.saved()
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
    type_moves(page, page.evaluate(ANSWER))
    expect(page.locator("#drill-status")).to_contain_text("Right")
    page.click("#drill-stop")
    expect(page.locator("#drill")).to_be_hidden()
    page.keyboard.press("w")
    page.click("#new-board")
    expect(page.locator("#plies button")).to_have_count(0)

    type_moves(page, "wS1", "bS1 wS1-", "wQ -wS1")
    study.saved()
    study.menu("Practise")
    expect(page.locator("#repertoire option")).to_have_count(1)
    page.click("#repertoire-form button")
    expect(page.locator("#drill-title")).to_have_text("Task 1 of 2")
    type_moves(page, "wG1")
    expect(page.locator("#drill-status")).to_contain_text("not in your repertoire")
    page.click("#drill-again")
    expect(page.locator("#drill-prompt")).to_contain_text("White to move")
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
    page.get_by_role("button", name="Another round").click()
    expect(page.locator("#drill-status")).to_contain_text("Nothing is due")
    assert (study.folder / "progress.jsonl").read_text(encoding="utf-8").count("\n") == 4


def preparation(study: Study) -> None:
    page = study.page
    words = ["--white", "ann", "--against", HOSTILE, "--variant", "Base+MLP", "--nodes", "2000"]
    rows = study.rows("openings", study.games, *words, "--depth", "1")
    page.select_option("#whose", "against")
    page.fill("#whose-name", HOSTILE)
    expect(page.locator("#against-heading")).to_have_text(HOSTILE)
    expect(page.locator("#moves tr")).to_have_count(len(rows))
    for row in rows:
        cells = page.locator("#moves tr", has_text=row["move"]).locator("td")
        expect(cells.nth(3)).to_have_text(re.compile(f"^{row['against_games']}(scores|$)"))

    study.menu("Practise")
    page.fill("#opponent", "nobody")
    page.click("#preparation-form button")
    expect(page.get_by_text("has the player")).to_be_visible()
    page.fill("#opponent", HOSTILE)
    page.click("#preparation-form button")
    aims = page.locator("#aims li", has_text="As White")
    expect(aims.first).to_contain_text("game", timeout=60_000)
    line = aims.last.locator("strong").inner_text().split("; ")
    aims.last.get_by_text("Show").click()
    expect(page.locator("#plies button")).to_have_count(len(line))
    assert study.files() == []

    # Each line joins one study, and is in it once.
    for aim in (aims.last, aims.first, aims.last):
        study.menu("Practise")
        aim.get_by_text("Save and drill").dblclick()
        expect(page.locator("#drill-prompt")).to_contain_text("White to move")
        page.click("#drill-stop")
    [file] = study.files()
    saved = file.read_text(encoding="utf-8")
    assert saved.count("As White:") == 2 and all(move in saved for move in line), saved


def judged_list(study: Study) -> None:
    page = study.page
    query = "plies < 30 and won and my_chance < 0.3"
    rows = study.rows("games", study.games, "--player", "ann", "--where", query, "--nodes", "2000")
    assert rows
    study.menu("Games")
    page.fill("#query", query)
    expect(page.locator("#game-count")).to_have_text(f"{len(rows)} of 200 games.", timeout=60_000)


def nothing_is_lost(study: Study) -> None:
    page, other = study.page, study.new_tab()
    type_moves(page, "wS1")
    study.saved()
    other.get_by_role("button", name="Studies").click()
    other.locator("#study-rows button").first.click()
    expect_at(other, "1.wS1")
    type_moves(other, "bA1 wS1-")
    type_moves(page, "bG1 wS1-")
    assert "2. bA1 wS1-\n( 2. bG1 wS1- )" in study.saved()
    [file] = study.files()
    file.write_text("1. wB1\n", encoding="utf-8")
    type_moves(page, "wQ -wS1")
    expect(page.locator("#notice")).to_contain_text("your version is saved as a new one")

    staged = study.folder / "studies/.hivetool-study"
    staged.symlink_to("/dev/full")
    page.fill("#comment", "first")
    expect(page.locator("#trouble")).to_contain_text("No space left")
    page.set_viewport_size({"width": 390, "height": 664})
    page.locator("#book").scroll_into_view_if_needed()
    expect(page.get_by_text("Not saved", exact=True)).to_be_in_viewport(ratio=1)
    staged.unlink()
    assert "{ first }" in study.saved()


def any_window(study: Study) -> None:
    page = study.page
    paste(page, WIN_IN_ONE)
    for width, height in [(340, 640), (390, 664), (800, 600), (1280, 720), (2560, 1400)]:
        page.set_viewport_size({"width": width, "height": height})
        middle(page.locator("#hive"))
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        for part in ["#hive", "#white-hand", "#black-hand", "#verdict", "#previous", "#next"]:
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
        assert page.evaluate(BUTTONS_ON_BOARD) == []
    page.set_viewport_size({"width": 390, "height": 664})
    assert pinch(page) > 1.5
    assert study.files() == []
    assert (
        page.locator("#bar button, main button[id]").evaluate_all(
            "all => all.filter(own => !own.dataset.key).map(own => own.id)"
        )
        == []
    )
    background = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(background)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(background) != light


def main() -> None:
    checks = [moves_and_lines, throws_and_climbs, engine, games_and_review, recording_and_sharing]
    checks += [setting_up, sparring, drills, preparation, judged_list, nothing_is_lost, any_window]
    checks += [a_single_game, *study_mistakes.CHECKS]
    flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        for check in checks:
            if sys.argv[2:] and check.__name__ not in sys.argv[2:]:
                continue
            with studying(Path(sys.argv[1]).resolve(), browser) as study:
                check(study)
    print("the study board works in Chromium")


if __name__ == "__main__":
    main()
