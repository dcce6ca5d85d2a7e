"""Run trials in fixed blocks, on any number of threads, with one answer for one seed."""

import os
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from bingo_odds._checks import OutOfReachError
from bingo_odds._effort import MAX_TRIALS, Effort, check_work
from bingo_odds.results import Estimate
from bingo_odds.simulate._random import new_generator

_LEAST_TRIALS = 100  # fewer say too little about their own error
_LEAST_DEFAULT, _MOST_DEFAULT = 2 * _LEAST_TRIALS, 10**6

# Work, in the nanoseconds of `_costs`.
_SECOND = 10**9
_BLOCK_WORK = _SECOND // 100
_DEFAULT_WORK = 3 * _SECOND
_WORK_WITHOUT_A_HIT = 15 * _SECOND
_MOST_UNASKED_WORK = 10 * 60 * _SECOND
_MOST_PRECISION_WORK = 10 * 3600 * _SECOND

Sums = tuple[NDArray, ...]


class Job(NamedTuple):
    """A simulation, less the effort to spend on it."""

    # Given a generator, a number of trials and a flag that asks it to stop early.
    play: Callable[[NDArray, int, NDArray], Sums]
    # Given the totals and the trials so far, the estimates that a precision applies to.
    headline: Callable[[Sums, int], list[Estimate]]
    cost: float  # of one trial
    block: int  # trials to a block, which with the seed fixes every random number


def block_size(cost: float, batch: int = 1) -> int:
    """The trials in a block, if a `batch` of them costs no more than one."""
    return batch * max(1, int(_BLOCK_WORK / (cost * batch)))


def trials_by_default(cost: float) -> int:
    """A round number of trials that takes a few seconds, or else the fewest worth playing."""
    return int(float(f"{min(max(_DEFAULT_WORK / cost, _LEAST_DEFAULT), _MOST_DEFAULT):.0e}"))


def trials_at_most(cost: float) -> float:
    """The most trials that a precision may call for."""
    return min(MAX_TRIALS, _MOST_PRECISION_WORK / cost)


def run(job: Job, effort: Effort) -> tuple[Sums, int]:
    """Add up what `job.play` returns for each block. Also return the number of trials played."""
    if not effort.trials and (work := _LEAST_DEFAULT * job.cost) > _MOST_UNASKED_WORK:
        raise OutOfReachError(
            f"even {_LEAST_DEFAULT} trials would take one core about {work / _SECOND / 60:,.0f} "
            f"minutes, past the limit of {_MOST_UNASKED_WORK // _SECOND // 60}",
            "ask about a smaller crowd, or give a number of trials",
        )
    trials = effort.trials or (MAX_TRIALS if effort.precision else trials_by_default(job.cost))
    # No trials, but the kernels are compiled, and in this thread, where Ctrl-C can stop that.
    totals, done = job.play(new_generator(effort.seed, 0), 0, np.zeros(1, np.bool_)), 0
    # `disable=None` shows the bar on a terminal only.
    bar = tqdm(total=trials, unit=" trials", unit_scale=True, delay=1, leave=False, disable=None)
    with bar, closing(_blocks(job, effort, trials)) as blocks:
        for sums in blocks:
            totals, done = tuple(map(_added, totals, sums)), min(done + job.block, trials)
            if effort.precision and done >= _LEAST_TRIALS:
                needed = _forecast(job, effort, job.headline(totals, done), done)
                if needed <= done:
                    break
                bar.total = min(needed, trials)
            bar.update(done - bar.n)
    return totals, done


def _blocks(job: Job, effort: Effort, trials: int) -> Generator[Sums, None, None]:
    """Each block has its own stream and they come back in order, so threads change nothing."""

    def play_block(block: int) -> Sums:
        size = min(job.block, trials - block * job.block)
        return job.play(new_generator(effort.seed, block), size, halt)

    halt = np.zeros(1, np.bool_)
    if trials <= job.block and trials * job.cost <= _BLOCK_WORK:  # a thread would cost as much
        yield play_block(0)
        return
    threads = effort.threads or _cores()
    pool = ThreadPoolExecutor(threads)
    pending: deque[Future[Sums]] = deque()
    try:
        for block in range(-(-trials // job.block)):
            pending.append(pool.submit(play_block, block))
            if len(pending) > 2 * threads:
                yield _awaited(pending.popleft())
        while pending:
            yield _awaited(pending.popleft())
    finally:
        halt[0] = True
        pool.shutdown(wait=False, cancel_futures=True)


def _awaited(block: Future[Sums]) -> Sums:
    """A wait with no limit would sleep through a Ctrl-C that comes just as it begins."""
    while True:
        with suppress(TimeoutError):
            return block.result(timeout=0.1)


def _added(a: NDArray, b: NDArray) -> NDArray:
    """Tallies end at their largest count, so one may be longer than the other."""
    shorter, longer = sorted((a, b), key=len)
    longer[: len(shorter)] += shorter
    return longer


def _forecast(job: Job, effort: Effort, estimates: list[Estimate], done: int) -> float:
    """The trials that the precision needs in all."""
    if not estimates or not all(estimate.value for estimate in estimates):
        return effort.trials or _WORK_WITHOUT_A_HIT / job.cost
    worst = max(estimate.stderr / estimate.value for estimate in estimates)
    needed = done * min(worst / (effort.precision or 1), 1e100) ** 2
    if not effort.trials:
        check_work(effort.precision or 1, needed, trials_at_most(job.cost))
    return needed


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
