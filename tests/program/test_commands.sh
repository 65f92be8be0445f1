# shellcheck shell=bash
# Commands, formats, messages and exit codes.

test_verify_confirms_every_figure() {
    skip_if_sanitized
    numgames verify --format csv >table
    [ "$(grep -c ',confirmed$' table)" -ge 19 ] || fail "too few figures"
    same "$(grep -vc ',confirmed$' table)" 1
}

test_fs_list_is_the_oeis_bfile() {
    same "$(numgames fs list 200000 | sha256sum)" "a022f8de83fa523c20deaafd28d63e19a9c787de067eed05bc82711a464928ad  -"
    agree numgames fs list --terms 85667 -- numgames fs list 200000
}

test_fs_lists_of_adjoining_ranges_join() {
    local filter
    for filter in "" --losers "--residue 5/6" "--losers --residue 0/7" --squares "--squares --losers"; do
        # shellcheck disable=SC2086 # a filter is several words
        agree each "fs list 0..4096 $filter" "fs list 4097..9999 $filter" -- numgames fs list 9999 $filter
    done
}

test_fs_list_filters_and_formats() {
    prints "1 1|2 2|3 3|4 5" fs list 5 --losers
    prints "1 1|2 64" fs list --terms 2 --losers --squares
    prints "-1 4|0 10|1 16" fs list 20 --residue 4/6 --offset -1
    prints "index,value|1,4|2,9" --format csv factor-subtractor list 9
    prints '{"index":35,"value":96}' fs list 95..99 --format json
}

test_fs_count_and_density() {
    prints 434333 fs count 1e6
    prints 3667 fs count 1001..10,000
    prints 0 fs count 0
    prints "n,count,density,interval_count,interval_density,digest|10,3,0.3,3,0.3,0916b4a7dccad5d4|100,36,0.36,33,0.366666666667,f89d3e9d30a88d47" fs density 100 --format csv
    same "$(numgames fs density 1e7 --modulus 6 --format csv | tail -1 | cut -d, -f2,6,8,10,12,14,16)" 4411567,1407277,938169,60690,352804,1652393,234
    numgames fs density 100 --format json | grep -qF '"fraction":"9/25","interval_fraction":"11/30"'
    same "$(numgames fs density 25 --step 10 --format csv | cut -d, -f1 | xargs)" "n 10 20 25"
}

test_fs_moves_keep_the_order_given() {
    prints "100 wins: 2x50|72 loses|75 wins: 3x25 5x15|100 wins: 2x50" fs moves 100 72 75 100
    prints '{"n":75,"winner":true,"factorizations":[[3,25],[5,15]]}' fs moves 75 --format json
    prints "n,winner,factorizations|75,true,3x25 5x15|97,false," fs moves 75 97 --format csv
    prints "histogram,value,count|least_factor,2,2|least_factor,3,1|winning_moves,0,7|winning_moves,1,3" fs moves 1..10 --summary --format csv
    printf '\xef\xbb\xbf# mine\r\n4, 5\r\n"1,000"\r\n' | prints "$(numgames fs moves 4 5 1000 | paste -sd'|')" fs moves -
    printf '4\nfive\n' | exits 2 "line 2" numgames fs moves -
}

test_bad_input_names_its_cause() {
    exits 2 "too large" numgames fs count 2^64
    exits 2 "10^14" numgames fs count 1e15
    exits 2 "negative" numgames fs count -5
    exits 2 "whole" numgames fs count 1.5
    exits 2 "not a number" numgames fs count abc
    exits 2 "backward" numgames fs list 9..3
    exits 2 "--threads must be from 1" numgames fs count 9 --threads 0
    exits 2 "needs a value" numgames fs count 9 --threads
    exits 2 "does not take --losers" numgames fs count 9 --losers
    exits 2 "no option --fast" numgames fs count 9 --fast
    exits 2 "choose from text, csv, json" numgames fs count 9 --format bfile
    exits 2 "too few" numgames fs count
    exits 2 "no command 'cuont'" numgames fs cuont 9
    exits 2 "Try a limit up to" numgames fs count 1e11 --memory 1G
}

test_ulimit_is_respected() {
    skip_if_sanitized
    exits 2 "Try a limit up to" bash -c 'ulimit -v 500000 && numgames fs count 1e11 -t 2'
    same "$(ulimit -v 500000 && numgames fs count 1e7 -t 2)" 4411567
}

test_every_command_has_help_with_an_example() {
    local name
    numgames --help | sed -nE '/^Commands/,/^$/s/^  ([a-z-]+( [a-z]+)?) .*/\1/p' >names
    [ "$(wc -l <names)" -ge 7 ] || fail "too few commands"
    while read -r name; do
        # shellcheck disable=SC2086 # a name may be two words
        numgames $name --help | grep -A1 '^Example' | grep -qF "numgames $name" || fail "$name"
    done <names
}

test_closed_pipe_is_quiet_and_full_disk_is_not() {
    same "$(numgames fs list 1e9 2>stderr | head -1)" "1 4"
    is_empty stderr
    exits 1 "No space left" bash -c 'numgames fs count 100 >/dev/full'
}

test_output_file_appears_whole_or_not_at_all() {
    echo old >result
    exits 75 "time limit" numgames fs density 5e9 -o result --time-limit 0.2s
    exits 1 "cannot write result: File too large" bash -c 'ulimit -f 1 && numgames fs list 1e5 -o result'
    exits 1 "missing/result" numgames fs count 5e9 -o missing/result
    same "$(cat result)" old
    numgames fs count 100 -o result
    same "$(cat result)" 36
    same "$(echo ./*)" "./result ./stderr ./stdout"
}

test_only_options_that_the_command_takes_are_suggested() {
    exits 2 "Did you mean '--misere'?" numgames --miser3 sub count squares 9
    exits 2 "no option --miser3" numgames fs count 9 --miser3
    if grep -q "Did you mean" stderr; then fail "$(cat stderr)"; fi
}
