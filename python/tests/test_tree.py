import pickle

import pytest

import hivetool
from hivetool import Board, Game, GameTree, IllegalMoveError
from support import CLUB, run

MOVES = ["wS1", "bS1 wS1-", "wQ -wS1", "bQ bS1-"]


def test_a_tree_is_made_of_a_game_a_board_a_variant_or_a_text():
    game = next(hivetool.read(CLUB))
    assert GameTree(game).to_game() == GameTree(str(game)).to_game() == game
    assert GameTree(game).to_game().address == game.address
    assert GameTree(game.board(-1)).root.mainline_moves() == game.moves
    assert GameTree("Base+L").root.board() == Board("Base+L")
    assert GameTree().root.board() == Board()
    assert GameTree("Base:w:wQbQ").root.board() == Board("Base:w:wQbQ")
    with pytest.raises(IllegalMoveError):
        GameTree("1. wS1 2. bS1 wS1")


def test_what_is_noted_reads_back():
    tree = GameTree("Base")
    last = tree.root.add_line(MOVES, comment="Even.")
    odd = tree.root.add_variation("wB1", comment="Odd.", marks=["?!"])
    last.marks = ["!"]
    last.set_clock(297)
    last.set_emt(1.5)
    ends = (last.board().cell_of("wQ"), last.board().cell_of("bQ"))
    last.set_arrows([ends])
    tree.set_tag("White", "ann")
    tree.set_tag("Black", "bo")
    tree.set_tag("Black", None)
    tree.decide("white", "resignation")
    assert "( 1. wB1?! { Odd. } )" in str(tree)
    assert "[%arrow 0,0 3,0]" in str(tree)
    assert (str(odd.move), odd.is_mainline(), last.is_mainline()) == ("wB1", False, True)
    for twin in (GameTree(str(tree)), pickle.loads(pickle.dumps(tree))):
        end, game = twin.root.end(), twin.to_game()
        assert (end.comment, end.marks, end.clock(), end.emt()) == ("Even.", ("!",), 297, 1.5)
        assert end.arrows() == [ends]
        assert (game.white, game.black) == ("ann", None)
        assert (game.result, game.ending) == ("white", "resignation")


def test_lines_are_promoted_removed_and_restored():
    tree = GameTree(";".join(MOVES))
    root, spider = tree.root, tree.root.next()
    beetle = root.add_main_variation("wB1")
    assert root.variations == [beetle, spider]
    assert root.add_variation("wS2") == root.variation("wS1") == spider
    assert (beetle.parent, beetle.is_end(), tree.to_game().plies) == (root, True, 1)
    root.promote_to_main(spider)
    assert [str(node.move) for node in root.mainline()] == MOVES
    root.remove_variation("wB1")
    assert not root.has_variation("wB1")
    with pytest.raises(ValueError, match="no such move"):
        beetle.comment = "Gone."
    with pytest.raises(KeyError):
        root.variation("wB1")
    assert tree.undo()
    assert beetle.ply() == 1


def test_an_edit_that_is_refused_changes_nothing():
    tree = GameTree(next(hivetool.read(CLUB, ending="surround", result="white")))
    before = str(tree)
    with pytest.raises(IllegalMoveError, match="ply 2"):
        tree.root.add_line(["wA1", "bA1 wA1"])
    for edit in (
        lambda: tree.root.add_variation("wA1", marks=["good"]),
        lambda: tree.root.end().set_clock(-1),
        lambda: tree.decide("black"),
        lambda: tree.decide("draw", "resignation"),
        lambda: tree.set_tag("Date", "soon"),
    ):
        with pytest.raises(ValueError):
            edit()
    assert (str(tree), tree.undo()) == (before, False)


def test_a_review_gives_the_tree_that_the_command_writes():
    address = f"{CLUB}#92"
    tree = hivetool.review(address, nodes=200, tree=True)
    assert tree.to_game() == Game(run("review", address, "--nodes", "200", "--format", "pgn"))
    assert tree.to_game().address == address
    marks = [row["mark"] for row in hivetool.review(tree, nodes=200)["moves"]]
    assert [node.review["mark"] for node in tree.root.mainline()] == marks
