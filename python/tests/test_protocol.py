"""One suite for `hivetool uhp` and for a Python bot, and then what only a bot has."""

import contextlib
import signal
import subprocess
import sys
import textwrap
import time

import pytest

from hivetool import Board
from support import COMMAND, ROOT

BOT = """
import hivetool

engine = hivetool.Engine()
hivetool.serve_uhp(engine.play, analyze=engine.analyze, name="mine")
"""
ENGINES = {"command": [*COMMAND, "uhp"], "bot": [sys.executable, "-c", BOT]}
SHORT = "Base;InProgress;White[3];wS1;bS1 wS1-;wQ -wS1;bQ bS1-"
ENDLESS = "bestmove time 99:00:00"

on_unix = pytest.mark.skipif(sys.platform == "win32", reason="it sends a Unix signal")


def case(name):
    return (ROOT / "tests/cases/rules" / f"{name}.txt").read_text().strip()


class Client:
    def __init__(self, process):
        self.process = process
        self.greeting = self.answer()

    def send(self, line):
        print(line, file=self.process.stdin, flush=True)

    def answer(self):
        lines = []
        while (line := self.process.stdout.readline()) != "ok\n":
            assert line, "the engine has ended"
            lines.append(line.rstrip("\n"))
        return "\n".join(lines)

    def __call__(self, line):
        self.send(line)
        return self.answer()

    def start_search(self, line):
        self.send(line)
        # There is no sign that a search has begun.
        time.sleep(0.5)


@contextlib.contextmanager
def running(line):
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen(line, encoding="utf-8", **pipes) as process:
        try:
            yield Client(process)
        finally:
            process.kill()


def bot(script):
    return running([sys.executable, "-c", "import hivetool, sys\n" + textwrap.dedent(script)])


@pytest.fixture(params=ENGINES)
def engine(request):
    with running(ENGINES[request.param]) as client:
        yield client


def test_a_session_follows_the_protocol(engine):
    assert engine.greeting.startswith("id ")
    assert engine.greeting.endswith("\nMosquito;Ladybug;Pillbug")
    assert engine("info") == engine.greeting
    assert engine("validmoves").startswith("err there is no game")
    assert engine("newgame") == "Base;NotStarted;White[1]"
    assert engine("validmoves") == "wS1;wB1;wG1;wA1"
    assert engine("play wQ").endswith("[queen-first]")
    assert engine("play wA3") == "Base;InProgress;Black[1];wA3"
    assert engine("pass").startswith("invalidmove ")
    assert engine("undo") == "Base;NotStarted;White[1]"
    assert engine("newgame Base+PLM") == "Base+MLP;NotStarted;White[1]"
    assert "analyze" in engine("help")
    engine.send("exit")
    assert engine.process.wait(timeout=120) == 0


def test_a_bad_line_gets_err_and_changes_nothing(engine):
    engine(f"newgame {SHORT}")
    options = engine("options")
    for line in [
        *("", "dance", "play", "undo 7", "undo x", "newgame Base+X", "validmoves now"),
        *("newgame Base;InProgress;Black[1];bQ", "bestmove", "bestmove nodes 0", "analyze time 5"),
        *("options get x", "options set x 1", "options set Rules x", "options set Lines 0"),
    ]:
        assert engine(line).startswith("err "), line
    assert (engine("undo 0"), engine("options")) == (SHORT, options)


def test_newgame_loads_any_valid_game_and_play_keeps_the_rules(engine):
    opened = "Base;InProgress;Black[1];wQ"
    assert engine(f"newgame {opened}") == opened
    assert "bQ" not in engine("validmoves")
    assert engine("play bQ wQ-").endswith("[queen-first]")
    assert engine("analyze depth 2").startswith("cand b")
    assert engine("options set Rules standard").startswith("Rules;enum;standard;tournament;")
    assert engine("play bQ wQ-") == "Base;InProgress;White[2];wQ;bQ wQ-"
    engine("options set Rules tournament")
    assert engine("bestmove depth 1").startswith("w")
    engine("undo 2")
    assert engine("play wQ").endswith("[queen-first]")

    past = Board(case("cycle-of-six-plies"))
    past.push(next(move for move in past.legal_moves() if move.kind == "place"))
    assert engine(f"newgame {past.game_string()}") == past.game_string()
    assert past.is_legal(engine("bestmove nodes 100"))
    assert ";Draw;" in engine("undo")
    assert engine("newgame Base:w:wQbQ;InProgress").startswith("Base:w:wQbQ;")


def test_repetition_can_be_turned_off(engine):
    assert ";Draw;" in engine(f"newgame {case('cycle-of-six-plies')}")
    assert (
        engine("bestmove depth 1") == engine("validmoves") == "err the game is over: it is a draw"
    )
    engine("options set Repetition off")
    assert ";InProgress;" in engine(f"play {engine('bestmove depth 1')}")


def test_a_forced_pass_is_played(engine):
    engine(f"newgame {case('forced-pass')}")
    engine("undo")
    assert engine("validmoves") == engine("bestmove depth 2") == "pass"


def test_several_lines_are_different_moves(engine):
    engine("newgame Base+MLP;InProgress;Black[1];wL")
    assert engine("options set Lines 3") == "Lines;int;3;1;1;1000"
    lines = [line.split(" | ") for line in engine("analyze nodes 500").splitlines()]
    assert len({move.split()[1] for move, _, _ in lines}) == len(lines) == 3
    for move, chance, line in lines:
        assert 0 <= float(chance.removeprefix("winprob ")) <= 100
        assert line.removeprefix("pv ").startswith(move.removeprefix("cand "))
        Board("wL;" + line.removeprefix("pv "))


def test_stop_ends_a_search_with_a_move(engine):
    engine(f"newgame {SHORT}")
    engine.start_search(ENDLESS)
    assert Board(SHORT).is_legal(engine("stop"))
    engine.send("stop")
    assert engine("undo 0") == SHORT


@on_unix
def test_ctrl_c_ends_a_search_and_at_other_times_the_engine(engine):
    engine(f"newgame {SHORT}")
    engine.start_search(ENDLESS)
    engine.process.send_signal(signal.SIGINT)
    assert Board(SHORT).is_legal(engine.answer())
    assert engine("undo 0") == SHORT
    engine.process.send_signal(signal.SIGINT)
    assert engine.process.wait(timeout=120) == -signal.SIGINT


def test_a_bot_gets_its_options_and_its_own_default_limits(capfd):
    script = """
        def choose(board, options, time, depth=3, *, nodes):
            print(options, time, depth, nodes, flush=True)
            return board.legal_actions()[0]

        options = {
            "Greedy": True,
            "Width": hivetool.Option(4, 1, 9),
            "Noise": hivetool.Option(0.5, 0, 1),
            "Style": hivetool.Option("calm", choices=["calm", "Wild"]),
        }
        new_game = lambda board: print("new", board.variant, board.ply(), flush=True)
        hivetool.serve_uhp(choose, options=options, new_game=new_game, repetition="off")
    """
    with bot(script) as engine:
        assert engine("options").splitlines()[1:] == [
            "Repetition;enum;off;off;symmetric;fixed;off",
            "Lines;int;1;1;1;1000",
            "Greedy;bool;True;True",
            "Width;int;4;4;1;9",
            "Noise;double;0.5;0.5;0;1",
            "Style;enum;calm;calm;calm;Wild",
        ]
        for wrong in ("Width 10", "Width 2.5", "Noise nan", "Style odd", "Greedy 1"):
            assert engine(f"options set {wrong}").startswith("err ")
        for right in ("greedy false", "Width 9", "Noise 0.25", "Style wild"):
            engine(f"options set {right}")
        engine(f"newgame {SHORT}")
        engine("bestmove seconds 2")
        engine("bestmove depth 7")
        assert engine("analyze depth 1") == "err this engine cannot analyze"
    options = {"Greedy": False, "Width": 9, "Noise": 0.25, "Style": "Wild"}
    printed = ["new Base 4", f"{options} 2.0 3 None", f"{options} None 7 None"]
    assert capfd.readouterr().err.splitlines() == printed


@pytest.mark.parametrize(
    "options",
    ["{'Rules': 1}", "{'a b': 1}", "{'A': hivetool.Option(0, 1, 2)}", "{'A': 'word'}"],
)
def test_an_option_that_cannot_be_is_refused_at_the_start(options):
    script = f"import hivetool; hivetool.serve_uhp(print, options={options})"
    line = [sys.executable, "-c", script]
    done = subprocess.run(line, input="", capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (1, "")
    assert "ValueError: the option" in done.stderr


def test_a_failure_costs_a_bot_one_answer(capfd):
    script = """
        def choose(board, depth):
            board.pop()
            return [lambda: 1 / 0, lambda: "wQ bQ", lambda: None, sys.exit][depth - 1]()

        def analyze(board, depth):
            one = {"moves": board.legal_moves()[:1], "chance": 0.25}
            return [[], [one | {"chance": 25}], [one | {"moves": ["pass"]}], [one, one]][depth - 1]

        hivetool.serve_uhp(choose, analyze=analyze)
    """
    with bot(script) as engine:
        engine(f"newgame {SHORT}")
        engine("options set Lines 2")
        for depth in (1, 2, 3):
            assert engine(f"bestmove depth {depth}").startswith("err ")
            assert engine(f"analyze depth {depth}").startswith("err ")
        assert engine("analyze depth 4") == "cand wQ /wS1 | winprob 25.0 | pv wQ /wS1"
        assert engine("undo 0") == SHORT
        engine("bestmove depth 4")
        assert engine.process.wait(timeout=120) == 0
    assert "ZeroDivisionError" in capfd.readouterr().err


def test_a_bot_sees_that_its_time_is_up_and_has_a_whole_board():
    script = """
        import pickle

        def choose(board, stop):
            twin = pickle.loads(pickle.dumps(board))
            assert len(twin.move_stack) == board.transform(3).ply() == 2
            assert pickle.loads(pickle.dumps(board.to_game())).board(-1).ply() == 2
            while not stop():
                pass
            return twin.legal_moves()[0]

        hivetool.serve_uhp(choose)
    """
    with bot(script) as engine:
        engine("newgame Base;InProgress;White[2];wQ;bQ wQ-")
        assert engine("bestmove seconds 0.05").startswith("w")
