"""Ctrl-C, and scripts that end in the middle of a run."""

import signal
import subprocess
import sys

import pytest

import hivetool
from support import CLUB, COMMAND

PRELUDE = f"""
import hivetool, signal, sys, threading, time

games = open({str(CLUB)!r}, "rb").read() + b"\\n"

class Endless:
    def read(self, size):
        time.sleep(0.001)
        return games

# It draws out the interpreter's end, so that a thread which still uses Python then is found out.
class Lingering:
    def __del__(self, sleep=time.sleep):
        sleep(0.2)

sys.lingering = Lingering()
"""

# Each would take hours or never end.
LONG_CALLS = [
    "hivetool.Engine().analyze(hivetool.Board('wS1;bS1 wS1-'), time=1e6)",
    "hivetool.reviews(games, nodes=10**11)",
    "hivetool.stats(Endless())",
    "list(hivetool.read(Endless(), player='nobody'))",
]

# The thread that interrupts the call needs the interpreter's lock.
INTERRUPTED = """
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    {call}
except KeyboardInterrupt:
    print("stopped")
"""

# No game fills the second reader's queue, so it always wants more of its file.
HALF_READ = """
readers = hivetool.read(Endless()), hivetool.read(Endless(), player="nobody")
print(next(readers[0]).index)
"""

SCANNED = """
import pyarrow, pyarrow.dataset
stream = pyarrow.RecordBatchReader.from_stream(hivetool.positions(games * 200))
reader = pyarrow.dataset.Scanner.from_batches(stream).to_reader()
print(reader.read_next_batch()["ply"][0])
"""

IN_DAEMONS = """
import numpy

class Stuck:
    def read(self, size):
        threading.Event().wait()

def repeat(call):
    while True:
        call()

for _ in range(2):
    threading.Thread(target=lambda: {call}, daemon=True).start()
time.sleep(0.2)
print("ended")
"""

# This handler is older than the package's own, so it runs after that.
AT_EXIT = """
import atexit, io
atexit.register(lambda: print(hivetool.stats(io.BytesIO(games))["games"]["valid"]))
"""


def output_of(script, before_import=""):
    line = [sys.executable, "-c", before_import + PRELUDE + script]
    done = subprocess.run(line, capture_output=True, text=True, timeout=120, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


@pytest.mark.parametrize("call", LONG_CALLS)
def test_ctrl_c_stops_a_long_call(call):
    assert output_of(INTERRUPTED.format(call=call)) == "stopped"


def test_a_script_may_end_with_a_file_half_read():
    assert output_of(HALF_READ) == "1"


def test_a_script_may_end_while_another_library_reads_rows_ahead():
    assert output_of(SCANNED) == "0"


@pytest.mark.parametrize(
    "call",
    [
        *LONG_CALLS,
        "hivetool.stats(Stuck())",
        "repeat(hivetool.Board().planes)",
        "repeat(hivetool.BoardBatch(2).planes)",
    ],
)
def test_a_script_may_end_while_daemon_threads_are_in_a_call(call):
    assert output_of(IN_DAEMONS.format(call=call)) == "ended"


def test_games_can_be_read_at_exit():
    assert int(output_of("", before_import=AT_EXIT)) == hivetool.stats(CLUB)["games"]["valid"]


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a Unix signal")
def test_ctrl_c_stops_the_command():
    with subprocess.Popen([*COMMAND, "validate", "-"], stdin=subprocess.PIPE) as process:
        # More than a pipe holds, so the command is reading once this returns.
        process.stdin.write(CLUB.read_bytes() * 100)
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=120) == -signal.SIGINT
