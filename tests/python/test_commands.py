"""Each function agrees with its command, on seeded random arguments."""

import json
import math
from pathlib import Path

import numgames
import numpy as np
import pytest
from numgames import factor_game, fs, heap, sub, taxman


def number(rng, most):
    return int(most ** rng.random())


def stretch(rng, most):
    """A limit or a range, as arguments and as the command spells it."""
    first, last = sorted([number(rng, most), number(rng, most)])
    return rng.choice([((last,), str(last)), ((first, last), f"{first}..{last}")])


def some_set(rng):
    members = rng.sample(range(1, 40), rng.randint(1, 5))
    return rng.choice([rng.choice(sub.sets()).name, f"n^2+{rng.randrange(5)}", members])


def density_options(rng, limit):
    spacing = rng.choice([{}, {"step": limit // 7 + 1}, {"per_decade": rng.randint(1, 40)}])
    return {"modulus": rng.choice([None, 1, 6, rng.randint(2, 30)]), **spacing}


def heap_game(rng):
    rule = rng.choice(heap.rules())
    start = rng.choice([None, [rng.randrange(2) for _ in range(rng.randint(2, 9))]])
    return rule.name, {"misere": rule.has_nim_values and rng.random() < 0.5, "start": start}


def values(rows):
    return [row["value"] for row in rows]


def assert_same_table(table, rows):
    names = [name for name in rows[0] if "fraction" not in name]
    assert list(table.dtype.names) == names
    assert table["digest"].tolist() == [row["digest"] or "" for row in rows]
    for name in names[:-1]:
        expected = [math.nan if row[name] is None else row[name] for row in rows]
        if table[name].dtype.kind == "i":
            assert table[name].tolist() == expected
        else:
            np.testing.assert_allclose(table[name], expected, rtol=1e-8)


def assert_same_rows(found, rows, unsteady=()):
    assert len(found) == len(rows)
    for ours, theirs in zip(found, rows):
        ours = json.loads(json.dumps(ours._asdict()))
        for name in theirs.keys() - set(unsteady):
            assert ours[name] == theirs[name], name


def assert_joins_to(chunks, size, whole):
    chunks = list(chunks)
    assert all(len(chunk) == size for chunk in chunks[:-1])
    assert [term for chunk in chunks for term in chunk.tolist()] == whole


def test_fs_count_digest_and_density(rng, command):
    limits, text = stretch(rng, 10**7)
    [row] = command("fs count", text)
    assert (fs.count(*limits), fs.digest(limits[-1])) == (row["count"], row["digest"])
    options = density_options(rng, limits[-1])
    assert_same_table(
        fs.density(limits[-1], **options), command("fs density", limits[-1], **options)
    )


def test_fs_list_and_outcomes(rng, command):
    limits, text = stretch(rng, 10**5)
    options = {"losers": rng.random() < 0.5, "squares": rng.random() < 0.2}
    options["terms"] = rng.choice([None, number(rng, 1000)])
    modulus, size = rng.randint(1, 7), number(rng, 1000)
    residue = rng.randrange(modulus), modulus
    expected = values(command("fs list", text, residue="{}/{}".format(*residue), **options))
    assert fs.list(*limits, residue=residue, **options).tolist() == expected
    assert_joins_to(
        fs.iter_list(*limits, residue=residue, chunk_size=size, **options), size, expected
    )
    outcomes = fs.outcomes(*limits)
    first = limits[-1] + 1 - len(outcomes)
    assert (first + np.flatnonzero(outcomes)).tolist() == values(command("fs list", text))
    assert_joins_to(fs.iter_outcomes(*limits, chunk_size=size), size, outcomes.tolist())


def test_fs_moves(rng, command):
    n = number(rng, 10**6)
    rows = fs.moves(n, n + 20)
    assert_same_rows(rows, command("fs moves", f"{n}..{n + 20}"))
    assert fs.moves(n) == rows[0]


def test_fs_table_answers_in_any_order_past_where_a_run_forgets(command):
    limit = 3 * 10**8
    with fs.Table(limit) as table:
        [row] = command("fs count", limit)
        assert (table.count(limit), table.digest()) == (row["count"], row["digest"])
        first, last = 2**24 - 77, 2**25 + 1001
        outcomes = table.outcomes(first, last)
        assert np.array_equal(first + np.flatnonzero(outcomes), fs.list(first, last))
        for start, length in [(0, 1), (77, 2**15), (76, 2**15 + 1), (5, 2**24)]:
            part = outcomes[start : start + length]
            assert table.count(first + start, first + start + length - 1) == part.sum()
        assert table.count_residues(first, last, modulus=7)[first % 7] == outcomes[::7].sum()
        assert [table.moves(n) for n in range(200)] == fs.moves(0, 199)
        assert [table.wins(n) for n in range(200)] == fs.outcomes(199).tolist()


def test_sub_lists(rng, command):
    members, (limits, text), size = some_set(rng), stretch(rng, 10**4), number(rng, 1000)
    terms, misere = rng.choice([None, number(rng, 100)]), rng.random() < 0.5
    expected = values(command("sub members", members, text, terms=terms))
    assert sub.members(members, *limits, terms=terms).tolist() == expected
    options = {"terms": terms, "misere": misere}
    expected = values(command("sub cold", members, text, **options))
    assert sub.cold(members, *limits, **options).tolist() == expected
    assert_joins_to(sub.iter_cold(members, *limits, chunk_size=size, **options), size, expected)
    for records in True, False:
        expected = values(command("sub nim", members, text, terms=terms, records=records))
        assert sub.nim(members, *limits, terms=terms, records=records).tolist() == expected
    assert_joins_to(sub.iter_nim(members, *limits, terms=terms, chunk_size=size), size, expected)


def test_sub_counts(rng, command):
    members, misere = some_set(rng), rng.random() < 0.5
    limits, text = stretch(rng, 10**18 if isinstance(members, list) else 10**6)
    [row] = command("sub count", members, text, misere=misere)
    assert sub.count(members, *limits, misere=misere) == row["count"]
    assert sub.digest(members, limits[-1], misere=misere) == row["digest"]
    options = {"misere": misere, **density_options(rng, limits[-1])}
    rows = command("sub density", members, limits[-1], **options)
    assert_same_table(sub.density(members, limits[-1], **options), rows)


def test_rows_for_fitting_are_the_commands_up_to_the_largest_limit(command):
    rows = command("sub density", [1, 2], 10**18, per_decade=97)
    assert sub.density([1, 2], 10**18, per_decade=97)["n"].tolist() == [row["n"] for row in rows]


def test_sub_moves_and_pairing(rng, command):
    members, heaps = some_set(rng), [number(rng, 3000) for _ in range(rng.randint(1, 3))]
    position = sub.moves(members, *heaps)
    assert_same_rows([position], command("sub moves", members, *heaps))
    with sub.Table(members, 3000) as table:
        assert table.moves(heaps) == position
        assert np.array_equal(table.values(3000), sub.nim(members, 3000))
    assert_same_rows([sub.pairing(members, heaps[0])], command("sub pairing", members, heaps[0]))


@pytest.mark.parametrize("game, name", [(sub, "squares"), (heap, "prime-factors")])
def test_filters_and_digests_of_nim_values(rng, command, game, name):
    word, (limits, text) = game.__name__.split(".")[1], stretch(rng, 10**4)
    hot, residue = rng.random() < 0.5, rng.randrange(5)
    expected = values(command(f"{word} cold", name, text, hot=hot, residue=f"{residue}/5"))
    assert game.cold(name, *limits, hot=hot, residue=(residue, 5)).tolist() == expected
    [row] = command(f"{word} nim", name, limits[-1], digest=True)
    assert game.nim_digest(name, limits[-1]) == row["digest"]
    with game.Table(name, 10**4) as table:
        for _ in "outcomes", "nim-values":
            assert table.count(*limits) == game.count(name, *limits)
            assert table.count_residues(*limits, modulus=5).sum() == table.count(*limits)
            assert table.digest(limits[-1]) == game.digest(name, limits[-1])
            assert table.nim_digest(limits[-1]) == row["digest"]


def test_sub_periods(rng, command):
    members, limit = rng.sample(range(1, 60), 3), rng.choice([100, 10**7])
    found = sub.period(iter(members), limit=limit)
    assert_same_rows([found], command("sub period", members, limit=limit))
    assert found.set == sorted(members)
    assert sub.sweep([members, [1]], limit=limit)[0] == found
    options = {"size": rng.randint(1, 3), "max": rng.randint(3, 15), "records": rng.random() < 0.5}
    assert_same_rows(sub.sweep(**options), command("sub sweep", **options))
    assert list(sub.iter_sweep(**options)) == sub.sweep(**options)


def test_sub_longest(rng, command):
    limits, text = rng.choice([((14,), "14"), ((9, 15), "9..15")])
    options = {"nim": rng.random() < 0.5, "size": rng.choice([None, 1, 4])}
    assert_same_rows(sub.longest(*limits, **options), command("sub longest", text, **options))


def test_heap_lists(rng, command):
    (rule, game), (limits, text), size = heap_game(rng), stretch(rng, 10**4), number(rng, 1000)
    expected = values(command("heap cold", rule, text, **game))
    assert heap.cold(rule, *limits, **game).tolist() == expected
    assert_joins_to(heap.iter_cold(rule, *limits, chunk_size=size, **game), size, expected)
    rule = rng.choice([known.name for known in heap.rules() if known.has_nim_values])
    for records in True, False:
        expected = values(command("heap nim", rule, text, records=records))
        assert heap.nim(rule, *limits, records=records).tolist() == expected
    assert_joins_to(heap.iter_nim(rule, *limits, chunk_size=size), size, expected)


def test_heap_counts_and_moves(rng, command):
    (rule, game), (limits, text) = heap_game(rng), stretch(rng, 2 * 10**5)
    last = limits[-1]
    [row] = command("heap count", rule, text, **game)
    assert heap.count(rule, *limits, **game) == row["count"]
    assert heap.digest(rule, last, **game) == row["digest"]
    options = {**game, **density_options(rng, last)}
    assert_same_table(
        heap.density(rule, last, **options), command("heap density", rule, last, **options)
    )
    position = heap.moves(rule, last, **game)
    flat = [[move.heap, *np.ravel(move.take).tolist()] for move in position.moves]
    assert_same_rows([position._replace(moves=flat)], command("heap moves", rule, last, **game))
    with heap.Table(rule, 2 * 10**5, **game) as table:
        assert (table.count(*limits), table.digest(last)) == (row["count"], row["digest"])
        assert table.count(2 * 10**5) == (table.values(1, 2 * 10**5) == 0).sum()
        assert (table.moves(last), table.wins(last)) == (position, position.wins)
    heaps = [number(rng, 1000) for _ in range(3)]
    expected = command("heap moves", "prime-factors", *heaps)
    assert_same_rows([heap.moves("prime-factors", heaps)], expected)


def test_rules_in_python_are_the_built_in_ones():
    def sum_from_product(n):
        return (n - a - n // a for a in n.divisors if a + n // a <= n)

    def factorizations(n):
        return [(n - a, n - n // a) for a in n.divisors[1:-1]]

    assert np.array_equal(heap.nim(sum_from_product, 3000), heap.nim("sum-from-product", 3000))
    cipra = heap.Rule(factorizations, "cipra", has_choices=True)
    assert heap.digest(cipra, 3000, threads=4, double_check=True) == fs.digest(3000)
    assert heap.moves(cipra, 100) == heap.moves("factor-subtractor", 100)
    powers = heap.cold(lambda n: [n - math.prod(p**e for p, e in n.factors.items())], 3000)
    assert len(powers) == 0


def test_taxman_solve_bound_and_replay(rng, command):
    n = rng.randint(10, 200)
    remove = rng.choice([[], rng.sample(range(1, n), 3)])
    rows = taxman.solve(n - 5, n, remove=remove)
    expected = command("taxman solve", f"{n - 5}..{n}", remove=remove)
    assert_same_rows(rows, expected, unsteady=["moves", "nodes"])
    game = rows[-1].moves
    assert taxman.solve(n, remove=remove, start=game).score == rows[-1].score
    turns = taxman.replay(n, game, remove=remove)
    assert_same_rows(turns, command("taxman replay", n, *game, remove=remove))
    [row] = command("taxman solve", n, after=[n])
    assert taxman.solve(n, after=[n]).score == row["score"]
    options = {"method": rng.choice(["parity", "matching"]), "remove": remove}
    assert taxman.bound(n, **options) == command("taxman bound", n, **options)[0]["upper_bound"]


@pytest.mark.parametrize(
    "name",
    ["max-pick", "max-turn", "max-turn-plus", "pure-one-tax", "one-tax", "born-free", "greedy"],
)
def test_taxman_strategy(name, rng, command):
    n = rng.randint(10, 500)
    remove = rng.choice([[], [n, *rng.sample(range(1, n), 2)]])
    games = taxman.strategy(name, n - 1, n, remove=remove)
    rows = command("taxman strategy", name, f"{n - 1}..{n}", remove=remove)
    assert_same_rows(games, rows, unsteady=["upper_bound", "share_of_bound", "share_of_board"])
    assert games[0].share_of_board == pytest.approx(rows[0]["share_of_board"])


def test_local_search_gives_a_game_on_each_board_at_its_time_limit():
    games = taxman.strategy("local-search", 3000, 3002, time_limit=0.3)
    assert [taxman.replay(g.n, g.moves)[-1].score for g in games] == [g.score for g in games]
    assert [game.n for game in games] == [3000, 3001, 3002]


def test_each_checks_the_others_certificates(command):
    taxman.solve(90, 99, certificate="ours")
    taxman.solve(95, certificate="one.proof")
    command("taxman solve", "90..99", certificate="theirs")
    for folder in "ours", "theirs":
        assert_same_rows(taxman.check(folder), command("taxman check", folder))
    assert_same_rows([taxman.check("one.proof")], command("taxman check", "one.proof"))
    taxman.solve(95, 95, certificate="range")
    assert taxman.check("range") == [taxman.check("one.proof")]
    Path("one.proof").replace("ours/94.proof")
    with pytest.raises(numgames.Mismatch, match="94.proof is a certificate of board 95"):
        taxman.check("ours")
    Path("theirs/99.proof").unlink()
    with pytest.raises(numgames.Mismatch, match="board 99"):
        taxman.check("theirs")
    Path("cut.proof").write_bytes(Path("ours/90.proof").read_bytes()[:-9])
    with pytest.raises((numgames.Damaged, numgames.Mismatch), match="cut.proof"):
        taxman.check("cut.proof")


def test_factor_game_solve(rng, command):
    n = rng.randint(5, 22)
    options = {"openings": rng.random() < 0.5, "remove": rng.sample(range(1, n), rng.randrange(3))}
    options[rng.choice(["free_picks", "passes"])] = rng.random() < 0.7
    rows = command("factor-game solve", f"{n - 2}..{n}", threads=1, **options)
    assert_same_rows(factor_game.solve(n - 2, n, threads=1, **options), rows, unsteady=["nodes"])


def test_names_and_checkpoints_are_the_commands(command):
    assert_same_rows(sub.sets(), command("sub sets"))
    assert_same_rows(heap.rules(), command("heap rules"))
    command("sub count", "squares", 10**5, checkpoint="shared")
    assert sub.count("squares", 10**6, checkpoint="shared") == sub.count("squares", 10**6)
    assert [numgames.inspect("shared")] == command("inspect", "shared")
