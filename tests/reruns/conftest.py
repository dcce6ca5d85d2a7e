"""A chapter's reruns ask the engines many of the same questions, so each is answered once."""

import inspect
import pickle
from dataclasses import fields

import numpy as np
import pytest

from bingo_odds import Game, design, exact, simulate


def key_of(value):
    if isinstance(value, np.ndarray) and value.dtype != object:
        return value.shape, value.dtype.str, value.tobytes()
    if isinstance(value, list | tuple):
        return tuple(map(key_of, value))
    if isinstance(value, Game):  # no answer depends on its name
        return repr([getattr(value, field.name) for field in fields(Game) if field.compare])
    # Anything else, such as an iterator, is taken to be new.
    return repr(value) if isinstance(value, int | float | str | range | None) else object()


def remembering(function):
    answers = {}

    def remembered(*args, **keywords):
        key = key_of([args, sorted(keywords.items())])
        if key not in answers:
            answers[key] = pickle.dumps(function(*args, **keywords))
        return pickle.loads(answers[key])  # a copy of its own

    return remembered


@pytest.fixture(scope="session", autouse=True)
def engines_that_remember():
    with pytest.MonkeyPatch.context() as patch:
        for module in (exact, simulate, design):
            for name in {*module.__all__} - {"write"}:
                if inspect.isfunction(function := getattr(module, name)):
                    patch.setattr(module, name, remembering(function))
        yield
