# shellcheck shell=bash

export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
launch=(mpirun --quiet --oversubscribe --bind-to none --mca pml ob1 --mca btl "self,vader")

need_mpi() { [ -x "$(dirname "$(command -v numgames)")/numgames-mpi" ] || exit 77; }

# ranks COUNT ARGUMENT...
ranks() { "${launch[@]}" -n "$1" numgames-mpi -q -t 1 "${@:2}" </dev/null; }

# agrees "COUNT..." ARGUMENT... wants the serial output from each number of ranks.
agrees() {
    local count
    numgames "${@:2}" >expected
    for count in $1; do agree ranks "$count" "${@:2}" -- cat expected; done
}

test_ranks_give_the_serial_factor_subtractor_table() {
    need_mpi
    agrees "1 2 3 4" fs count 2e7 --format json
    agrees 3 fs count 9000 --format json -t 2
    agrees 2 fs density 4e7 --modulus 7 --format json -t 3
}

# All ranks keep only the newest segments, so by 2e8 the oldest are striped.
test_striped_table_resumes_after_a_rank_is_killed() {
    need_mpi
    "${launch[@]}" -n 3 numgames-mpi fs count 8e8 -q -t 1 --checkpoint run --checkpoint-every 0.1s >/dev/null 2>&1 &
    local launcher=$!
    wait_until grep -Eq '"decided_below":[2-9][0-9]{8}' run/numgames.backup
    kill -9 "$(pgrep -P "$launcher" | tail -1)"
    if wait "$launcher"; then fail "the run outlived a rank"; fi
    local n=$(($(saved run "decided below") + 30000000))
    agree ranks 2 fs count "$n" --checkpoint run --format json -- numgames fs count "$n" --format json
    agrees 2 fs moves 120000000..120000100 -t 2
}

test_ranks_borrow_rows_and_answer_from_them_with_no_checkpoint() {
    need_mpi
    agrees 4 fs moves 199999000..200000000 --format csv
}

test_ranks_with_different_threads_share_alike() {
    need_mpi
    agree "${launch[@]}" -n 1 numgames-mpi -q -t 3 fs count 2e7 --format json : \
        -n 1 env OMP_THREAD_LIMIT=1 numgames-mpi -- numgames fs count 2e7 --format json </dev/null
}

test_ranks_give_the_serial_cold_positions() {
    need_mpi
    agrees "1 2 3 4" sub count practical 1e8 --format json
    agrees "2 3 4" sub count squares 5e6 --format json
    agrees "2 3" sub count primes 1e6 --format json
    agrees 2 sub count primes 1e4 --misere --format json
    agrees 4 sub count primes-minus-1 1e8 --format json
    seq 3 7 9000 >members
    agrees 2 sub count members 1e4 --misere --format json
    numgames sub count primes-minus-1 1e6 --checkpoint run >/dev/null
    agree ranks 3 sub count primes-minus-1 1e7 --checkpoint run -- numgames sub count primes-minus-1 1e7
}

test_ranks_give_the_serial_nim_values_and_periods() {
    need_mpi
    agrees "2 3" sub nim squares 3e5 --format csv
    agrees 3 sub nim primes 3e6 --records
    agrees 2 sub count 'n^2+1' 3e7 --format json
    agrees 3 sub sweep --size 3 --max 30 --double-check
    agrees 3 sub longest 18 --double-check
    agrees 2 sub longest 40 --size 3 --nim
    exits 75 "time limit" ranks 2 sub longest 128..128 --size 9 --time-limit 0.3s
    numgames sub nim fibonacci 1e5 --checkpoint run >/dev/null
    agree ranks 2 sub nim fibonacci 3e6 --checkpoint run -- numgames sub nim fibonacci 3e6
}

test_ranks_give_the_serial_taxman_scores() {
    need_mpi
    agrees "1 2 3 4" taxman solve 900..930 --format bfile
    agrees 3 taxman solve 1000 --format bfile --double-check
    agrees 2 taxman solve 590..600 --remove 5,7,100 --format bfile
    exits 75 "time limit" ranks 3 taxman solve 2900 --checkpoint run --time-limit 0.04s
    same "$(ranks 2 taxman solve 2900 --checkpoint run --certificate proof --format bfile)" "2900 2645724"
    numgames taxman check proof | grep -q "score 2645724"
}

test_ranks_fail_with_one_message() {
    need_mpi
    exits 2 "more ranks" ranks 3 fs count 1e13
    same "$(grep -c "^numgames:" stderr)" 1
    exits 2 "rank 1: " "${launch[@]}" -n 1 numgames-mpi fs count 1e10 -t 1 : \
        -n 1 bash -c 'ulimit -d 200000; exec numgames-mpi'
}

test_taxman_merge_finds_holes() {
    local merge=$FORMATS/../../drivers/slurm/taxman-merge
    mkdir -p out/task-{0,1,10}
    numgames taxman solve 1..4 --format bfile -o out/task-0/scores.txt
    numgames taxman solve 9..12 --format bfile -o out/task-10/scores.txt
    exits 1 "no score for 5..8" "$merge" out 1 12
    numgames taxman solve 4..8 --format bfile -o out/task-1/scores.txt
    agree "$merge" out 1 12 -- numgames taxman solve 1..12 --format bfile
    echo "3 4" >>out/task-1/scores.txt
    exits 1 "differ on board 3" "$merge" out 1 12
}

test_ranks_share_the_jobs_cpus_and_memory() {
    need_mpi
    [ "$(nproc)" -ge 2 ] || exit 77
    local launcher rank
    ranks_info() { "${launch[@]}" -n 2 "$@" numgames-mpi info --format json </dev/null; }
    ranks_info env SLURM_MEM_PER_NODE=100 | grep -qF "\"threads\":$((($(nproc) + 1) / 2)),\"memory\":52428800"
    ranks_info prlimit --data=1000000000 | grep -Eq '"memory":[6-9][0-9]{8}\}'
    OMP_PROC_BIND=true "${launch[@]}" -n 2 numgames-mpi fs count 1e10 -q -t 1 --checkpoint run --checkpoint-every 0.1s </dev/null &
    launcher=$!
    wait_until has_passed run 0
    for rank in $(pgrep -P "$launcher"); do grep Cpus_allowed_list "/proc/$rank/status"; done >bound
    kill -USR1 "$launcher"
    wait "$launcher" || true
    same "$(sort -u bound | wc -l)" 2
}

test_rank_that_was_started_alone_by_mistake_says_so() {
    need_mpi
    exits 2 "cannot reach each other" env SLURM_STEP_NUM_TASKS=4 PMI_SIZE=4 numgames-mpi fs count 100
}
