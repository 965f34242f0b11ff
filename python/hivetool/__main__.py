"""The `hivetool` command."""

import signal
import sys

from ._core import run_command


def main() -> int:
    """Runs the command line, and gives its exit status."""
    # The command handles Ctrl-C itself.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
