# shellcheck shell=bash
# The questions that fs, sub and heap share.

column() { numgames "${@:2}" --format csv | tail -n +2 | cut -d, -f"$1"; }

test_each_row_of_a_density_has_the_digest_of_its_count() {
    local game n digest
    for game in "fs @" "sub @ squares" "sub @ 1,4,10 --misere" "heap @ prime-factors"; do
        # shellcheck disable=SC2086 # the game is several words
        numgames ${game/@/density} 5000 --step 1111 --modulus 2 --format csv | sed 's/,.*,/ /' >rows
        same "$(head -1 rows) $(wc -l <rows)" "n digest 6"
        while read -r n digest; do
            # shellcheck disable=SC2086
            same "$(column 3 ${game/@/count} "$n")" "$digest"
        done < <(tail -n +2 rows)
    done
    same "$(column 5 sub density 1,4,10 1e9 | sed -n '7p; 8,$s/^$/none/p' | xargs)" \
        "$(column 3 sub count 1,4,10 1e7) none none"
}

test_hot_heaps_and_residues_are_listed() {
    prints "1 1|2 3|3 4|4 6" sub cold squares 7 --hot
    prints "3 4|4 6" sub cold squares 4..7 --hot
    prints "1 2|2 7|3 12|4 17" sub cold squares --residue 2/5 --terms 4
    prints "1 2|2 4|3 6" heap cold proper-divisors 0..6 --hot
    prints "0 0|1 3" heap cold proper-divisors 0..8 --residue 0/3
    prints "0 0|1 1|2 3|3 4" heap cold proper-divisors 0..4 --hot --misere
    agree column 2 heap cold factor-subtractor 1e4 --hot --residue 4/6 -- column 2 fs list 1e4 --residue 4/6
    exits 2 "below the modulus" numgames sub cold squares 9 --residue 5/5
}

test_a_far_range_costs_only_its_length() {
    local far=(--time-limit 1m)
    prints "33333333333333334 100000000000000002" sub cold 1,2 1e17..1e17+4 "${far[@]}"
    prints "66666666666666667 100000000000000000" sub cold powers-of-2 1e17..1e17 --hot "${far[@]}"
    prints "100000000000000000 1|100000000000000001 2" sub nim 1,2 1e17..1e17+1 "${far[@]}"
    prints "0 0|1 1|2 2" sub nim 1,2 1e18 --records "${far[@]}"
    prints "1000000000 1000000000000000000" sub members squares 1e18..1e18+100 "${far[@]}"
    prints "50000000000000000 100000000000000001" sub members '2*n+1' 1e17..1e17+2 "${far[@]}"
    exits 0 "no more terms" numgames sub cold 1,2 --residue 1/3 --terms 1 "${far[@]}"
    prints "1 1000005" sub cold 1,2 --residue 5/1000000 --terms 1 "${far[@]}"
    exits 0 elapsed numgames sub cold 199,401,600 1e17..1e17+9 --residue 5/1000000 --time "${far[@]}"
    exits 0 "no more terms" numgames sub nim 1,2,9e6 --records --terms 5 "${far[@]}"
    # The period ends where the large move begins.
    prints "1 30000001" sub cold 1,3e7 --residue 1/2 --terms 1 "${far[@]}"
}

test_a_period_is_found_within_the_memory_of_its_dry_run() {
    local job bytes
    for job in "count 1,4,10 1e18" "nim 1,4,10 1e18 --records"; do
        # shellcheck disable=SC2086 # the job is several words
        bytes=$(column 1 sub $job --dry-run)
        # shellcheck disable=SC2086
        agree numgames sub $job -- numgames sub $job --memory "$((bytes / 1024 + 1))K"
    done
}

test_nim_values_have_a_digest() {
    prints 01e1397f9b550eed sub nim squares 1e5 --digest
    numgames sub nim squares 1e5 --records --header | grep -qx '# digest: 01e1397f9b550eed'
    prints '{"n":100000,"digest":"aba661fdcd211540"}' heap nim prime-factors 1e5 --digest --format json
    exits 2 "prints no terms" numgames sub nim squares 5..9 --digest
    exits 2 "only up to 2^24" numgames sub nim 1,2 1e9 --digest
}

test_sub_moves_reuses_a_checkpoint_of_either_kind() {
    local kind question
    for kind in cold nim; do
        numgames sub "$kind" squares 1e5 --checkpoint "$kind" >/dev/null
        cp "$kind/sub.journal" before
        for question in 99999 99990..99999 "99999 --why"; do
            # shellcheck disable=SC2086 # the question may be several words
            agree numgames sub moves squares $question -- numgames sub moves squares $question --checkpoint "$kind"
        done
        cmp before "$kind/sub.journal"
    done
    agree numgames sub cold squares --terms 2500 -- numgames sub cold squares --terms 2500 --checkpoint nim
    exits 2 "Use another folder" numgames sub count squares 1e9 --checkpoint nim
    exits 75 "time limit" numgames sub nim squares 1e9 --checkpoint unsaved --time-limit 0.000001s
    prints "5 loses" sub moves squares 5..5 --checkpoint unsaved
    exits 2 "of memory" numgames sub moves '2*n-1' 1200001 --memory 42M
    exits 2 "cold positions" numgames sub moves squares 20 33 --checkpoint cold
    prints "1 loses|2 wins: 1" sub moves squares 1..2 --misere
}
