import shlex
import sys

import pytest

import hivetool
from hivetool import Engine
from support import CLUB, COMMAND, random_game, run, run_csv, run_json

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


def test_a_time_goes_with_a_depth_or_nodes():
    board, engine = random_game(15, plies=20), Engine()
    assert engine.analyze(board, nodes=900, time=1000) == engine.analyze(board, nodes=900)
    assert engine.analyze(board, depth=2, time=1000) == engine.analyze(board, depth=2)
    assert engine.analyze(board, nodes=10**15, time=0.01)["nodes"] < 10**7
    assert engine.analyze(board, depth=60, time=0.01)["depth"] < 60
    assert board.is_legal(engine.play(board, time=1e6, stop=lambda: True))
    with pytest.raises(ValueError, match="nodes and depth"):
        engine.play(board, nodes=1, depth=1)


def test_the_net_gives_a_chance_and_a_prior():
    engine, errors, hits = Engine(), [], []
    for game in list(hivetool.read(CLUB, ending="surround"))[:20]:
        board = game.board(game.plies // 2)
        prior, best = engine.prior(board), engine.analyze(board, depth=2)["lines"][0]
        assert sorted(prior, key=lambda move: move.action) == board.legal_moves()
        assert sum(prior.values()) == pytest.approx(1)
        assert list(prior.values()) == sorted(prior.values(), reverse=True)
        hits.append(board.parse_move(best["moves"][0]) in list(prior)[:5])
        errors.append(abs(engine.evaluate(board) - best["chance"]))
        end = game.board(-1)
        assert (engine.evaluate(end), engine.prior(end)) == (end.turn == game.result, {})
    assert sum(hits) > 10
    assert sum(errors) / len(errors) < 0.15


def test_forced_wins_are_those_of_tactics():
    rows = run_csv("tactics", CLUB, "--depth", "3", "--max-plies", "36")
    assert {row["win_in"] for row in rows} >= {"1", "3"}
    for row in rows:
        board, plies = hivetool.Board(row["position"]), int(row["win_in"])
        assert plies == 1 or Engine().forced_win(board, plies=plies - 1) is None
        winner, line = board.turn, Engine().forced_win(board, plies=3)
        for move in line:
            board.push(move)
        assert (len(line), board.outcome().winner) == (plies, winner)
