"""When weft.jit records, what it notices, and what it refuses."""

import copy
import functools
import math
import pickle
import threading
from collections import namedtuple
from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import pytest
import scipy.sparse

import weft
from weft._header import Key

from commands import on_cpu
from oracles import sample

A = weft.asarray
scale = 2.0


def compiled():
    context = weft.current_context()
    return context._get(Key.KERNELS_BUILT) + context._get(Key.KERNELS_LOADED)


def test_it_records_once_for_each_signature_and_new_floats_compile_nothing():
    calls = []

    @weft.jit
    def step(a, dt, *, power=1):
        calls.append(a.shape)
        return a + dt / 2 * a**power + np.sin(dt)

    a = sample(6)
    first = step(A(a), 0.5)
    before = compiled()
    for dt in (0.25, -3.0, 0.5):
        np.testing.assert_allclose(step(A(a), dt).numpy(), a + dt / 2 * a + np.sin(dt))
    assert (len(calls), compiled()) == (1, before)
    np.testing.assert_allclose(first.numpy(), a * 1.25 + np.sin(0.5))
    np.testing.assert_allclose(
        step(A(a)[::2], 1.0, power=2).numpy(), (a + a**2 / 2 + np.sin(1))[::2]
    )
    assert len(calls) == 2


@on_cpu
@pytest.mark.parametrize("dtype", ["f2", "f4", "i4", "c8", "f8"])
@pytest.mark.parametrize("kind", [float, np.float32, np.float64, complex])
def test_a_float_promotes_as_in_a_plain_call(dtype, kind):
    a, jitted = A(sample(4, dtype)), weft.jit(lambda a, x: x * a)
    for x in kind(0.1), kind(7):
        assert jitted(a, x).dtype == (x * a).dtype
        np.testing.assert_allclose(jitted(a, x).numpy(), (x * a).numpy(), 1e-7)


@on_cpu
def test_what_is_asked_of_a_float_is_asked_again():
    def plain(a, x):
        scaled = a * math.sqrt(x) if x > 1 else a / x if x else -a
        return scaled, x + 1, int(x), isinstance(x, float)

    jitted, a = weft.jit(plain), A([1.0, 2.0])
    for x in 4.0, 9.0, 0.5, 0.25, 0.0, 4.0:
        result, expected = jitted(a, x), plain(a, x)
        assert (result[0].tolist(), *result[1:]) == (expected[0].tolist(), *expected[1:])
        assert type(result[1]) is float


@on_cpu
@pytest.mark.parametrize(
    "work",
    [
        lambda a, x: a * copy.copy(x) * copy.deepcopy([x])[0] * pickle.loads(pickle.dumps(x)),
        lambda a, x: weft.histogram(a, 4, (-x, x))[0],
        lambda a, x: a.astype(weft.result_type("f4", x)),
        lambda a, x: weft.quantile(a, x / 4),
    ],
)
def test_a_float_goes_wherever_it_would_in_a_plain_call(work):
    a, jitted = A(sample(9)), weft.jit(work)
    for x in 0.7, 1.6:
        results = jitted(a, x), work(a, x)
        np.testing.assert_allclose(results[0].numpy(), results[1].numpy(), 1e-14)
        assert results[0]._is_number() == results[1]._is_number()


@on_cpu
def test_it_keeps_a_bounded_number_and_none_of_their_arrays():
    jitted, context = weft.jit(lambda a, n: a.copy()), weft.current_context()
    before = context.bytes_in_use
    for n in range(40):
        jitted(weft.zeros(2**17), n)
    assert len(jitted._programs) <= 16
    assert context.bytes_in_use - before < 2**20


def test_results_may_be_views_arguments_and_containers():
    Pair = namedtuple("Pair", "first second")

    @weft.jit
    def work(pair):
        b = pair.first + 1
        return {"views": Pair(b[::-1], b), "own": [pair.first[1:], pair.second], "none": None}

    for start in 0, 10:
        a, other = weft.arange(start, start + 3.0), weft.ones(2)
        result = work(Pair(a, other))
        assert result["own"][1] is other and result["none"] is None
        result["views"].second[0] = -1
        result["own"][0][0] = -2
        assert result["views"].first.tolist() == [start + 3, start + 2, -1]
        assert a.tolist() == [start, -2, start + 2]


@on_cpu
def test_a_view_is_of_its_own_argument_whatever_shares_the_buffer():
    tail, x, y = weft.jit(lambda a, b, c: (b[1:], a[:])), weft.arange(3), weft.arange(10, 13)
    for b in x, y:
        view, empty = tail(x[:0], b, weft.broadcast_to(b, (2, 3)))
        view += 1
        assert empty.shape == (0,)
    assert (x.tolist(), y.tolist()) == ([0, 2, 3], [10, 12, 13])


@on_cpu
def test_asking_for_repeatable_sums_records_again():
    context, jitted = weft.Context("cpu"), weft.jit(weft.cumsum)
    a = weft.ones(3, context=context)
    jitted(a)
    first, context.repeatable = jitted.program, True
    assert jitted(a).tolist() == [1, 2, 3] and jitted.program is not first


@on_cpu
def test_a_dataclass_goes_in_and_comes_out():
    @dataclass(frozen=True)
    class State:
        u: object
        steps: int = 0

    step = weft.jit(lambda state, dt: State(state.u + dt, 1))
    states = [State(A([0.0]))]
    for dt in 1.0, 2.0, 4.0:
        states.append(step(states[-1], dt))
    assert [(s.u.item(), s.steps) for s in states] == [(0, 0), (1, 1), (3, 1), (7, 1)]


def test_arguments_that_overlap_or_lie_elsewhere():
    calls = []

    @weft.jit
    def shift(to, source):
        calls.append(1)
        to += 2 * source

    values = sample((4, 5))
    a = A(values)
    for pair in np.s_[1, 2], np.s_[2, 3], np.s_[1, 1], (np.s_[1, 1:], np.s_[1, :-1]):
        shift(a[pair[0]], a[pair[1]])
        values[pair[0]] += 2 * values[pair[1]]
    np.testing.assert_allclose(a.numpy(), values)
    assert len(calls) == 3


@on_cpu
def test_nothing_that_it_reaches_is_stale():
    global scale

    @dataclass
    class Model:
        dt: float
        field: object

        @property
        def twice(self):
            return 2 * self.dt

        @weft.jit
        def step(self, a):
            return helper(a) * self.twice + self.field + settings.nested["shift"][0] + A(weights)

    class Slotted:
        __slots__ = ("gain",)

        def __call__(self, a):
            return a * self.gain

    def scaled(a, by):
        return by(a) * scale + offset

    slotted, offset, weights = Slotted(), 1, np.ones(2)
    slotted.gain, scale = 1, 2.0
    helper = functools.partial(scaled, by=slotted)
    settings, model, a = (
        SimpleNamespace(nested={"shift": [0.0]}),
        Model(0.5, weft.zeros(2)),
        A([1.0, 2.0]),
    )

    def check():
        assert model.step(a).tolist() == Model.step.__wrapped__(model, a).tolist()

    check()
    for change in [
        "model.dt = 3.0",
        "model.field[...] = 7",
        "model.field = weft.ones(2)",
        "model.field = a",
        "settings.nested['shift'][0] = 5.0",
        "weights[1] = -4",
        "slotted.gain = 9",
    ]:
        exec(change, globals(), locals())
        check()
    scale = -1.0
    check()
    offset = 100
    check()


@on_cpu
def test_a_global_that_is_also_an_argument():
    held = A([1.0, 2.0])
    jitted = weft.jit(lambda a: a + 10 * held)
    assert jitted(held).tolist() == [11, 22]
    assert jitted(A([0.0, 0.0])).tolist() == [10, 20]


@on_cpu
def test_a_function_that_sets_attributes_is_right_and_warns():
    state = SimpleNamespace(u=A([1.0]), time=0.0)

    @weft.jit
    def step():
        state.time += 0.5
        state.u = state.u * 2 + state.time

    with pytest.warns(RuntimeWarning, match="records it anew"):
        for _ in range(3):
            step()
    assert (state.u.item(), state.time) == (13.5, 1.5)


def test_random_numbers_are_those_of_the_plain_calls():
    def draws(jit):
        rng = weft.random.default_rng(5)
        draw = jit(lambda: (rng.random(5) + rng.random(5), weft.random.default_rng(1).random(2)))
        return [[a.tolist() for a in [*draw(), rng.random(3)]] for _ in range(3)]

    assert draws(weft.jit) == draws(lambda function: function)


@pytest.mark.parametrize(
    ("work", "name"),
    [
        (lambda a: a if a.sum() > 0 else -a, "weft_copy: this call brings values to the host"),
        (lambda a: a[a > 0], "cannot be recorded"),
        (lambda a: a.context.sync(), "weft_sync"),
        (lambda a: np.add(a, 1, out=np.zeros(2)), "weft_map: this call writes to host memory"),
        (lambda a: weft.sparse.solve(weft.eye(2), a), "cannot be recorded"),
    ],
)
def test_a_call_that_must_wait_is_refused_and_nothing_is_touched(work, name):
    a = A([1.0, 2.0])

    def step(a):
        a += 1
        return work(a)

    with pytest.raises(weft.ArgumentError, match=name):
        weft.jit(step)(a)
    assert a.tolist() == [1, 2]


@on_cpu
def test_a_refusal_that_is_caught_still_fails_the_recording():
    def step(a):
        try:
            return a * float(a[0])
        except weft.ArgumentError:
            return a

    with pytest.raises(weft.ArgumentError, match="the recording failed in weft_copy"):
        weft.jit(step)(A([1.0]))


def test_a_recorded_solve_reports_its_fault_at_the_next_wait():
    solve, b = weft.jit(weft.linalg.solve), A([1.0, 1.0])
    for _ in range(2):
        assert solve(A([[2.0, 0], [0, 4]]), b).tolist() == [0.5, 0.25]
        x = solve(A([[1.0, 2], [2, 4]]), b)
        with pytest.raises(weft.SingularError, match="weft_solve"):
            x.numpy()


def test_a_sparse_matrix_and_weights_on_the_device():
    host = scipy.sparse.random(30, 30, 0.2, random_state=1, format="csr")
    matrix, weights, x = weft.sparse.Matrix(host), A([1.0, 0.0, 2.0]), sample(30)
    jitted = weft.jit(lambda x: weft.stencil(matrix.dot(x, transpose=True), weights, mode="wrap"))
    for first in 1, 3:
        matrix.update(first * host.data)
        weights[0], y = first, first * host.T @ x
        np.testing.assert_allclose(jitted(A(x)).numpy(), first * np.roll(y, 1) + 2 * np.roll(y, -1))


@on_cpu
def test_threads_share_a_function_and_functions_nest():
    inner = weft.jit(lambda a, x: a * x)
    outer, results = weft.jit(lambda a, x: inner(a, x + 1) + 1), {}

    def work(k):
        results[k] = {outer(weft.full(3, float(k)), 1.0 * k).sum().item() for _ in range(50)}

    threads = [threading.Thread(target=work, args=(k,)) for k in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert results == {k: {3 * (k * (k + 1) + 1)} for k in range(4)}


def test_a_preconditioner_is_applied():
    host = scipy.sparse.diags([-1.0, 4.0, -1.0], [-1, 0, 1], (50, 50), format="csr")
    exact, b = weft.sparse.Preconditioner(host, "ilu"), sample(50)
    jitted = weft.jit(exact.solve)
    for factor in 1, 2:
        exact.update(factor * host)
        np.testing.assert_allclose(factor * host @ jitted(A(b)).numpy(), b)
