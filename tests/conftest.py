"""The fixtures that several folders of tests share."""

import gc
import json
import shlex

import pytest

from bingo_odds.cli import main

# Compiling and importing make many lasting objects, which the collector would keep going over.
gc.set_threshold(100_000)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture
def command(capsys):
    """Run a command line, and give its status and what it wrote to each stream."""
    return lambda line: (main(shlex.split(line)), *capsys.readouterr())


@pytest.fixture
def run(command):
    """A command's answer, parsed if it is JSON. With a `status`, its one message."""

    def run(line, status=0):
        found, out, err = command(line)
        assert found == status, err
        assert not (out if status else err)
        return err if status else json.loads(out) if "--json" in line else out

    return run
