"""check_firefox.py HIVETOOL: a short pass in Firefox over the study board and a review's page.

Playwright drives only its own build of Firefox, so this uses Firefox's own driver.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from marionette_driver import By, Wait  # type: ignore[import-untyped]
from marionette_driver.marionette import Marionette  # type: ignore[import-untyped]

ROOT = Path(__file__).resolve().parent.parent


def use(firefox: Marionette, address: str, review: Path) -> None:
    def expect(selector: str, text: str = "") -> None:
        script = "return document.querySelector(arguments[0])?.textContent.includes(arguments[1])"
        is_there = Wait(firefox, timeout=60).until
        is_there(lambda _: firefox.execute_script(script, [selector, text]), message=selector)

    def press(*selectors: str) -> None:
        """Clicks one element, or drags it to a second."""
        pointer = firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        for index, selector in enumerate(selectors):
            expect(selector)
            # The board glides to its new view.
            pointer.pause(400).pointer_move(
                0, 0, origin=firefox.find_element(By.CSS_SELECTOR, selector)
            )
            if index == 0:
                pointer.pointer_down()
            if index == len(selectors) - 1:
                pointer.pointer_up()
            pointer.perform()
            pointer = firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})

    firefox.set_window_rect(width=1360, height=760)
    firefox.navigate(address)
    expect("#lines button")
    expect("#reached", "games reach")
    press("#white-hand .movable[data-piece=wS1]")
    press(".target")
    press("#black-hand .movable[data-piece=bG1]", ".target")
    expect("#verdict", "2. bG1")
    expect("#saved", "Saved")
    firefox.refresh()
    expect("#plies [aria-current]", "2.bG1")
    press("[data-opens=games-dialog]")
    press("#game-rows button")
    expect("#title", " vs ")
    press("#review-start")
    expect("#graph circle")
    press("[data-opens=share-dialog]")
    expect("#picture[src^='data:image/png']")
    firefox.navigate(review.as_uri())
    expect("#verdict", "Better:")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        review = Path(folder) / "review.html"
        words = ["review", str(ROOT / "data/club.pgn#2"), "--nodes", "300", "--no-cache"]
        subprocess.run([sys.argv[1], *words, "-o", str(review)], check=True)
        flags = ["--no-open", "--no-cache", "--nodes", "2000", "--data-dir", folder]
        command = [sys.argv[1], "study", str(ROOT / "data/club.pgn"), *flags]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
            try:
                assert server.stdout
                program = shutil.which("firefox-esr")
                firefox = Marionette(bin=program, headless=True, gecko_log=f"{folder}/log")
                try:
                    firefox.start_session()
                    use(firefox, server.stdout.readline().strip(), review)
                finally:
                    firefox.cleanup()
            finally:
                server.kill()
    print("the study board works in Firefox")


if __name__ == "__main__":
    main()
