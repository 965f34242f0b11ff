import copy
import pickle
import random
from xml.etree import ElementTree

import numpy as np
import pytest

import hivetool
from hivetool import Board, GameError, IllegalMoveError
from support import ROOT, as_csv, boards_of, random_boards, random_game, run_csv

OPENING = "wS1;bS1 wS1-;wQ -wS1;bQ bS1-"
SHUFFLE = ["wQ \\wS1", "bQ bS1/", "wQ -wS1", "bQ bS1-"]


def command_rows(games, *command):
    text = "".join(game.game_string() + "\n" for game in games)
    return run_csv(*command, "-", text=text)


def cell(value):
    return as_csv(sorted(map(str, value)) if isinstance(value, list) else value)


def facts(board):
    found = {
        "position": board.position_string(),
        "position_id": board.position_id(),
        "side_to_move": board.turn,
        "legal_actions": board.legal_actions(),
        "legal_move_list": board.legal_moves(),
        "pinned": board.pinned(),
        "true_pins": board.true_pins(),
        "covered": board.covered(),
        "aloft": board.aloft(),
        "rings": board.rings(),
        "gates": board.gates(),
    }
    for side in (hivetool.WHITE, hivetool.BLACK):
        for fact in [
            "hand",
            "movable",
            "mobility",
            "placements",
            "direct_drops",
            "queen_neighbours",
        ]:
            found[f"{side}_{fact}"] = getattr(board, fact)(side)
        found[f"{side}_choked"] = board.is_choked(side)
        found[f"{side}_pillbug_defence"] = board.has_pillbug_defence(side)
    return found


def test_random_games_have_the_facts_of_the_command_line():
    games = [random_game(seed) for seed in range(24)]
    boards = [board for game in games for board in boards_of(game)]
    rows = command_rows(games, "export", "--columns", "all")
    for board, row in zip(boards, rows, strict=True):
        for name, value in facts(board).items():
            expected = row[name].split(";") if isinstance(value, list) else row[name]
            assert cell(value) == cell(expected), (name, board)


def test_random_games_have_the_results_of_the_command_line():
    games = [random_game(seed, plies=600) for seed in range(80)]
    rows = command_rows(games, "validate")
    for game, row in zip(games, rows, strict=True):
        outcome = game.outcome()
        assert row["status"] == "valid"
        assert row["plies"] == str(game.ply())
        assert row["result"] == ((outcome.winner or "draw") if outcome else "unknown")
        assert row["ending"] == (outcome.termination if outcome else "unfinished")
    assert {"white", "black", "unknown"} <= {row["result"] for row in rows}


def test_a_move_its_text_and_its_number_are_one_move():
    for board in random_boards(8, step=7):
        before = board.position_string()
        for move in board.legal_moves():
            for name in (move, str(move), move.action, np.int16(move.action)):
                board.push(name)
                assert board.pop() == move
            if move.piece:
                assert board.find_move(move.piece, move.to_cell) == move
                assert board.cell_of(move.piece) == move.from_cell
        assert board.position_string() == before


def test_exactly_the_legal_actions_are_taken():
    for board in random_boards(4, step=23):
        taken = [action for action in range(-2, hivetool.ACTIONS + 2) if board.is_legal(action)]
        assert taken == board.legal_actions()


def test_a_move_of_another_position_is_refused():
    board = Board("wS1;bS1 wS1-")
    move = board.parse_move("wQ -wS1")
    other = Board("wS1;bG1 wS1-")
    with pytest.raises(IllegalMoveError) as caught:
        other.push(move)
    assert caught.value.code == "other-position"
    other.push(str(move))


def test_a_move_fits_its_position_in_other_coordinates():
    for board in random_boards(4, step=11):
        for move in board.legal_moves():
            played, parsed = board.copy(), Board(board.position_string())
            played.push(move)
            parsed.push(move)
            assert played == parsed
            assert hash(played) == hash(parsed)


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("wS1 bQ-", "one-hive"),
        ("bA1 bQ-", "wrong-turn"),
        ("pass", "pass-with-moves"),
        ("\0é", "bad-move"),
    ],
)
def test_an_illegal_move_names_its_rule_and_changes_nothing(move, code):
    board = Board(OPENING)
    with pytest.raises(IllegalMoveError) as caught:
        board.push(move)
    assert (caught.value.code, caught.value.ply) == (code, 5)
    assert board.game_string() == Board(OPENING).game_string()
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_a_repetition_is_a_draw_until_it_is_taken_back():
    board = Board(OPENING, rules="tournament", repetition="fixed")
    for move in SHUFFLE * 2:
        assert board.outcome() is None
        board.push(move)
    assert (board.result(), board.outcome().termination) == ("1/2-1/2", "repetition")
    assert board.legal_actions() == []
    assert pickle.loads(pickle.dumps(board.outcome())) == board.outcome()
    assert board.copy(stack=False).outcome() is None
    board.pop()
    assert board.result() == "*"


def test_every_form_of_a_position_makes_the_same_board():
    for board in random_boards(8, step=13):
        assert Board(board.game_string()) == board
        assert Board(board.position_string()) == board
        assert eval(repr(board)) == board
        assert Board(board.hop()).position_id() == board.position_id()


def test_copies_and_pickles_keep_the_moves_and_share_nothing():
    for seed in range(8):
        board = random_game(seed)
        for twin in (board.copy(), copy.deepcopy(board), pickle.loads(pickle.dumps(board))):
            assert twin.move_stack == board.move_stack
            twin.pop()
            assert twin != board
        assert pickle.loads(pickle.dumps(board.peek())) == board.peek()


def test_the_pickles_of_release_1_2_open():
    board, move, game = pickle.loads((ROOT / "tests/stored/python.pickle").read_bytes())
    assert board == Board(OPENING, rules="tournament")
    assert board.ply() == 4
    assert move == board.parse_move("wA1 -wQ")
    assert (game.white, game.plies, game.tags) == ("ann", 4, {"Round": "2"})
    outcome = pickle.loads((ROOT / "tests/stored/python-outcome.pickle").read_bytes())
    assert (outcome.winner, outcome.termination) == ("white", "surround")


def test_the_pickles_of_release_2_0_open():
    batch, tree = pickle.loads((ROOT / "tests/stored/python-batch-and-tree.pickle").read_bytes())
    assert list(batch) == [Board("Base;wS1;bS1 wS1-"), Board("Base;wG1;bG1 wG1-")]
    assert batch.finished() == {1: Board("Base;wB1;bB1 wB1-;wQ -wB1")}
    batch.step([board.legal_actions()[0] for board in batch])
    assert list(batch) == [Board("Base;wS1"), Board("Base;wA1")]
    assert tree.to_game().white == "ann"
    assert "1. wS1\n( 1. wB1?! { Odd. } )\n2. bS1 wS1-\n{ White 63% }" in str(tree)


def test_the_picture_is_svg_with_every_piece():
    board = Board(OPENING)
    picture = ElementTree.fromstring(board._repr_svg_())
    assert picture.tag == "{http://www.w3.org/2000/svg}svg"
    assert all(piece in str(board) and piece in board.svg() for piece in ("wS1", "bS1", "wQ", "bQ"))


def test_odd_arguments_raise_ordinary_exceptions():
    odd = [None, -1, 2**70, 1.5, "", "wQ", "white", "\ud800", b"x", (32767, -32768), (0, 0), [], 11]
    board = random_game(7)
    methods = [getattr(board, name) for name in dir(Board) if not name.startswith("_")]
    calls = [(one,) for one in odd] + [(one, other) for one in odd for other in odd]
    refused = 0
    for method in filter(callable, methods):
        for arguments in calls:
            try:
                method(*arguments)
            except (TypeError, ValueError, OverflowError):
                refused += 1
    assert refused > 1000
    with pytest.raises(IndexError):
        Board().pop()


def test_damaged_text_makes_a_board_or_a_game_error():
    chance = random.Random(1)
    board = random_game(15, plies=30)
    refused = 0
    for text in [board.game_string(), board.position_string(), board.hop()] * 300:
        cut = chance.randrange(len(text))
        try:
            damaged = Board(text[:cut] + chance.choice("wbQ1;/-+: é\n") + text[cut + 1 :])
        except GameError:
            refused += 1
        else:
            assert damaged.action_mask().sum() == len(damaged.legal_moves())
    assert refused > 300
