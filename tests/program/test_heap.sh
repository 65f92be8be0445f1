# shellcheck shell=bash
# The commands for heap games.

test_heap_games_have_their_known_counts() {
    prints 853401 heap count sum-from-product 3e6
    prints 1500000 heap count proper-divisors 3e6
    prints "1 1|2 2|3 3|4 5|5 7" heap cold sum-from-product --terms 5
    prints "1 1|2 2|3 3|4 4|5 5" heap cold sum-from-product --terms 5 --start 0,0,0,0
    prints "6 1|7 0|8 3" heap nim proper-divisors 6..8
    prints "0 1|1 2|2 4|3 8" heap nim proper-divisors --records --terms 4
    prints "1 2|2 3|3 5|4 7" heap cold prime-factors 7 --misere
    awk 'BEGIN { for (n = 1; n <= 5000; n++) { for (k = 0; n % 2 ^ (k + 1) == 0;) k++; print n, k } }' >b007814.txt
    numgames heap nim proper-divisors 5000 | diff - b007814.txt
    prints "A007814: all 5000 terms agree, from index 1 to 5000." verify b007814.txt
    echo 1,2,3,4,5,7,11,13,16,17 | prints "A285304: all 10 terms agree, from index 1 to 10." verify - --as A285304
}

# A229764, A365533 and A285847.
test_formulas_give_the_published_terms() {
    values() { numgames heap "$@" | cut -d' ' -f2 | paste -sd' '; }
    same "$(values nim 'n - 1, n // 2' 0..12)" "0 1 0 2 1 2 0 1 0 2 0 1 2"
    same "$(values nim 'n - k for k in 1..n if n % k != 0' 24 | cut -d' ' -f"$(seq -s, 2 2 24)")" "0 1 1 3 2 4 6 7 4 7 5 10"
    same "$(values cold 'n - a - n/a for a in divisors(n) if a + n/a < n' 21 --hot)" "6 8 9 10 12 14 15 18 20 21"
}

test_a_formula_is_its_own_name() {
    exits 2 "and then -- before it" numgames heap count '-phi(n) + n' 10
    numgames heap count --header --checkpoint run -- '-n + 2n - 1, n // 3' 1e4 >table
    agree cat table -- eval "$(sed -n 's/^# command: numgames/numgames --header/p' table)"
    exits 2 '"heap -n+2n-1,n//3: outcomes"' numgames heap count 'n - 1' 9 --checkpoint run
    numgames plot heap-density run -o density.svg
    grep -q -- '-n+2n-1,n//3' density.svg
}

test_the_general_engine_gives_factor_subtractors_digest() {
    local limit
    for limit in 0 7 1000003; do
        same "$(numgames heap count factor-subtractor $limit --format csv | cut -d, -f3)" \
            "$(numgames fs count $limit --format csv | cut -d, -f3)"
    done
    same "$(numgames heap count factor-subtractor 1e6)" $((1000000 - $(numgames fs count 1e6)))
    agree numgames heap moves factor-subtractor 1..300 -- numgames fs moves 1..300
}

test_a_heap_run_resumes_after_kills() {
    local pid threads
    for threads in 1 5; do
        numgames heap count sum-from-product 1e9 --checkpoint run --checkpoint-every 0.01s -t $threads &
        pid=$!
        wait_until has_passed run $((threads * 500000))
        kill -9 "$pid"
        wait "$pid" 2>/dev/null || true
    done
    agree numgames heap count sum-from-product 2e7 --checkpoint run --format json -- numgames heap count sum-from-product 2e7 --format json
    exits 2 '"heap sum-from-product: outcomes"' numgames heap count prime-factors 9 --checkpoint run
    exits 2 "from start" numgames heap count sum-from-product 9 --checkpoint run --start 1
}

test_heap_checkpoint_format_2_opens_and_resumes() {
    cp -r "$FORMATS/heap-checkpoint-2" run
    cp -r "$FORMATS/heap-nim-checkpoint-2" nim
    same "$(saved run "decided below")" 5004
    numgames heap count sum-from-product 3e6 --checkpoint run 2>&1 | diff - <(echo 853401)
    numgames heap nim prime-factors 2000 --checkpoint nim 2>&1 | diff - <(numgames heap nim prime-factors 2000)
}

test_a_start_is_the_same_in_any_form() {
    printf '1\r\n0\r\n1\r\n1\r\n' >list
    printf '0 0\n1 1\n2 0\n3 1\n4 1\n' >indexed
    printf 'heap,note,wins\n1,a,1\n2,b,0\n3,c,1\n4,d,1\n' >table
    numgames heap cold three-factors 500 --start 1,0,1,1 >expected
    numgames heap cold three-factors 500 --start list | diff - expected
    numgames heap cold three-factors 500 --start indexed | diff - expected
    numgames heap cold three-factors 500 --start table --column wins | diff - expected
    same "$(head -2 expected | paste -sd' ')" "1 2 2 5"
}

test_bad_heap_commands_say_why() {
    exits 2 "Did you mean 'prime-factors'" numgames heap count prime-factor 10
    exits 2 "the opponent chooses" numgames heap nim three-factors 10
    exits 2 "the opponent chooses" numgames heap moves factor-subtractor 10 12
    exits 2 "the opponent chooses" numgames heap cold factor-subtractor 10 --misere
    exits 2 "normal play with no start" numgames heap nim prime-factors 10 --start 0,1
    printf '0\n1\n7\n' >start
    exits 2 "line 3: 7 is no outcome" numgames heap count prime-factors 10 --start start
    printf '5 0\n6 1\n' >start
    exits 2 "must begin at heap 1" numgames heap count prime-factors 10 --start start
    exits 2 "cannot read" numgames heap count prime-factors 10 --start missing
    exits 2 "would replace" numgames heap count prime-factors 10 --start start --format json -o start
    exits 2 "of memory" numgames heap count prime-factors 1e13 --checkpoint run
    [ ! -e run ] || fail "a refused run left a folder"
    exits 2 "10^14" numgames heap count prime-factors 1e15
}

test_a_heap_range_from_0_starts_at_0() {
    prints "0 0|1 0|2 1" heap nim proper-divisors 0..2
    prints "1 0|2 1" heap nim proper-divisors 2
    prints "0 0|1 1|2 4" heap cold prime-factors 0..4
    prints 3 heap count prime-factors 0..4
    prints 2 heap count prime-factors 4
}

test_the_b_file_of_proper_divisors_is_its_oeis_entry() {
    numgames heap cold proper-divisors 99 -o b005408.txt
    prints "A005408: all 50 terms agree, from index 0 to 49." verify b005408.txt
}
