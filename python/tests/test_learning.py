import pickle
from itertools import pairwise

import numpy as np
import polars
import pyarrow
import pytest
from pettingzoo.test import api_test

import hivetool
from hivetool import PIECES, Board, BoardBatch
from hivetool.pettingzoo import env
from support import CLUB, random_boards

SIDES = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)]


def longest_hive():
    board = Board("wQ;bQ wQ-")
    for last, piece in pairwise(PIECES[:14]):
        board.push(f"{piece} -{last}")
        board.push(f"b{piece[1:]} b{last[1:]}-")
    return board


def stacks_in(planes, origin):
    stacks = {}
    for piece, r, q in sorted(np.argwhere(planes[:28]).tolist(), key=lambda at: planes[tuple(at)]):
        stacks.setdefault((q + origin[0], r + origin[1]), []).append(PIECES[piece])
    return stacks


def tops(board, plane):
    left, top = board.planes_origin()
    return {board.piece_at((q + left, r + top)) for r, q in np.argwhere(plane).tolist()}


def test_planes_lose_nothing():
    boards = random_boards(16) + [longest_hive().transform(way) for way in range(12)]
    for board in boards:
        planes, origin = board.planes(), board.planes_origin()
        assert planes.shape == hivetool.PLANES_SHAPE
        assert stacks_in(planes, origin) == board.piece_map()
        for plane, colour in ((28, "w"), (29, "b")):
            on_top = {stack[-1] for stack in board.piece_map().values()}
            assert tops(board, planes[plane]) == {piece for piece in on_top if piece[0] == colour}
        assert tops(board, planes[30]) == set(board.pinned())
        assert tops(board, planes[31]) == {board.resting_piece()} - {None}
        flags = [board.turn == "black", *(bug in board.variant for bug in "MLP")]
        assert planes[32:].mean(axis=(1, 2)).tolist() == flags
        assert np.flatnonzero(board.action_mask()).tolist() == board.legal_actions()


def test_the_graph_has_each_contact():
    for board in random_boards(8, step=5):
        expected = set()
        for (q, r), stack in board.piece_map().items():
            for place, (east, south) in enumerate(SIDES):
                beside = board.stack_at((q + east, r + south))
                expected |= {(piece, own, place) for piece in beside for own in stack}
            for below, above in pairwise(stack):
                expected |= {(above, below, 6), (below, above, 7)}
        graph = board.graph()
        edges = zip(*graph["edge_index"], graph["edge_type"])
        assert {
            (PIECES[first], PIECES[second], place) for first, second, place in edges
        } == expected
        in_hand = [PIECES[index] for index in np.flatnonzero(graph["nodes"][:, 10])]
        assert sorted(in_hand) == sorted(board.hand("white") + board.hand("black"))
        kinds = ["QSBGAMLP"[column] for column in graph["nodes"][:, :8].argmax(axis=1)]
        assert kinds == [piece[1] for piece in PIECES]


def test_a_symmetry_takes_the_moves_along():
    for board in random_boards(4, step=17):
        for way in range(12):
            image, actions = board.transform(way), board.transform_actions(way)
            assert image.canonical() == board.canonical()
            assert sorted(actions.values()) == image.legal_actions()
            for action in list(actions)[::9]:
                played, turned = board.copy(), image.copy()
                played.push(action)
                turned.push(actions[action])
                assert played.transform(way) == turned
    assert len({board.transform(way) for way in range(12)}) == 12


def test_a_batch_plays_as_its_boards_would():
    chance = np.random.default_rng(1)
    batch = BoardBatch(16, "Base", max_plies=150)
    boards = [Board("Base") for _ in range(16)]
    seen = set()
    for _ in range(400):
        assert np.array_equal(batch.planes(), [board.planes() for board in boards])
        assert batch.white_to_move().tolist() == [board.turn == "white" for board in boards]
        legal, offsets = batch.legal_actions()
        sparse = [own.tolist() for own in np.split(legal, offsets[1:-1])]
        assert sparse == [board.legal_actions() for board in boards]
        actions = np.array([chance.choice(np.flatnonzero(mask)) for mask in batch.action_mask()])
        for index, step in enumerate(zip(*batch.step(actions))):
            board, mover = boards[index], boards[index].turn
            board.push(actions[index])
            outcome = board.outcome()
            reward = 0 if not (outcome and outcome.winner) else 1 if outcome.winner == mover else -1
            assert step == (reward, bool(outcome), not outcome and board.ply() == 150)
            seen.add(step)
            assert (index in batch.finished()) == any(step)
            if any(step):
                assert batch.finished()[index].game_string() == board.game_string()
                boards[index] = Board("Base")
        assert list(batch) == boards
    assert {(1, True, False), (0, False, True)} <= seen


def test_a_batch_takes_its_starts_in_turn_and_survives_pickling():
    starts = [Board("wS1"), "Base;wA1", Board("wG1;bG1 wG1-").transform(2)]
    batch = BoardBatch(2, starts, max_plies=3)
    batch[1] = Board("wB1;bB1 wB1-")

    def step(batch):
        batch.step([board.legal_actions()[0] for board in batch])
        return [board.game_string() for board in (*batch, *batch.finished().values())]

    assert step(batch)[1] == starts[2].game_string()
    twin = pickle.loads(pickle.dumps(batch))
    assert twin.finished() == batch.finished() != {}
    assert [step(twin) for _ in range(5)] == [step(batch) for _ in range(5)]
    batch.reset()
    assert (list(batch), batch.finished()) == ([starts[0], Board(starts[1])], {})
    for wrong in ([], next(hivetool.read(CLUB, ending="surround")).board(-1)):
        with pytest.raises(ValueError, match="start"):
            BoardBatch(2, wrong)


def test_arrays_are_written_in_place_or_refused():
    batch = BoardBatch(3, random_boards(1, step=30))
    for kind in (np.uint8, np.float32):
        out = np.ones((3, 36, 12, 12), kind)
        assert batch.planes(crop=12, out=out) is out
        assert np.array_equal(out, batch.planes(crop=12))
    mask = np.ones((3, hivetool.ACTIONS), bool)
    assert np.array_equal(batch.action_mask(out=mask), batch.action_mask())
    frozen = mask.copy()
    frozen.flags.writeable = False
    for wrong in (mask[:2], np.asfortranarray(mask), mask.astype(int), frozen, []):
        with pytest.raises(ValueError, match="out must be"):
            batch.action_mask(out=wrong)


def test_planes_are_cropped_and_seen_from_the_mover():
    for board in [*random_boards(4, step=7), longest_hive()]:
        whole = board.planes()
        for crop in (1, 9, 16):
            left, top = np.subtract(board.planes_origin(crop=crop), board.planes_origin())
            assert np.array_equal(
                board.planes(crop=crop), whole[:, top : top + crop, left : left + crop]
            )
        if board.ply() < 30:
            continue
        # The same position with the colours swapped, which no game reaches while it is young.
        variant, rest = board.position_string().split(":", 1)
        other = Board(f"{variant}:{rest.translate(str.maketrans('wb', 'bw'))}")
        assert np.array_equal(
            board.planes(from_mover=True)[:32], other.planes(from_mover=True)[:32]
        )
        assert np.array_equal(board.planes(from_mover=True), whole) == (board.turn == "white")
        assert sorted(hivetool.swap_colors(board.legal_actions())) == other.legal_actions()


@pytest.mark.parametrize("view", [{}, {"crop": 11, "from_mover": True}])
def test_rows_have_the_planes_of_their_boards(view):
    games = list(hivetool.read(CLUB))[:8]
    rows = hivetool.positions(games, columns="ply,action", planes=True, **view)
    assert rows.columns == ["ply", "action", "planes"]
    planes = pyarrow.table(rows)["planes"].combine_chunks().to_numpy_ndarray()
    boards = [game.board(ply) for game in games for ply in range(game.plies + 1)]
    assert np.array_equal(planes, [board.planes(**view) for board in boards])
    assert len(polars.DataFrame(rows)) == len(boards)


def test_a_transformed_board_has_the_whole_game():
    board = random_boards(1)[-1]
    before = board.game_string()
    image, twice = board.transform(3), board.transform(3).transform(4)
    assert board.game_string() == before
    for turned in (image, twice):
        cells, last = turned.piece_map(), turned.peek()
        assert Board(turned.game_string()) == turned == pickle.loads(pickle.dumps(turned))
        assert turned.pop() == last
        turned.push(last)
        assert (turned.piece_map(), turned.ply()) == (cells, board.ply())


def test_one_illegal_action_stops_the_whole_step():
    batch = BoardBatch(2)
    with pytest.raises(hivetool.IllegalMoveError, match="board 1"):
        batch.step(["wS1", "bS1"])
    assert [board.ply() for board in batch] == [0, 0]


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_environment_passes_the_api_test():
    api_test(env(), num_cycles=400)


def test_the_environment_rewards_the_winner():
    game = next(hivetool.read(CLUB, result="black", ending="surround"))
    environment = env(game.variant)
    environment.reset()
    for move in game.moves:
        environment.step(environment.unwrapped.board.parse_move(move).action)
    assert environment.rewards == {"white": -1, "black": 1}
    assert all(environment.terminations.values())
