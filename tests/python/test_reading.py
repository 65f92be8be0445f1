"""What the package shares with the command: its reader, its reasons and its dry runs."""

import json
import os
import subprocess
from pathlib import Path

import numgames
import numpy as np
import pytest
from numgames import factor_game, fs, heap, sub, taxman


def saved(words):
    subprocess.run([os.environ["NG_PROGRAM"], *words.split(), "--header", "-o", "out"], check=True)
    return "out"


def as_json(value):
    if hasattr(value, "_asdict"):
        return {name: as_json(field) for name, field in value._asdict().items() if name != "moves"}
    return [as_json(item) for item in value] if isinstance(value, (list, tuple)) else value


@pytest.mark.parametrize("form", ["text", "csv", "json"])
def test_our_own_output_is_read_back(form):
    terms = numgames.read(saved(f"sub cold squares 50..999 --format {form}"))
    assert terms.tolist() == sub.cold("squares", 50, 999).tolist()
    assert (terms.dtype, terms.offset) == (np.int64, sub.count("squares", 49))
    table = numgames.read(saved(f"sub density squares 1e4 --modulus 2 --format {form}"))
    expected = sub.density("squares", 1e4, modulus=2)
    for name in "n", "count", "density", "exponent", "count_1":
        assert table[name].dtype == expected[name].dtype
        np.testing.assert_allclose(table[name], expected[name], rtol=1e-6)
    games = numgames.read(saved(f"taxman solve 1..10 --format {form}"))
    assert games["proven"].all() and sum(games["moves"][-1]) == games["score"][-1] == 40
    huge = numgames.read(saved(f"sub members factorials --terms 30 --format {form}"))
    assert huge.tolist() == sub.members("factorials", terms=30).tolist()


def test_files_are_read_as_the_command_reads_them():
    Path("list").write_bytes("# moves\r\n[1, -4, 1e3]\r\n".encode("utf-16"))
    assert numgames.read("list").tolist() == [1, -4, 1000]
    assert type(numgames.read("list").max()) is np.int64
    Path("rounded").write_text("n,count\n1,1.23457E+11\n2,5\n")
    with pytest.raises(numgames.BadInput, match="line 2.*rounded"):
        numgames.read("rounded")
    with pytest.raises(numgames.BadInput, match="cannot read"):
        numgames.read("nothing")


@pytest.mark.parametrize(
    "text, expected",
    [
        ("a,b\n1,9223372036854775809\n2,3", [2**63 + 1, 3]),
        ("a,b\n1,9007199254740993\n2,", [2**53 + 1, None]),
        ("n,moves\n1,-3 1e3\n2,2.5", ["-3 1e3", "2.5"]),
        ("n,factorizations\n18,2x9 3x6\n19,", [[(2, 9), (3, 6)], []]),
        ('{"n":1,"heaps":[[1,3],[4]]}', [[[1, 3], [4]]]),
        ("n,name\n1,A000040\n2,A000045", ["A000040", "A000045"]),
        ("n;value\n1;0,5\n2;0,75", [0.5, 0.75]),
    ],
)
def test_a_tables_cells_keep_their_values(text, expected):
    Path("table").write_text(text)
    table = numgames.read("table")
    assert table[table.dtype.names[1]].tolist() == expected


def test_one_column_is_read_or_refused_by_name():
    assert numgames.read(saved("fs density 100 --format csv"), column="density")[1] == 0.36
    with pytest.raises(numgames.BadInput, match="/out has 6 columns"):
        numgames.read("out", column="nothing")


def test_a_bfile_is_a_set_only_as_far_as_it_goes():
    moves = numgames.read(saved("sub members squares 100"))
    assert sub.count(moves, 100) == sub.count("squares", 100)
    assert sub.members(moves, 100).tolist() == moves.tolist()
    assert sub.members(moves, terms=10).tolist() == moves.tolist()
    for ask in (
        lambda: sub.count(moves, 101),
        lambda: sub.period(moves),
        lambda: sub.members(moves, 101),
        lambda: sub.members(moves, terms=11),
    ):
        with pytest.raises(numgames.BadInput, match="only the start"):
            ask()
    assert sub.count(numgames.read("out", finite=True), 999) == sub.count(moves.tolist(), 999)


def test_reasons_are_the_commands(rng, command):
    heaps = [rng.randrange(60) for _ in range(rng.randint(1, 3))]
    for found, words in [
        (fs.moves(heaps[0], why=True), ("fs moves", heaps[0])),
        (sub.moves("squares", *heaps, why=True), ("sub moves", "squares", *heaps)),
        (
            heap.moves("three-factors", heaps[0], why=True),
            ("heap moves", "three-factors", heaps[0]),
        ),
    ]:
        (row,) = command(*words, why=True)
        row.pop("moves", None)
        assert {name: value for name, value in as_json(found).items() if value is not None} == row
    assert sub.moves("squares", *heaps, why=True).moves == sub.moves("squares", *heaps).moves


def test_estimates_are_the_commands(command):
    for found, words in [
        (fs.estimate(1e5, ranks=3, threads=9), "fs count 1e5 --ranks 3"),
        (sub.estimate("primes", 1e4, nim_values=True, threads=9), "sub nim primes 1e4"),
        (heap.estimate("n - 1", 1e4, threads=9), "heap count n-1 1e4"),
        (taxman.estimate(1, 3000, threads=9), "taxman solve 1..3000"),
        (taxman.estimate(300, bound="matching", threads=9), "taxman bound 300 --method matching"),
        (factor_game.estimate(60, threads=9), "factor-game solve 60"),
    ]:
        (row,) = command(words, dry_run=True, threads=9)
        assert (found.seconds is None) == (row["seconds"] is None)
        assert found._replace(seconds=row["seconds"])._asdict() == row
    with pytest.raises(numgames.TooLarge):
        fs.estimate(1e5, memory="1M")


def test_openings_and_replays_are_the_commands(command):
    found = taxman.solve(20, openings=True, after=[19], remove=[7], threads=1)
    rows = command("taxman solve 20 --openings --after 19 --remove 7 -t 1")
    assert [row._asdict() for row in found] == rows
    found = factor_game.solve(20, after=[19, 0], passes=True, double_check=True)
    assert found.line == command("factor-game solve 20 --after 19,0 --passes")[0]["line"]
    turns = factor_game.replay(20, found.line, passes=True)
    assert json.loads(json.dumps([turn._asdict() for turn in turns])) == command(
        "factor-game replay 20 --passes", found.line
    )
    assert turns[-1].margin == found.margin
