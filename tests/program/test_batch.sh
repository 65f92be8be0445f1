# shellcheck shell=bash
# From planning a job to citing its result.

field() { python3 -c 'import json, sys; print(json.load(sys.stdin)[sys.argv[1]])' "$1"; }

within() { (($1 >= $2 && $1 <= $3)) || fail "$1 is not from $2 to $3"; }

test_a_dry_run_writes_nothing_and_knows_what_is_saved() {
    local job=(heap count prime-factors 2e6 --checkpoint run) disk
    disk=$(numgames "${job[@]}" --dry-run --format json -o out | field disk_bytes)
    [ -z "$(ls)" ] || fail "a dry run wrote $(ls)"
    numgames "${job[@]}" >/dev/null
    within "$disk" "$(cat run/* | wc -c)" $(($(cat run/* | wc -c) * 3 / 2))
    numgames "${job[@]}" --dry-run --format json | grep -qF '"disk_bytes":0,"seconds":0.0,'
    exits 2 "Use another folder" numgames fs count 9 --checkpoint run --dry-run
    same "$(numgames taxman solve 3000 --dry-run --format json | field seconds)" None
    same "$(numgames factor-game solve 120 --dry-run --format json | field seconds)" None
    job=(sub count powers-of-2 1e8 --checkpoint theorem --dry-run --format json)
    same "$(numgames "${job[@]}" | field disk_bytes)" 0
    [ "$(numgames "${job[@]}" --double-check | field disk_bytes)" -gt 0 ]
    exits 2 "needs a limit" numgames fs list --terms 5 --dry-run
    exits 2 "is for --dry-run" numgames fs count 5 --ranks 2
}

test_a_dry_run_plans_for_a_larger_machine() {
    numgames fs count 1e13 --dry-run -t 64 --ranks 4 --checkpoint 'my run' >plan
    grep -qE "^sbatch --nodes=4 --cpus-per-task=64 --mem=[0-9]{6}M --time=.* .*/numgames.sbatch.* fs count 1e13 --checkpoint 'my run' --threads 64$" plan ||
        fail "$(cat plan)"
    numgames sub count 1,4,10 1e18 --dry-run | grep -qF -- "--wrap 'exec numgames sub count 1,4,10 1e18'"
    # Half a byte for each of the last 13! heaps, and for the first 10^11 - 14!.
    within "$(numgames sub nim factorials 1e11 --dry-run --format json | field memory_bytes)" 9524000000 10000000000
}

shows_time_left() { [ "$(saved "$1" "seconds left")" -gt 0 ]; }

test_a_running_job_shows_its_progress_and_rows() {
    local pid code=0
    numgames sub density practical 1e13 --checkpoint run --checkpoint-every 0.1s -t 1 >rows 2>log &
    pid=$!
    wait_until shows_time_left run
    same "$(saved run total)" 10000000000001
    wait_until grep -qE '^ +100000 ' rows
    same "$(numgames sub count practical 1e5 --checkpoint run)" "$(awk '$1 == 100000 { print $2 }' rows)"
    kill -TERM "$pid"
    wait "$pid" || code=$?
    same $code 75
    grep -qE 'it reached [0-9]+ of 10000000000001' log
    grep -qF 'to go on: numgames sub density practical 1e13 --checkpoint run ' log
    numgames inspect run >facts
    if grep -q total facts; then fail "a run that has ended shows its progress"; fi
}

test_rows_can_be_spaced_for_fitting() {
    local n count
    numgames fs density 1e6 --per-decade 4 --format csv | tail -n +2 | cut -d, -f1,2 >rows
    same "$(head -6 rows | cut -d, -f1 | paste -sd' ') $(wc -l <rows)" "10 18 32 56 100 178 21"
    while IFS=, read -r n count; do prints "$count" fs count "$n"; done <rows
    same "$(numgames sub density squares 250 --step 100 --format csv | cut -d, -f1,2 | paste -sd' ')" \
        "n,count 100,$(numgames sub count squares 100) 200,$(numgames sub count squares 200) 250,$(numgames sub count squares 250)"
    same "$(numgames heap density prime-factors 14 --per-decade 100 --format csv | cut -d, -f1 | paste -sd' ')" "n 10 11 12 13 14"
    exits 2 "only one of" numgames fs density 100 --step 5 --per-decade 2
}

test_ranges_join_into_the_whole() {
    local game
    for game in "sub count squares" "heap count prime-factors"; do
        # shellcheck disable=SC2086 # it is several words
        prints $(($(numgames $game 2000) - $(numgames $game 999))) $game 1000..2000
    done
    for game in "sub cold squares" "sub nim primes" "sub members cubes" "heap cold three-factors" "heap nim prime-factors"; do
        # shellcheck disable=SC2086
        agree each "$game 999" "$game 1000..3000" -- numgames $game 3000
    done
    prints "2 loses|3 wins: 1|4 wins: 4" sub moves squares 2..4
}

test_reasons_follow_the_rules() {
    prints "64 loses|  2x32 leaves 62 or 32. Reply: take 2, and move from the winner 62.|  4x16 leaves 60 or 48. Reply: take 16, and move from the winner 48.|  8x8 leaves 56 or 56. Reply: take 8, and move from the winner 56." \
        fs moves 64 --why
    agree numgames fs moves 100 64 --why -- each "fs moves 100 --why" "fs moves 64 --why"
    python3 "$FORMATS/../program/reasons.py"
}

test_a_headers_command_gives_the_same_bytes() {
    local name=$'it\'s\na set\u2028.txt' format
    echo 1,4,10 >"$name"
    for format in text csv; do
        numgames sub density "$name" 1e4 --header --format $format --checkpoint run -o out
        eval "$(sed -n 's/^# command: //p' out)" | cmp - <(grep -v '^#' out)
    done
    grep -qF "SHA-256 $(sha256sum <"$name" | cut -c1-64)" out
    grep -qx "# digest: $(numgames sub count 1,4,10 1e4 --format json | field digest)" out
    numgames fs count 1000 --header --double-check --format json >out
    same "$(head -1 out | field digest)" "$(tail -1 out | field digest)"
    head -1 out | field checked | grep -q "every outcome"
    exits 2 "the rule" numgames heap cold nothing 5 --header
    is_empty stdout
}

# says_checked WORDS ARGUMENT...
says_checked() {
    local words=$1
    shift
    numgames "$@" --header >out
    grep -q "^# checked: $words" out || fail "numgames $* has $(grep checked out)"
}

test_a_header_names_its_commands_own_check() {
    numgames taxman solve 20 --certificate proof
    numgames sub members squares 100 >terms
    says_checked "each step" taxman check proof
    says_checked "against a dual" taxman bound 20
    says_checked "against the file" sub members squares --compare terms
    says_checked "no check applies" sub members squares 100
    says_checked "no check applies" sub sets
    says_checked "no check applies" heap rules
    says_checked "by no second method" sub longest 5
    says_checked "every set's period" sub longest 5 --double-check
    says_checked "every set's period" sub sweep --size 2 --max 5 --double-check
    says_checked "samples" fs count 100
}

test_our_readers_accept_a_header() {
    numgames fs list 1000 --header -o b208980.txt
    prints "A208980: all 366 terms agree, from index 1 to 366." verify b208980.txt
    numgames taxman solve 30 --header --format json -o game.json
    prints "30 301" taxman solve 30 --start game.json --format bfile
    command -v gnuplot >/dev/null || exit 77
    numgames fs density 1e4 --header --format csv -o with.csv
    numgames plot fs-density with.csv -o with.svg
    numgames plot fs-density 1e4 -o without.svg
    cmp with.svg without.svg
}

test_a_data_line_is_as_long_as_the_oeis_allows() {
    local line
    line=$(numgames fs list --format oeis)
    within ${#line} 256 260
    echo "$line" | numgames verify - --as A208980 | grep -q "terms agree"
    prints "$line" fs list 2e9 --format oeis
    numgames sub nim 1 --format oeis -o line
    within "$(wc -c <line)" 259 261
    prints "0, 2, 3, 7, 9" taxman solve 1..5 --format oeis
    exits 2 "cannot be 'oeis'" numgames fs count 5 --format oeis
}

test_a_plot_takes_several_sources_and_a_fit() {
    command -v gnuplot >/dev/null || exit 77
    numgames sub density cubes 1e5 --format csv -o cubes
    numgames sub density 1,2 1e5 --format csv -o thirds
    numgames plot cold cubes thirds -o two.svg
    grep -q '>cubes<' two.svg
    grep -q 'exponent 1.000' two.svg
    numgames plot heap-density proper-divisors prime-factors 1e4 --fit -o heaps.svg
    grep -q 'exponent -\?0.000' heaps.svg
    numgames plot heap-residues three-factors 1e4 -o residues.pdf
    same "$(head -c 5 residues.pdf)" "%PDF-"
    exits 2 "room for 12" numgames plot fs-residues 100 1000 10000 -o no.svg
}
