"""The fixtures that several folders of tests share."""

import gc
import json
import shlex
from functools import cache

import nbval.plugin
import pytest
from nbval.kernel import RunningKernel

from bingo_odds.cli import main

# Compiling and importing make many lasting objects, which the collector would keep going over.
gc.set_threshold(100_000)


class SharedKernel(RunningKernel):
    """It forgets each notebook's names, and keeps the imports. The site's build uses fresh ones."""

    def stop(self):
        self.await_reply(self.execute_cell_input("%reset -f"))


def pytest_configure(config):
    @cache
    def kernel(*args, **keywords):
        started = SharedKernel(*args, **keywords)
        config.add_cleanup(lambda: RunningKernel.stop(started))
        return started

    nbval.plugin.RunningKernel = kernel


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
