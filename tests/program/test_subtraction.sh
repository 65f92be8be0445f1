# shellcheck shell=bash

test_sub_prints_sequences() {
    prints "0 0|1 3|2 10|3 13" sub cold PRACTICAL 20
    prints "1 1|2 3|3 6" subtraction cold squares --terms 3 --misere
    prints "0 0|1 1|2 4|3 25" sub nim squares --terms 4 --records
    prints "5 0|6 1|7 0" sub nim "{1, 4, 10}" 2 --offset 5
    prints "1 1|2 2|3 3|4 5|5 8" sub members fibonacci 12
    same "$(numgames sub members factorials --terms 25 | tail -1)" "25 15511210043330985984000000"
    same "$(numgames sub members telephone 80 | cut -d' ' -f2 | xargs)" "1 2 4 10 26 76"
    same "$(numgames sub members left-factorials 200 | cut -d' ' -f2 | xargs)" "1 2 4 10 34 154"
}

test_sub_answers_questions() {
    prints '{"n":1000000000000,"count":363636363636,"digest":null}' sub count 1,4,10 1e12 --format json
    prints '{"outcome_preperiod":11,"outcome_period":11,"nim_preperiod":16,"nim_period":11}' sub period 10,4,1,1,0 --format json
    prints '{"outcome_preperiod":0,"outcome_period":4453,"nim_preperiod":331,"nim_period":4453}' sub period 4,16,49,65 --format json
    numgames sub period 4,16,49,65 --limit 4000 | grep -q "No period"
    prints "The player to move wins.|Heap 1: take 1 from 11, leaving 10.|Heap 1: take 4 from 11, leaving 7.|Heap 1: take 9 from 11, leaving 2." sub moves squares 11
    prints "The player to move loses." sub moves 1,4,10 1e15 1e15+11
    prints "Up to 1000000, 2x is cold exactly when 2x + 3 is." sub pairing practical 1e6
    prints "0 is cold, but 3 is not." sub pairing squares 100
    prints '{"n":100,"paired":true,"first_unpaired":null}' sub pairing 1,2,4 100 --format json
    same "$(numgames sub density squares 100 --modulus 2 --format csv | cut -d, -f1,2,5,6 | xargs)" "n,count,count_0,count_1 10,5,3,2 100,21,11,10"
}

test_sub_huge_members_change_no_count_and_rule_out_a_period() {
    local huge
    for huge in 1e30 2^64 100000000000000000000000; do
        prints 500000000001 sub count "1,$huge" 1e12
        numgames sub period "1,$huge" --limit 1000 | grep -q "No period"
        exits 0 "not listed" numgames sub members "1,$huge" --terms 2
        same "$(cat stdout)" "1 1"
    done
}

test_sub_says_when_terms_run_out() {
    exits 0 "no more terms" numgames sub nim 1,2 --records --terms 5
    same "$(xargs <stdout)" "0 0 1 1 2 2"
    exits 0 "no more terms" numgames sub cold 0 --misere --terms 3
    exits 0 "nothing to save" numgames sub count 1,4,10 1e9 --checkpoint run
}

test_sub_reads_a_users_set() {
    printf 'n,a(n)\r\n1,1\r\n2,4\r\n3,10\r\n' >squares
    exits 0 "ends at 10" numgames sub count ./squares 100
    same "$(cat stdout)" "$(numgames sub count 1,4,10 100)"
    printf '10\n1\n4\n99999999999999999999999\n' | prints "$(cat stdout)" sub count - 100
    printf '1\n-4\n' | exits 2 "line 2" numgames sub count - 100
    exits 2 "not a built-in set" numgames sub count sqares 100
    exits 2 "not a whole number" numgames sub count 1,2.5 100
    exits 2 "has no end" numgames sub period squares
    exits 2 "of memory" numgames sub count squares 1e13
    exits 2 "10^14" numgames sub count practical 1e15
}

test_sub_checkpoints_resume_extend_and_survive_damage() {
    local job
    for job in "cold squares" "cold practical" "cold primes --misere" "cold hardy-ramanujan" "nim cubes" "nim primes"; do
        rm -rf run
        # shellcheck disable=SC2086 # a job is several words
        {
            numgames sub $job 300001 >expected
            numgames sub $job 106988 --checkpoint run >/dev/null
            numgames sub $job 300001 --checkpoint run | cmp - expected
            same "$(numgames sub $job 5000 --checkpoint run --double-check)" "$(numgames sub $job 5000)"
            truncate -s -3 run/sub.journal
            exits 0 "run/sub.journal" numgames sub $job 300001 --checkpoint run
        }
        cmp stdout expected
        exits 2 "holds a checkpoint of" numgames sub count 1,4,10 100 --checkpoint run
    done
}

test_sub_stopped_runs_reach_the_same_digest() {
    skip_if_sanitized
    local job stops=0
    for job in "squares 2^27" "practical 3e9"; do
        rm -rf run
        # shellcheck disable=SC2086 # a job is several words
        {
            until numgames sub count $job --checkpoint run --time-limit "$((100 + 20 * stops))ms" --format json >stdout 2>stderr; do
                grep -q "saved in run" stderr
                stops=$((stops + 1))
            done
            prints "$(cat stdout)" sub count $job --format json
        }
    done
    [ "$stops" -gt 0 ] || fail "no run was stopped"
}

test_sub_checkpoint_format_1_opens_and_extends() {
    local what
    for what in cold nim; do
        cp -r "$FORMATS/sub-$what-checkpoint-1" "$what"
        same "$(numgames sub "$what" squares 9000 --checkpoint "$what" 2>&1)" "$(numgames sub "$what" squares 9000)"
        cmp -n "$(stat -c %s "$FORMATS/sub-$what-checkpoint-1/sub.journal")" "$what/sub.journal" "$FORMATS/sub-$what-checkpoint-1/sub.journal"
    done
}
