"""Work in another thread, which its caller can walk away from."""

import os
import signal
from threading import Event

import pytest

from sepsolve import LimitReached, Models, time_limit
from sepsolve.clock import aside, check_time, time_left


def test_it_returns_and_raises_as_the_work_does():
    with time_limit(1000):
        assert 0 < aside(time_left) < 1000
    with pytest.raises(ZeroDivisionError):
        aside(lambda: 1 / 0)


@pytest.mark.parametrize("stoppable", [False, True])
def test_a_limit_does_not_wait_for_a_call_that_ignores_it(stoppable):
    released = Event()
    with pytest.raises(LimitReached), time_limit(0.1):
        aside(released.wait, released.set if stoppable else None)
    assert released.is_set() == stoppable
    released.set()


def test_a_limit_does_not_wait_for_a_diagram():
    models, released = Models(variables=range(3)), Event()
    with pytest.raises(LimitReached), models.route(0.5) as route:
        next(route.over_pieces(lambda piece: released.wait(60)))
    released.set()
    assert models.count() == 25


def test_after_ctrl_c_the_work_ends_at_its_next_look_at_the_clock():
    ended = Event()

    def endless():
        os.kill(os.getpid(), signal.SIGUSR1)
        try:
            while True:
                check_time()
        finally:
            ended.set()

    earlier = signal.signal(signal.SIGUSR1, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        aside(endless)
    signal.signal(signal.SIGUSR1, earlier)
    assert ended.wait(60)
    check_time()
