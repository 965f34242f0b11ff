import datetime
import io
import multiprocessing
import os
import pickle
import threading

import duckdb
import pandas
import polars
import pyarrow
import pytest

import hivetool
from hivetool import Board, GameError, ReadWarning
from support import CLUB, DATA, ROOT, as_csv, run_csv, run_json

MISTAKES = ROOT / "examples/mistakes.pgn"


def test_each_kind_of_input_gives_the_same_games():
    games = list(hivetool.read(CLUB))
    assert len(games) > 10
    with CLUB.open("rb") as binary, CLUB.open(encoding="utf-8") as text:
        for given in (str(CLUB), [CLUB], CLUB.read_bytes(), binary, text, games):
            assert [str(game) for game in hivetool.read(given)] == list(map(str, games))
    zipped = io.BytesIO((DATA / "logs.zip").read_bytes())
    assert (
        len(list(hivetool.read(zipped))) == run_json("stats", DATA / "logs.zip")["games"]["valid"]
    )


@pytest.mark.parametrize(
    ("keywords", "flags"),
    [
        ({"where": "my queen thrown"}, ["--where", "my queen thrown"]),
        ({"result": ["white", "draw"], "dedupe": True}, ["--result", "white,draw", "--dedupe"]),
        (
            {"since": datetime.date(2023, 6, 1), "no_bots": True},
            ["--since", "2023-06-01", "--no-bots"],
        ),
        ({"player": "ann", "min_plies": 40}, ["--player", "ann", "--min-plies", "40"]),
    ],
)
def test_the_filters_are_those_of_the_command_line(keywords, flags):
    names = ("source", "index", "white", "result", "plies", "date")
    games = hivetool.read(DATA, **keywords)
    found = [[str(getattr(game, name) or "") for name in names] for game in games]
    assert found
    assert found == [[row[name] for name in names] for row in run_csv("games", DATA, *flags)]


def test_bad_games_are_accounted_for():
    reader = hivetool.read([MISTAKES, CLUB])
    with pytest.warns(ReadWarning):
        games = list(reader)
    rows = [row for row in run_csv("validate", MISTAKES) if row["status"] != "valid"]
    found = [(str(error.index), error.code, str(error.line)) for error in reader.bad_games]
    assert found == [(row["index"], row["error_code"], row["error_line"]) for row in rows]
    assert reader.summary["games"]["found"] == len(games) + len(rows)
    with pytest.raises(GameError, match=r"mistakes.pgn#1, line 10, ply 7: .*one-hive"):
        list(hivetool.read(MISTAKES, strict=True))


def test_reading_is_lazy():
    class Endless:
        def read(self, size):
            return CLUB.read_bytes() + b"\n"

    reader = hivetool.read(Endless())
    assert next(reader).index == 1
    reader.close()
    assert list(reader) == []


def test_an_open_file_is_read_on_the_callers_thread():
    threads = set()

    class Watched(io.BytesIO):
        def read(self, size):
            threads.add(threading.current_thread())
            return super().read(size)

    files = [Watched(CLUB.read_bytes()) for _ in range(2)]
    assert len(list(hivetool.read(files[0]))) == hivetool.stats(files[1])["games"]["valid"]
    assert threads == {threading.current_thread()}


def test_a_file_that_fails_is_reported_but_ctrl_c_is_raised():
    class Failing:
        def __init__(self, error):
            self.error = error

        def read(self, size):
            raise self.error

    reader = hivetool.read([Failing(OSError("the disk is gone")), CLUB])
    with pytest.warns(hivetool.ReadWarning):
        assert len(list(reader)) == len(list(hivetool.read(CLUB)))
    assert ["the disk is gone" in str(error) for error in reader.bad_games] == [True]
    with pytest.raises(KeyboardInterrupt):
        hivetool.stats([Failing(KeyboardInterrupt()), CLUB])


def test_a_wrong_call_says_what_is_wrong():
    with pytest.raises(FileNotFoundError, match="nowhere.pgn"):
        hivetool.read("nowhere.pgn")
    with pytest.raises(TypeError, match="'playr'"):
        hivetool.read(CLUB, playr="ann")
    with pytest.raises(ValueError, match="min_plies"):
        hivetool.read(CLUB, min_plies="many")
    with pytest.raises(ValueError, match="quen"):
        hivetool.read(CLUB, where="my quen thrown")
    with pytest.raises(ValueError, match="plyy"):
        hivetool.positions(CLUB, columns=["plyy"])


def test_a_game_survives_pickling_and_replays():
    for game in hivetool.read(DATA):
        twin = pickle.loads(pickle.dumps(game))
        assert (twin.to_dict(), twin.address) == (game.to_dict(), game.address)
        board = game.board()
        for move in game.moves:
            board.push(move)
        assert board == game.board(-1)


@pytest.mark.parametrize(
    ("keywords", "flags"),
    [
        ({"columns": "all"}, "--columns all"),
        (
            {"rows": "games", "split": "80/10/10", "seed": 3},
            "--rows games --split 80/10/10 --seed 3",
        ),
        ({"augment": True, "sample": 0.05}, "--augment --sample 0.05"),
        ({"canonical": True, "unique": True}, "--canonical --unique"),
    ],
)
def test_the_rows_are_those_of_export(keywords, flags):
    rows = pyarrow.table(hivetool.positions(CLUB, **keywords)).to_pylist()
    found = [{name: as_csv(value) for name, value in row.items()} for row in rows]
    assert found == run_csv("export", CLUB, *flags.split())


def test_data_frames_get_real_lists():
    rows = hivetool.positions(CLUB, columns=["position", "legal_actions", "pinned"])
    tables = [
        list(pandas.DataFrame.from_arrow(rows).itertuples(index=False)),
        polars.DataFrame(rows).rows(),
        duckdb.sql("select * from rows").fetchall(),
    ]
    for table in tables:
        assert len(table) == sum(game.plies + 1 for game in hivetool.read(CLUB))
        for position, actions, pinned in table[::20]:
            assert sorted(actions) == Board(position).legal_actions()
            assert list(pinned) == Board(position).pinned()


def test_the_analyses_give_the_json_of_their_commands():
    cup = ROOT / "examples/cup.pgn"
    assert hivetool.stats(DATA, by="variant") == run_json("stats", DATA, "--by", "variant")
    assert hivetool.stats(DATA, player="ann") == run_json("stats", DATA, "--player", "ann")
    assert hivetool.openings(DATA, depth=2) == run_json("openings", DATA, "--depth", "2")
    assert hivetool.ratings(DATA) == run_json("players", DATA)
    with pytest.warns(ReadWarning, match="left out 2 of 10 games"):
        standings = hivetool.standings(cup, tiebreak="sb")
    assert standings == run_json("standings", cup, "--tiebreak", "sb")


def test_a_review_has_the_rows_of_the_command():
    address = f"{CLUB}#2"
    review = hivetool.review(address, nodes=200)
    rows = run_csv("review", address, "--nodes", "200")
    names = ("ply", "move", "best", "mark", "reason")
    found = [[as_csv(move[name]) for name in names] for move in review["moves"]]
    assert found == [[row[name] for name in names] for row in rows]
    assert hivetool.review(next(hivetool.read(address)), nodes=200) == review


def test_games_keep_their_source_and_compare_by_value():
    games = list(hivetool.read(DATA, player="ann"))[::9]
    addresses = [game.address for game in games]
    again = list(hivetool.read(games))
    assert (again, [game.address for game in again]) == (games, addresses)
    rows = polars.DataFrame(hivetool.positions(games, rows="games", columns="source,index")).rows()
    assert [f"{source}#{index}" for source, index in rows] == addresses
    first = hivetool.reviews(games[1:2], nodes=1)[0]["moves"][0]
    assert f"{first['source']}#{first['index']}" == addresses[1]
    assert len({*games, *(hivetool.Game(str(game)) for game in games)}) == len(games)
    assert games[0] != games[0].board(-1).to_game()
    assert [game.address for game in hivetool.read([Board("wQ").to_game()])] == ["<games>#1"]
    with pytest.raises(GameError, match="queen-first"):
        next(hivetool.read(Board("wQ").to_game(), rules="tournament", strict=True))


def test_a_tag_that_is_none_is_left_out():
    game = Board("wS1").to_game(White=None, Black="bo", Date=None, Round=None)
    assert (game.white, game.black, game.date, game.tags) == (None, "bo", None, {})


def test_aliases_and_ratings_may_be_dictionaries(tmp_path):
    (tmp_path / "aliases.csv").write_text('name,alias\n"Lee, A.",ann\n')
    (tmp_path / "ratings.csv").write_text("player,rating\nann,1812.5\n")
    files = {name: tmp_path / f"{name}.csv" for name in ("aliases", "ratings")}
    given = {"aliases": {"Lee, A.": ["ann", "annie"]}, "ratings": {"ann": 1812.5, "bo": None}}
    for aliases in (files["aliases"], given["aliases"], {"Lee, A.": "ann"}):
        for ratings in (files["ratings"], given["ratings"]):
            game = next(hivetool.read(CLUB, white="ann", aliases=aliases, ratings=ratings))
            assert (game.white, game.white_rating) == ("Lee, A.", 1812.5)
    with pytest.raises(ValueError, match="alias of both"):
        hivetool.read(CLUB, aliases={"a": "x", "b": "x"})
    with pytest.raises(ValueError, match="no rating"):
        hivetool.read(CLUB, ratings={"ann": float("nan")})


def test_a_schema_is_met_or_refused():
    rows = hivetool.positions(CLUB, columns="ply,position")
    narrow = pyarrow.schema([("ply", pyarrow.int16()), ("position", pyarrow.large_string())])
    assert pyarrow.RecordBatchReader.from_stream(rows, narrow).read_all().schema == narrow
    for wrong in (narrow.remove(1), narrow.set(1, pyarrow.field("position", pyarrow.int8()))):
        with pytest.raises(ValueError):
            pyarrow.RecordBatchReader.from_stream(rows, wrong).read_all()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_after_a_fork_a_reader_works_or_raises():
    fresh, begun = hivetool.read(DATA), hivetool.read(DATA)
    stream = pyarrow.RecordBatchReader.from_stream(hivetool.positions([DATA] * 20))
    next(begun), next(stream)
    count = hivetool.stats(DATA)["games"]["valid"]

    def child():
        assert len(list(fresh)) == count
        with pytest.raises(RuntimeError, match="forked"):
            next(begun)
        with pytest.raises(pyarrow.ArrowException, match="forked"):
            next(stream)
        begun.close()

    process = multiprocessing.get_context("fork").Process(target=child, daemon=True)
    process.start()
    process.join(120)
    assert process.exitcode == 0
    assert len(list(begun)) == count - 1


def test_reviews_share_the_cache_of_the_command(cache):
    game = Board("wS1;bS1 wS1-;wQ -wS1;bQ bS1-").to_game()
    uncached = hivetool.review(game, nodes=50, no_cache=True)
    assert not cache.exists()
    assert hivetool.review(game, nodes=50) == uncached
    (kept,) = (path for path in cache.rglob("*") if path.is_file())
    written = kept.stat().st_ino
    assert hivetool.review(game, nodes=50) == uncached
    run_csv("review", "-", "--nodes", "50", text=str(game))
    assert [path.stat().st_ino for path in cache.rglob("*") if path.is_file()] == [written]


def test_judged_facts_and_clocks_are_those_of_the_command_line():
    text = b"""[GameType "Base"] [White "ann"] [Black "bo"] [TimeControl "300+4"] [Round "2"]
1. wS1 { [%clk 0:04:57] } 2. bS1 wS1- { [%clk 0:04:50] } 3. wQ -wS1 { [%clk 0:04:41] } *
"""
    columns = "ply,seconds,white_clock,time_control,speed,judged"
    rows = pyarrow.table(hivetool.positions(text, columns=columns, nodes=20)).to_pylist()
    found = [{name: as_csv(value) for name, value in row.items()} for row in rows]
    assert found == run_csv("export", "-", "--columns", columns, "--nodes", 20, text=text.decode())
    assert (rows[1]["white_clock"], rows[1]["time_control"]) == (297, "300+4")
    assert 0 < rows[1]["white_chance"] < 1
    assert len(list(hivetool.read(text, where="white_chance > 0.2", no_cache=True))) == 1
    for by in ("player", "tag(Round),speed", "white_accuracy"):
        expected = run_json("stats", "-", "--by", by, "--nodes", 20, text=text.decode())
        assert hivetool.stats(text, by=by, nodes=20) == expected


def test_openings_are_judged_and_set_against_a_player():
    judged = hivetool.openings(CLUB, depth=1, judge=True, nodes=20)
    assert judged == run_json("openings", CLUB, "--depth", 1, "--judge", "--nodes", 20)
    assert judged != hivetool.openings(CLUB, depth=1)
    met = hivetool.openings(CLUB, player="ann", against="bo", nodes=20)
    assert met == run_json("openings", CLUB, "--player", "ann", "--against", "bo", "--nodes", 20)


@pytest.mark.parametrize(
    ("call", "keywords", "message"),
    [
        (hivetool.stats, {"by": "year,year"}, "by: give one key, or two different"),
        (hivetool.stats, {"by": "where"}, "give the pattern with where"),
        (hivetool.standings, {"tiebreak": "sb, SB"}, "sb is given twice"),
        (hivetool.openings, {"depth": 501}, "depth runs from 1 to 500"),
        (hivetool.openings, {"against": "bo"}, "against: name the one player"),
        (hivetool.reviews, {"nodes": 0}, "nodes runs from 1"),
    ],
)
def test_the_limits_of_the_commands_hold(call, keywords, message):
    with pytest.raises(ValueError, match=message):
        call(CLUB, **keywords)
