"""Random rules, against Python's own reading of the same text in exact fractions."""

import ast
import math
import re
from fractions import Fraction

import pytest
from numgames import heap
from numgames.errors import BadInput

LEAVES = ["n", "n", "k", "k", "1", "2", "3", "10"]
BRANCHES = (
    "#+# #-# #*# #//# #%# #/# (#) (#) -# (#)**2 (#)**(k%5-1) floor(#) ceil(#) abs(#) min(#,#) "
    "max(#,#,#) gcd(#,#) isqrt(#) isprime(#) phi(#) sigma(#) tau(#) sum(digits(#)) "
    "max(primes(#)) len(divisors(#)) binomial(#,k%4) fibonacci(k%20) (#<#) (#>=#>#) (#==#) (#!=#) "
    "(#_and_#) (#_or_#) (not_#) (#_if_#_else_#)"
)
LISTS = ["divisors(n)", "primes(n)", "digits(n)", "range(1, 6)", "range(4)", "[2, 5, n]"]


def require(condition):
    if not condition:
        raise ArithmeticError


def whole(x, least=-math.inf):
    require(Fraction(x).denominator == 1 and x >= least)
    return int(x)


def checked(x):
    x = Fraction(x)
    require(-(2**63) <= x.numerator < 2**63 and x.denominator < 2**63)
    return x


def divisors(x):
    x = whole(x, 1)
    small = [d for d in range(1, math.isqrt(x) + 1) if x % d == 0]
    return {*small, *(x // d for d in small)}


def isprime(x):
    return whole(x) > 1 and len(divisors(x)) == 2


def primes(x):
    return [d for d in divisors(x) if isprime(d)]


def fibonacci(k):
    return round(((1 + 5**0.5) / 2) ** whole(k, 0) / 5**0.5)


NAMES = {
    "checked": checked,
    "floor": math.floor,
    "ceil": math.ceil,
    "gcd": lambda a, b: math.gcd(whole(a), whole(b)),
    "isqrt": lambda x: math.isqrt(whole(math.floor(x), 0)),
    "isprime": isprime,
    "phi": lambda x: x * math.prod(Fraction(p - 1, p) for p in primes(x)),
    "sigma": lambda x: sum(divisors(x)),
    "tau": lambda x: len(divisors(x)),
    "digits": lambda x: [int(digit) for digit in str(whole(x, 0))],
    "divisors": divisors,
    "primes": primes,
    "range": lambda *ends: range(*map(whole, ends)),
    "binomial": lambda m, k: (
        math.prod(Fraction(whole(m) - i, i + 1) for i in range(whole(k))) + 0 * whole(m)
    ),
    "fibonacci": fibonacci,
}


class Exactly(ast.NodeTransformer):
    """Makes every number a Fraction, which must fit 64 bits."""

    def generic_visit(self, node):
        node = super().generic_visit(node)
        is_name = isinstance(node, ast.Name) and node.id in ("n", "k")
        is_list = isinstance(node, ast.Call) and node.func.id in (
            "divisors",
            "primes",
            "digits",
            "range",
        )
        if is_list or not (
            is_name
            or isinstance(node, (ast.BinOp, ast.UnaryOp, ast.Compare, ast.Call, ast.Constant))
        ):
            return node
        return ast.Call(ast.Name("checked", ast.Load()), [node], [])

    def visit_Constant(self, node):
        return self.generic_visit(node)


def function_of(text):
    code = compile(ast.unparse(Exactly().visit(ast.parse(text, mode="eval"))), text, "eval")
    return lambda **variables: eval(code, NAMES | variables)


def expression(rng, depth):
    if not depth or rng.random() < 0.25:
        return rng.choice(LEAVES)
    pattern = rng.choice(BRANCHES.split()).replace("_", " ")
    return re.sub("#", lambda _: expression(rng, depth - 1), pattern)


def nim_values(move, items, condition, limit):
    """From heap 0, to the limit or to before the first fault."""
    values = [0]
    try:
        for n in range(1, limit + 1):
            left = [whole(move(n=n, k=k)) for k in items(n=n) if condition(n=n, k=k)]
            require(all(heap_left < n for heap_left in left))
            reached = {values[heap_left] for heap_left in left if heap_left >= 0}
            values.append(min(set(range(len(reached) + 1)) - reached))
    except (ArithmeticError, ValueError):
        pass
    return values


def test_random_rules_mean_what_they_do_in_python(rng):
    limit, faultless = 30, 0
    for _ in range(100):
        move = rng.choice(["n - 1 - abs(floor({}))", "floor({}) % n", "n - {}"])
        parts = move.format(expression(rng, 3)), rng.choice(LISTS), expression(rng, 2)
        rule = "{} for k in {} if {}".format(*parts)
        expected = nim_values(*map(function_of, parts), limit)
        assert heap.nim(rule, 0, len(expected) - 1, threads=1).tolist() == expected, rule
        faultless += len(expected) > limit
        if len(expected) <= limit:
            with pytest.raises(BadInput, match=f"at heap {len(expected)}:"):
                heap.nim(rule, limit, threads=1)
    assert faultless > 15


def test_a_heap_that_is_kept_still_has_its_factors():
    kept = []
    heap.count(lambda n: kept.append(n) or [], 360)
    assert (max(kept).factors, heap.Heap(12).divisors) == ({2: 3, 3: 2, 5: 1}, [1, 2, 3, 4, 6, 12])
    assert all(math.prod(p**e for p, e in n.factors.items()) == n for n in kept)


def test_a_rule_may_change_the_factors_that_it_is_given():
    def rule(n):
        n.factors.pop(2, None)
        return [n - d for d in n.divisors[:-1]]

    assert heap.nim(rule, 64).tolist() == heap.nim("proper-divisors", 64).tolist()
