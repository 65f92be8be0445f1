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
        exits 2 "only below 2^64" numgames sub members "1,$huge" --terms 2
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
    numgames sub count ./squares 100 --finite >stdout
    agree cat stdout -- numgames sub count 1,4,10 100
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
            agree numgames sub $job 5000 --checkpoint run --double-check -- numgames sub $job 5000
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
        agree silently numgames sub "$what" squares 9000 --checkpoint "$what" -- numgames sub "$what" squares 9000
        cmp -n "$(stat -c %s "$FORMATS/sub-$what-checkpoint-1/sub.journal")" "$what/sub.journal" "$FORMATS/sub-$what-checkpoint-1/sub.journal"
    done
}

test_sub_takes_a_formula() {
    prints "1 1|2 2|3 4" sub members '2^(n-1)' --terms 3
    prints "1 1|2 5|3 12" sub members 'n * (3*n - 1) / 2' 20
    same "$(numgames sub members '2^10' 1e9)" "1 1024"
    agree silently numgames sub count 'n^2' 1e6 --format json -- numgames sub count squares 1e6 --format json
    agree numgames sub count 'prime(n)-1' 1e6 --format json -- numgames sub count primes-minus-1 1e6 --format json
    echo 3,5,9 >'n+1'
    prints "1 3|2 5" sub members 'n+1' 5
    exits 2 "at n = 1 the formula gives 1/2" numgames sub count n/2 100
    exits 2 "has no end" numgames sub period 'n!'
    numgames sub count 'n^2+1' 1000 --checkpoint run >/dev/null
    prints "$(numgames sub count 'n^2+1' 1e5)" sub count 'n^2 + 1' 1e5 --checkpoint run
    exits 2 "holds a checkpoint of" numgames sub count 'n^2+2' 1e5 --checkpoint run
}

test_sub_sweep_prints_a_row_for_each_set() {
    local header=set,outcome_preperiod,outcome_period,nim_preperiod,nim_period
    prints "$header|1 2,0,3,0,3|1 3,0,2,0,2|2 3,0,5,0,5" sub sweep --size 2 --max 3 --format csv
    printf '# mine\r\n{10, 4, 1}\r\n\r\n4 16 49 65\r\n2\r\n' >sets
    prints "$header|1 4 10,11,11,16,11|4 16 49 65,,,,|2,0,4,0,4" sub sweep sets --limit 1000 --format csv
    prints "$header|2,0,4,0,4|1 4 10,11,11,16,11|4 16 49 65,0,4453,331,4453" sub sweep sets --records --format csv
    exits 2 "largest move is 65 has no outcome period" numgames sub sweep sets --records --limit 1000
    numgames sub sweep --size 3 --max 60 --format csv >rows
    same "$(awk -F, 'NR > 1 { sum += $3 } END { print NR - 1, sum }' rows)" "34220 2252026"
    numgames sub sweep --size 3 --max 60 --records --format json | tail -1 | grep -q '^{"set":\[19,41,60\],.*"outcome_period":1615,'
    printf '1,2\n3,x\n' | exits 2 "line 2" numgames sub sweep -
    exits 2 "both --size K and --max M" numgames sub sweep --size 3
    exits 2 "10^15" numgames sub sweep --size 30 --max 100
}

test_sub_sweep_resumes_and_extends() {
    cp -r "$FORMATS/sub-sweep-checkpoint-2" run
    numgames sub sweep --size 3 --max 12 >expected
    numgames sub sweep --size 3 --max 12 --checkpoint run --double-check | cmp - expected
    cmp -n "$(stat -c %s "$FORMATS/sub-sweep-checkpoint-2/sweep.journal")" run/sweep.journal "$FORMATS/sub-sweep-checkpoint-2/sweep.journal"
    agree numgames sub sweep --size 3 --max 9 --checkpoint run -- numgames sub sweep --size 3 --max 9
    exits 2 "holds a checkpoint of" numgames sub sweep --size 4 --max 30 --checkpoint run
}

test_sub_longest_is_a_sequence() {
    prints "n,period,set|6,12,6|7,22,2 5 7" sub longest 6..7 --format csv
    prints "2, 4, 6, 8, 10, 12, 22, 25, 28, 58" sub longest --terms 10 --nim --format oeis
    prints "3 4|4 7" sub longest 4 --size 3 --format bfile
    prints "1 7" sub longest 4..9 --size 3 --terms 1 --offset 0 --format bfile
    numgames sub longest 128 --size 2 --format csv >pairs
    prints "pairs: all 127 terms agree, from index 2 to 128." sub longest --size 2 --compare pairs
    printf '%s\n' "9 28" "10 58" | exits 1 "at index 10 the file has 58, but A389689 has 45" numgames verify - --as A389689
    exits 2 "goes up to 49" numgames sub longest 50
    exits 2 "goes up to 128" numgames sub longest 129 --size 3
    exits 2 "10^15" numgames sub longest 100 --size 30
    exits 2 "at least 1" numgames sub longest 0
    exits 2 "no set of 5 moves up to 4" numgames sub longest 4 --size 5
    exits 2 "needs a largest move M" numgames sub longest --format oeis
    exits 2 "goes up to 49" numgames sub longest --terms 60 --format oeis
}

test_sub_longest_resumes_and_extends() {
    cp -r "$FORMATS/sub-longest-checkpoint-2" run
    agree silently numgames sub longest 16 --nim --checkpoint run --double-check -- numgames sub longest 16 --nim
    cmp -n "$(stat -c %s "$FORMATS/sub-longest-checkpoint-2/longest.journal")" {run,"$FORMATS/sub-longest-checkpoint-2"}/longest.journal
    same "$(saved run "double checked below")" 65535
    agree numgames sub longest 9 --nim --checkpoint run -- numgames sub longest 9 --nim
    numgames sub longest 16 --nim --checkpoint run --dry-run --format json | grep -qF '"disk_bytes":0,"seconds":0.0,'
    exits 2 "holds a checkpoint of" numgames sub longest 16 --checkpoint run
    # Steps this short end in the midst of their sets.
    agree numgames sub longest 15 --checkpoint steps --checkpoint-every 0.0001s --double-check -t 3 -- numgames sub longest 15
    exits 75 "and saved in" numgames sub longest 40..40 --checkpoint stopped --time-limit 1s
    has_passed stopped 0
}

test_a_sweep_saves_among_slow_sets() {
    { seq 7168 | sed 's/.*/1,2,3/' && seq 8000 | sed 's/.*/5,96,123,128/'; } >sets
    numgames sub sweep sets --limit 1e6 --checkpoint run --checkpoint-every 0.1s -t 1 >/dev/null &
    wait_until has_passed run 7168
    (($(saved run "decided below") < 7168 + 1024))
}

test_a_formula_that_falls_again_is_refused() {
    exits 2 "at n = 151 the formula does not rise" numgames sub count 'binomial(300,n)' 1e5
    exits 2 "cannot prove" numgames sub count 'n^8*(n-1234567)^2+5' 1e5
}

test_a_slow_formula_can_be_stopped() {
    skip_if_sanitized
    exits 75 "time limit" timeout -s KILL 4 numgames sub count 'n+60000!-60000!' 1e7 --time-limit 0.5s
    exits 75 "on request" timeout --preserve-status -k 3 0.5 numgames sub count 'n+60000!-60000!' 1e7
}
