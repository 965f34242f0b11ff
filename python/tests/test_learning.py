from itertools import pairwise

import numpy as np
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
        actions = np.array([chance.choice(np.flatnonzero(mask)) for mask in batch.action_mask()])
        for index, step in enumerate(zip(*batch.step(actions))):
            board, mover = boards[index], boards[index].turn
            board.push(actions[index])
            outcome = board.outcome()
            reward = 0 if not (outcome and outcome.winner) else 1 if outcome.winner == mover else -1
            assert step == (reward, bool(outcome), not outcome and board.ply() == 150)
            seen.add(step)
            if any(step):
                boards[index] = Board("Base")
        assert list(batch) == boards
    assert {(1, True, False), (0, False, True)} <= seen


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
