"""What users may pass, and what they are told when they may not."""

import datetime
import decimal
import fractions
import itertools
import math
import numbers
import pickle

import numgames
import numpy as np
import pytest
from numgames import factor_game, fs, heap, sub, taxman


class Foreign:
    """An integer of another library, such as Sage's."""

    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


@numbers.Real.register
class ForeignReal:
    """Sage reads 1e3 as one of these."""

    def __init__(self, value):
        self.value = value

    def __float__(self):
        return self.value

    def __eq__(self, other):
        return self.value == other


TAKE_A_LIMIT = [
    fs.count,
    fs.density,
    fs.digest,
    fs.list,
    fs.moves,
    fs.outcomes,
    fs.Table,
    lambda n: list(fs.iter_list(n)),
    lambda n: list(fs.iter_outcomes(n)),
    *(
        lambda n, function=function: function("squares", n)
        for function in (sub.cold, sub.count, sub.density, sub.digest, sub.moves, sub.nim)
    ),
    lambda n: sub.pairing("squares", n),
    lambda n: sub.period([1, 2], limit=n),
    lambda n: sub.sweep(size=2, max=n),
    sub.longest,
    lambda n: sub.Table("squares", n),
    *(
        lambda n, function=function: function("prime-factors", n)
        for function in (heap.cold, heap.count, heap.density, heap.moves, heap.nim, heap.Table)
    ),
    taxman.solve,
    taxman.bound,
    lambda n: taxman.strategy("greedy", n),
    lambda n: taxman.replay(n, []),
    factor_game.solve,
]


@pytest.mark.parametrize("function", TAKE_A_LIMIT)
def test_a_bad_limit_is_refused(function):
    for limit in -1, 1.5, 2**64, 2**64 - 1, 2**63, 2**62 + 10, 1e30, math.inf, math.nan:
        with pytest.raises(ValueError):
            function(limit)
    for limit in "10", None, True, 1j:
        with pytest.raises(TypeError):
            function(limit)


@pytest.mark.parametrize(
    "limit",
    [
        1e3,
        np.int16(1000),
        np.uint64(1000),
        np.float32(1000),
        np.array(1000),
        decimal.Decimal("1e3"),
        fractions.Fraction(2000, 2),
        Foreign(1000),
        ForeignReal(1e3),
    ],
)
def test_any_whole_number_is_a_limit(limit):
    assert fs.count(limit) == fs.count(1000)


def test_a_float_that_may_have_been_rounded_is_refused():
    assert sub.count([1], 1e18) == 10**18 // 2 + 1
    for limit in 2.0**59, 9007199254740993.0, np.float32(1e11):
        with pytest.raises(ValueError, match="rounded"):
            sub.count([1], limit)


@pytest.mark.parametrize(
    "members",
    [
        {10, 4, 1},
        (10, 0, 4, 4, 1, 10**30),
        iter([1, 4, 10]),
        np.array([1, 4, 10], np.int8),
        np.array([1, 0, 4, 0, 10], ">i8")[::2],
        np.array([1.0, 4.0, 10.0]),
        [Foreign(1), Foreign(4), Foreign(10)],
    ],
)
def test_any_iterable_of_integers_is_a_set(members):
    assert sub.nim(members, 100).tolist() == sub.nim([1, 4, 10], 100).tolist()


@pytest.mark.parametrize(
    "members, kind, message",
    [
        ("sqares", ValueError, "sqares"),
        ("1,4,10", ValueError, "as a list"),
        ("n^", ValueError, "formula"),
        ("n\0+1", ValueError, "null"),
        ([1, -4], ValueError, "-4"),
        (np.array([1, -4]), ValueError, "-4"),
        ([1, 2.5], ValueError, "2.5"),
        (itertools.count(), ValueError, "10\\*\\*7"),
        (7, TypeError, "iterable"),
        (b"squares", TypeError, "bytes"),
        (np.ones((2, 2), int), TypeError, "one column"),
    ],
)
def test_a_bad_set_is_refused_with_its_cause(members, kind, message):
    with pytest.raises(kind, match=message):
        sub.cold(members, 10)


def test_with_an_empty_set_every_heap_is_cold():
    assert sub.cold([], 3).tolist() == [0, 1, 2, 3]
    assert sub.nim(np.array([], int), 3).tolist() == [0, 0, 0, 0]
    assert sub.count([], 10**18) == 10**18 + 1
    assert not sub.moves([], 5).wins
    assert len(sub.members([], terms=5)) == 0
    assert sub.period([]).outcome_period == sub.sweep([[]])[0].outcome_period == 1


def test_large_members_stay_exact():
    assert sub.members("factorials", terms=1600)[-1] == math.factorial(1600)
    assert sub.members([1, 2**64 - 1], terms=5).tolist() == [1, 2**64 - 1]


def test_a_tilde_is_the_home_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    fs.count(1000, checkpoint="~/run")
    assert [path.name for path in tmp_path.iterdir()] == ["run"]


def test_a_refused_call_leaves_a_folder_of_certificates_alone():
    taxman.solve(1, 10, certificate="proofs")
    for mistake in {"thread": 2}, {"start": [7]}:
        with pytest.raises((TypeError, ValueError)):
            taxman.solve(1, 500, certificate="proofs", **mistake)
    assert len(taxman.check("proofs")) == 10


@pytest.mark.parametrize(
    "call, kind, message",
    [
        (lambda: fs.count(9, 3), ValueError, "backwards"),
        (lambda: fs.count(10**15), numgames.TooLarge, "10\\^14"),
        (lambda: fs.count(10**10, memory="20M"), numgames.TooLarge, "memory"),
        (lambda: fs.Table(10**10, memory="1G"), numgames.TooLarge, "whole table"),
        (lambda: fs.count(9, thread=1), TypeError, "thread"),
        (lambda: fs.count(9, threads=0), ValueError, "threads"),
        (lambda: fs.count(9, time_limit=-1), ValueError, "time_limit"),
        (lambda: fs.count(9, time_limit="soon"), ValueError, "soon"),
        (lambda: fs.count(9, progress="yes"), TypeError, "progress"),
        (lambda: fs.count(9, checkpoint=""), ValueError, "empty"),
        (lambda: fs.count(9, checkpoint=__file__), numgames.Error, "test_arguments"),
        (lambda: fs.list(), TypeError, "terms"),
        (lambda: fs.list(9, residue=(6, 6)), ValueError, "residue"),
        (lambda: fs.density(10**9, step=1), ValueError, "rows"),
        (lambda: fs.density(99, step=9, per_decade=2), ValueError, "only one"),
        (lambda: sub.nim([1], 10**14), numgames.TooLarge, "iter_"),
        (lambda: sub.moves("squares"), ValueError, "heap"),
        (lambda: sub.period("squares"), ValueError, "finite"),
        (lambda: sub.sweep(size=2), TypeError, "max"),
        (lambda: heap.cold("primes", 9), ValueError, "prime-factors"),
        (lambda: heap.cold("prime-factors", 9, start=[2]), ValueError, "start"),
        (lambda: heap.nim("three-factors", 9), ValueError, "nim-values"),
        (lambda: heap.cold(lambda n: [n], 9), ValueError, "1"),
        (lambda: heap.cold(lambda n: [n - 2], 9), ValueError, "from 1"),
        (lambda: heap.cold(lambda n: None, 9), TypeError, "None"),
        (lambda: heap.cold(lambda n: [(0, 0)], 9), TypeError, "has_choices"),
        (lambda: heap.cold(lambda n: [], 9, checkpoint="c"), ValueError, "name"),
        (lambda: taxman.replay(10, [7, 5]), ValueError, "5"),
        (lambda: taxman.solve(10, remove=[2**32 + 3]), ValueError, "board"),
        (lambda: taxman.solve(10, remove=[3], certificate="p"), ValueError, "full board"),
        (lambda: taxman.solve(2531, certificate="missing/p"), OSError, "missing"),
        (lambda: taxman.check("missing"), ValueError, "missing"),
        (lambda: taxman.bound(9, checkpoint="run"), TypeError, "checkpoint"),
        (lambda: sub.period([1], checkpoint="run"), TypeError, "checkpoint"),
        (lambda: sub.members([2**70], terms=1), numgames.TooLarge, "2\\*\\*64"),
        (lambda: fs.list(first=1000, terms=5), TypeError, "first"),
        (lambda: factor_game.solve(9, after=[7, 5]), numgames.BadInput, "no proper factor"),
        (lambda: factor_game.solve(128), numgames.TooLarge, "127"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, kind, message):
    with pytest.raises(kind, match=message):
        call()


def test_times_and_sizes_may_be_written_as_on_the_command_line():
    options = {"time_limit": "1h30m", "checkpoint_every": datetime.timedelta(minutes=1)}
    assert fs.count(1000, memory="1G", kernel="portable", **options) == fs.count(1000, memory=1e9)


@pytest.mark.parametrize(
    "opener",
    [fs.Table, lambda n: sub.Table("squares", n), lambda n: heap.Table("prime-factors", n)],
)
def test_a_table_refuses_what_is_past_it_and_everything_once_closed(opener):
    with opener(100) as table:
        for question in table.wins, table.moves:
            with pytest.raises(ValueError, match="101"):
                question(101)
        assert table.wins(9) == table.moves(9)[1]
    table.close()
    for question in table.wins, table.moves:
        with pytest.raises(ValueError, match="closed"):
            question(4)


def test_a_stopped_runs_exception_can_cross_processes():
    with pytest.raises(numgames.Stopped) as stopped:
        factor_game.solve(1, 120, time_limit=0.2, memory="100M")
    assert pickle.loads(pickle.dumps(stopped.value)).partial == stopped.value.partial


def test_a_table_of_one_column_is_its_numbers_and_any_other_is_refused():
    pandas = pytest.importorskip("pandas")
    for table in (pandas.DataFrame([1, 4, 10]), np.array([[1], [4], [10]])):
        assert sub.count(table, 100) == 36
    assert (
        heap.count("factor-subtractor", 1e6, start=pandas.DataFrame([False, True, True])) == 566303
    )
    assert [
        row.outcome_period for row in sub.sweep(pandas.DataFrame({"set": [[1, 4, 10], [1, 2]]}))
    ] == [11, 3]
    for other in (pandas.DataFrame([[0, 1], [1, 1]]), {1: 0}):
        for ask in (
            lambda given: sub.count(given, 100),
            lambda given: sub.moves("squares", given),
            lambda given: sub.sweep(given),
            lambda given: heap.count("prime-factors", 9, start=given),
            lambda given: taxman.replay(9, given),
        ):
            with pytest.raises(TypeError, match="mapping|one column"):
                ask(other)


def test_nim_values_are_signed():
    with sub.Table([1], 3) as table, heap.Table(lambda n: [n - 1], 3, nim_values=True) as heaps:
        arrays = [sub.nim([1], 3), next(sub.iter_nim([1], 3)), heap.nim(lambda n: [n - 1], 0, 3)]
        for values in (*arrays, table.values(3), heaps.values(3)):
            assert np.diff(values).tolist() == [1, -1, 1]


def test_a_heap_range_from_0_starts_at_0():
    assert heap.nim("proper-divisors", 0, 4).tolist() == [0, 0, 1, 0, 2]
    assert heap.nim("proper-divisors", 4).tolist() == [0, 1, 0, 2]
    assert heap.cold("prime-factors", 0, 4).tolist() == [0, 1, 4]
    assert (heap.count("prime-factors", 0, 4), heap.count("prime-factors", 4)) == (3, 2)
    with heap.Table("proper-divisors", 10**5) as table:
        assert (table.count(0, 10**5), table.count(10**5), table.count(0)) == (50001, 50000, 0)
        assert table.count_residues(0, 9, modulus=2).tolist() == [1, 5]


def test_a_time_may_be_numpys():
    assert fs.count(1000, time_limit=np.timedelta64(5, "m")) == 366
    with pytest.raises(numgames.Stopped):
        fs.count(10**10, time_limit=np.timedelta64(10**7, "ns"))
    with pytest.raises(numgames.BadInput, match="unit"):
        fs.count(1000, time_limit=np.timedelta64(5))
