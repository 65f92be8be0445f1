"""Stopping, resuming, callbacks, threads and forks."""

import gc
import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numgames
import numpy as np
import pytest
from numgames import factor_game, fs, heap, sub, taxman

ENDLESS = [
    "fs.count(10**11, checkpoint='run', memory='1G')",
    "sub.nim('squares', 10**8)",
    "list(sub.iter_cold('squares', 10**10))",
    "sub.sweep(size=5, max=100)",
    "sub.longest(45)",
    "heap.count('three-factors', 10**9)",
    "heap.count(lambda n: [n - 1], 10**9)",
    "taxman.solve(9999)",
    "taxman.bound(10**6, method='matching')",
    "taxman.strategy('greedy', 10**6)",
    "factor_game.solve(127, memory='100M')",
]


def partial_of(call):
    with pytest.raises(numgames.Stopped, match="time limit") as stopped:
        call()
    return stopped.value.partial


def test_ctrl_c_ends_every_kind_of_run(script):
    printed = script(f"""
        import os, signal, threading
        from numgames import *
        signal.signal(signal.SIGINT, signal.default_int_handler)
        for call in [{", ".join(f"lambda: {call}" for call in ENDLESS)}]:
            # The timer's thread can run only if the GIL is free.
            threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
            try:
                call()
            except KeyboardInterrupt:
                print("interrupted")
    """)
    assert printed == ["interrupted"] * len(ENDLESS)


def test_ctrl_c_saves_and_the_next_call_resumes(script):
    saved, resumed, count = script("""
        import os, signal
        from numgames import *
        signal.signal(signal.SIGINT, signal.default_int_handler)
        def interrupt(progress):
            if progress.done >= 2**24:
                os.kill(os.getpid(), signal.SIGINT)
        try:
            fs.count(10**11, checkpoint="run", memory="1G", threads=1, progress=interrupt)
        except KeyboardInterrupt:
            print(inspect("run")["decided_below"])
        reports = []
        count = fs.count(10**8, checkpoint="run", progress=reports.append)
        print(min([10**8, *(report.done for report in reports)]), count)
    """)
    assert int(saved) >= 2**24 and min(int(saved), 10**8) <= int(resumed)
    assert int(count) == 44577420


def test_an_interrupt_inside_a_rule_saves_too():
    asked = []

    def rule(n):
        asked.append(n)
        if len(asked) == 300_000:
            raise KeyboardInterrupt
        return [n - 1]

    named = heap.Rule(rule, "less one")
    with pytest.raises(KeyboardInterrupt):
        heap.count(named, 10**7, checkpoint="run")
    assert numgames.inspect("run")["decided_below"] > 100_000
    assert heap.count(named, 50_000, checkpoint="run") == 25_000


def test_a_stopped_run_carries_what_it_found():
    found = partial_of(lambda: sub.count("squares", 100, 10**10, time_limit=0.5))
    assert found.count == sub.count("squares", 100, found.n)
    rows = partial_of(lambda: heap.density("prime-factors", 10**9, modulus=2, time_limit=0.3))
    assert rows[0].tolist()[:2] == (10, heap.count("prime-factors", 10))
    terms = partial_of(lambda: sub.cold("squares", 10**10, time_limit=0.3))
    assert len(terms) and np.array_equal(terms[:100], sub.cold("squares", terms=100))
    game = partial_of(lambda: taxman.solve(2531, time_limit=1))
    assert not game.proven and taxman.replay(2531, game.moves)[-1].score == game.score
    boards = partial_of(lambda: factor_game.solve(1, 120, time_limit=0.3, memory="100M"))
    assert boards[5].margin == factor_game.solve(6).margin
    assert partial_of(lambda: list(fs.iter_list(10**10, squares=True, time_limit=0.1))) is None


@pytest.mark.parametrize(
    "call",
    [
        lambda fail: fs.count(10**10, progress=fail),
        lambda fail: fs.Table(10**9, progress=fail).wins(10**9),
        lambda fail: list(sub.iter_cold("squares", 10**10, progress=fail)),
        lambda fail: taxman.solve(2531, progress=fail),
        lambda fail: heap.cold(fail, 10**6),
        lambda fail: heap.count(lambda n: [n - 1] if n < 5000 else fail(n), 10**6),
    ],
)
def test_an_exception_in_a_callback_comes_back(call):
    error = LookupError("mine")

    def fail(_):
        raise error

    with pytest.raises(LookupError) as caught:
        call(fail)
    assert caught.value is error


def test_a_rule_may_ask_another_table_but_not_its_own():
    with fs.Table(1000) as winners:
        assert heap.count(lambda n: [0] * winners.wins(n), 1000) == 1000 - winners.count(1000)
    tables = []
    tables.append(heap.Table(lambda n: [table.close() for table in tables], 100))
    with pytest.raises(ValueError, match="its own callback"):
        tables[0].moves(50)
    assert not tables.pop().wins(50)
    gc.collect()


def test_a_table_computes_only_what_it_is_asked_and_goes_on_after_a_stop():
    reached = []
    with sub.Table("cubes", 10**10, time_limit=0.2, progress=reached.append) as table:
        assert not reached
        with pytest.raises(numgames.Stopped):
            table.wins(10**10)
        assert table.count(1000) == sub.count("cubes", 1000)


@pytest.mark.parametrize("game, name", [(sub, "squares"), (heap, "prime-factors")])
def test_a_table_saves_nim_values_if_they_are_asked_for_first(tmp_path, game, name):
    expected = game.nim(name, 75, 75)[0]
    for _ in "new", "again":
        with game.Table(name, 10**5, checkpoint=tmp_path / "nim") as table:
            with ThreadPoolExecutor(4) as pool:
                assert list(pool.map(table.nim, [75] * 4)) == [expected] * 4
            table.wins(table.limit)
        saved = numgames.inspect(tmp_path / "nim")
        assert saved["job"].endswith("nim-values") and saved["decided_below"] > 10**5
    with game.Table(name, 1000, checkpoint=tmp_path / "cold") as table:
        assert table.wins(75) == bool(expected)
        with pytest.warns(numgames.Notice, match="not saved"):
            assert table.nim(75) == expected
    assert not numgames.inspect(tmp_path / "cold")["job"].endswith("nim-values")


def test_progress_true_draws_a_bar_and_ends_its_line(capsys):
    fs.count(10**7, progress=True)
    printed = capsys.readouterr()
    assert printed.out == "" and printed.err.startswith("\r[#") and printed.err.endswith("\n")
    assert "100%" in printed.err


def test_a_repair_is_a_warning():
    fs.count(1000, checkpoint="run")
    Path("run/numgames.manifest").write_text("{")
    with pytest.warns(numgames.Notice, match="manifest"):
        assert fs.count(1000, checkpoint="run") == fs.count(1000)


def test_a_dropped_iterator_frees_its_thread_and_its_checkpoint():
    threads = threading.active_count()
    for chunk in sub.iter_cold("squares", 10**10, chunk_size=10, checkpoint="run"):
        assert chunk[-1] == 22
        break
    assert threading.active_count() == threads
    assert sub.count("squares", 22, checkpoint="run") == 10


def test_python_exits_with_an_iterator_and_a_table_open(script):
    assert script("""
        from numgames import *
        table, terms = fs.Table(1000, checkpoint="run"), fs.iter_list(10**10, chunk_size=1)
        print(next(terms)[0])
    """) == ["4"]


def test_two_threads_run_two_games_at_once():
    both = threading.Barrier(2, timeout=60)

    def meet_once():
        has_met = []
        return lambda _: has_met or has_met.append(both.wait())

    with ThreadPoolExecutor(2) as pool:
        winners = pool.submit(fs.count, 10**6, progress=meet_once())
        cold = pool.submit(sub.count, "squares", 2**24 - 1, progress=meet_once())
        assert (winners.result(), cold.result()) == (434333, 100145)


def test_threads_may_share_a_table():
    with fs.Table(10**6) as table, ThreadPoolExecutor(4) as pool:
        limits = range(0, 10**6, 500)
        assert (
            list(pool.map(table.count, limits)) == np.cumsum(table.outcomes(10**6))[limits].tolist()
        )


def test_a_pool_works_after_the_parent_has_computed(script):
    assert script("""
        import multiprocessing
        from numgames import *
        def count(n):
            return fs.count(n, threads=3)
        def ask(n):
            try:
                saved.wins(n)
            except BadInput:
                return table.count(n)
        count(10**6)
        table, saved = fs.Table(10**6), fs.Table(1000, checkpoint="run")
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(*pool.map(count, [10**6] * 2), *pool.map(ask, [1000]), count(10**6))
            saved.close()
            print(fs.count(10**8, checkpoint="run"))
    """) == ["434333", "434333", "366", "434333", "44577420"]


def test_a_child_is_refused_what_another_thread_was_using(script):
    assert script("""
        import os, threading
        from numgames import *
        inside, leave = threading.Event(), threading.Event()
        def rule(n):
            if threading.current_thread().name == "asker":
                inside.set()
                leave.wait()
            return [n - 1]
        table, terms = heap.Table(rule, 100), sub.iter_cold("squares", 10**5, chunk_size=5)
        next(terms)
        threading.Thread(target=table.moves, args=[9], name="asker").start()
        inside.wait()
        if not os.fork():
            for call in lambda: table.wins(4), lambda: next(terms):
                try:
                    call()
                except BadInput:
                    print("refused", flush=True)
            os._exit(0)
        leave.set()
        os.wait()
    """) == ["refused", "refused"]


def test_a_stopped_range_has_the_certificates_so_far():
    def stop_after_some_proofs(progress):
        if Path("proofs/1.proof").exists():
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stop:
        taxman.solve(1, 3000, certificate="proofs", progress=stop_after_some_proofs)
    assert taxman.check("proofs/1.proof").score == stop.value.partial[0].score
    with pytest.raises(numgames.Mismatch, match="no certificate"):
        taxman.check("proofs")


@pytest.mark.parametrize("sample", ["heap-rule-checkpoint-2", "heap-fingerprint-checkpoint-2"])
def test_a_stored_rule_is_known_by_its_moves(sample):
    shutil.copytree(Path(__file__).parents[1] / "formats" / sample, "run")
    stored = Path("run/heap.journal").read_bytes()
    mark = heap.Rule(lambda n: [n // 2, n - 1], "mark")
    edited = heap.Rule(lambda n: [n - 1] + [n // 2] * (n != 4321) + [0] * (n == 4322), "mark")
    for limit in (5000, 6000):
        with pytest.raises(numgames.BadInput, match="has other moves"):
            heap.count(edited, limit, checkpoint="run")
        assert Path("run/heap.journal").read_bytes().startswith(stored)
        assert heap.digest(mark, limit, checkpoint="run") == heap.digest(mark, limit)


@pytest.mark.parametrize(
    ("given", "spins"),
    [({}, 3000), ({"GOMP_SPINCOUNT": "7"}, 7), ({"OMP_WAIT_POLICY": "passive"}, 0)],
)
def test_threads_spin_briefly_unless_the_user_says_otherwise(given, spins):
    kept = {k: v for k, v in os.environ.items() if k not in ("OMP_WAIT_POLICY", "GOMP_SPINCOUNT")}
    done = subprocess.run(
        [sys.executable, "-c", "import os, numgames; print(os.environ.get('GOMP_SPINCOUNT'))"],
        env={**kept, **given, "OMP_DISPLAY_ENV": "verbose"},
        capture_output=True,
        text=True,
        check=True,
    )
    if "GOMP_SPINCOUNT" not in done.stderr:
        pytest.skip("only libgomp tells how long it spins")
    assert f"GOMP_SPINCOUNT = '{spins}'" in done.stderr
    assert done.stdout.strip() == given.get("GOMP_SPINCOUNT", "None")
