"""The ``bingo-odds`` command: arguments in, text or JSON out."""

import sys
from collections.abc import Sequence


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status.

    That is 0, 1 if the answer could not be written, 2 for bad input, or 130 after Ctrl-C.
    """
    try:
        # Here, as Ctrl-C may come while they load. Left to NumPy, `datetime` would disguise it.
        import datetime

        from bingo_odds.cli._running import run

        return run(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt:
        print("bingo-odds: stopped", file=sys.stderr)
        return 130
