import shlex
import sys

import pytest

import hivetool
from hivetool import Engine
from support import CLUB, COMMAND, random_game, run, run_json

BOT = """
import hivetool

def choose(board):
    print("thinking")
    return board.legal_moves()[-1]

hivetool.serve_uhp(choose, name="last")
"""


@pytest.mark.parametrize("level", [3, 10])
def test_the_engine_plays_as_the_command_does(level):
    board = random_game(15, plies=20)
    lines = f"newgame {board.game_string()}\nbestmove nodes 2000\n"
    answer = run("uhp", "--level", level, "--rules", "standard", text=lines).splitlines()[-2]
    assert Engine(level).play(board, nodes=2000) == board.parse_move(answer)


def test_a_win_on_the_spot_is_proven():
    games = hivetool.read(CLUB, ending="surround")
    board = next(game.board(-2) for game in games if game.board(-2).turn == game.result)
    lines = Engine().analyze(board, lines=2, depth=2)["lines"]
    assert len(lines) == 2
    assert (lines[0]["wins_in"], lines[0]["chance"]) == (1, 1)
    board.push(lines[0]["moves"][0])
    with pytest.raises(ValueError, match="over"):
        Engine().play(board)


def test_a_function_becomes_an_engine(tmp_path):
    (tmp_path / "bot.py").write_text(BOT)
    bot = shlex.join([sys.executable, (tmp_path / "bot.py").as_posix()])
    level = shlex.join([*COMMAND, "uhp", "--level", "2"])
    result = run_json("match", "--engine", bot, "--engine", level, "--time", "0.01", "--games", "4")
    assert result["games"] == 4
    assert [engine["forfeits"] for engine in result["engines"]] == [0, 0]
    assert run_json("perft", "--engine", bot, "--games", "5")["faults"] == []
