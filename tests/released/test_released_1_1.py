"""Programs written for release 1.1 keep working. Add to this; never change it."""

import json

import pytest
import test_released as first
from interface import keys, printed, recorded

RELEASE = recorded("package-1.1.json")


@pytest.mark.parametrize("name", RELEASE["names"])
def test_a_name_takes_the_arguments_that_it_took(name):
    first.test_a_name_takes_the_arguments_that_it_took(name, RELEASE["names"][name])


@pytest.mark.parametrize("command", RELEASE["flags"])
def test_a_command_has_the_flags_that_it_had(command):
    first.test_a_command_has_the_flags_that_it_had(command, RELEASE["flags"][command])


@pytest.mark.parametrize("line", RELEASE["json"])
def test_an_answer_has_the_keys_that_it_had(line, tmp_path):
    answer = printed(f"{line.format(out=(tmp_path / 'set').as_posix())} --json")
    assert set(RELEASE["json"][line]) <= keys(json.loads(answer))
