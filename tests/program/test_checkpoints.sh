# shellcheck shell=bash
# Long runs that are killed, damaged and starved.

# KILLS=200 LIMIT=1e10 makes this the full trial.
test_killed_runs_advance_to_the_digest_of_an_unbroken_one() {
    local limit=${LIMIT:-5e8} kernels reached=0 now advances=0 kills=0 pid
    [ "${NG_SANITIZED:-0}" = 0 ] || limit=8e7 KILLS=2
    read -ra kernels < <(numgames info | sed -n 's/^kernels: //p')
    for _ in $(seq "${KILLS:-6}"); do
        numgames fs count "$limit" --checkpoint run --checkpoint-every 0.1s -t $((1 + RANDOM % 4)) \
            --kernel "${kernels[RANDOM % ${#kernels[@]}]}" >/dev/null 2>>stderr &
        pid=$!
        if [ "$advances" -lt 2 ] && [ "$reached" -lt 80000000 ]; then wait_until has_passed run "$reached"; fi
        sleep "0.$(printf %03d $((RANDOM % ${LONGEST_MS:-150})))"
        kill -9 "$pid" 2>/dev/null || true
        wait "$pid" 2>/dev/null || kills=$((kills + ($? == 137)))
        now=$(saved run "decided below")
        [ "$now" -ge "$reached" ] || fail "fell back from $reached to $now"
        advances=$((advances + (now > reached))) reached=$now
    done
    echo "$kills kills, $advances advances, up to $reached"
    [ "$kills" -gt 0 ] || fail "no run was killed"
    is_empty stderr
    prints "$(numgames -q fs count "$limit" --format json)" -q fs count "$limit" --checkpoint run --format json
}

flip_bit() {
    local at=$((($(stat -c %s "$1") * (RANDOM % 100)) / 100)) byte
    byte=$(od -An -tu1 -j "$at" -N1 "$1")
    printf '%b' "\\0$(printf %o $((byte ^ 1 << RANDOM % 8)))" | dd of="$1" bs=1 seek="$at" conv=notrunc status=none
}

test_damage_to_any_file_is_reported_and_repaired() {
    skip_if_sanitized
    local expected file harm
    expected=$(numgames fs count 6e7 --format json)
    numgames fs count 4e7 --checkpoint good >/dev/null
    for file in numgames.manifest numgames.backup fs.index fs.segments; do
        for harm in "truncate -s 0" "truncate -s -9" rm flip_bit; do
            rm -rf run && cp -r good run
            $harm "run/$file"
            [ "$file" != fs.segments ] || [ "$harm" != flip_bit ] || numgames fs list 4e7 --squares --checkpoint run 2>first >/dev/null
            numgames fs count 6e7 --checkpoint run --format json >stdout 2>>first
            same "$(cat stdout)" "$expected"
            grep -qF "run/$file" first || fail "$harm $file went unreported"
            rm first
        done
    done
    rm run/numgames.backup && flip_bit run/numgames.manifest
    exits 1 "no good copy" numgames fs count 6e7 --checkpoint run
}

test_saved_table_answers_without_being_written() {
    skip_if_sanitized
    numgames fs count 4e7 --checkpoint run >/dev/null
    local before question
    before=$(cat run/* | sha256sum)
    for question in "count 3e7..4e7" "list 33554400..33554500" "density 2e7 --modulus 5" "moves 36000000 96" "moves 2e7..2.01e7 --summary"; do
        # shellcheck disable=SC2086 # a question is several words
        agree numgames fs $question --checkpoint run -- numgames fs $question
    done
    same "$(cat run/* | sha256sum)" "$before"
}

test_double_check_is_recorded() {
    numgames fs count 2e7 --checkpoint run >/dev/null
    same "$(saved run "double checked below")" 0
    prints 4411567 fs count 1e7 --checkpoint run --double-check
    same "$(saved run "double checked below")" 16777216
}

test_signals_save_and_a_second_writer_is_refused() {
    local signal pid code reached=0
    for signal in INT TERM USR1 USR2 HUP XCPU; do
        env --default-signal=HUP numgames -q fs count 1e10 --checkpoint run --checkpoint-every 0.1s 2>log &
        pid=$! code=0
        wait_until has_passed run "$reached"
        exits 1 "another run" numgames fs count 1e10 --checkpoint run
        prints 366 fs count 1000 --checkpoint run
        kill -"$signal" "$pid"
        wait "$pid" || code=$?
        same "$code" 75
        grep -q "saved in run" log
        reached=$(saved run "decided below")
    done
}

test_failed_write_leaves_the_last_checkpoint() {
    numgames fs count 1e7 --checkpoint run >/dev/null
    exits 1 "cannot write run/fs.segments: File too large" bash -c 'ulimit -f 1500 && numgames fs count 4e7 --checkpoint run'
    same "$(saved run "decided below")" 16777216
    prints "$(numgames fs count 4e7)" fs count 4e7 --checkpoint run
}

# From 16 threads on, one writes a step's 15 segments during the next step, and there fills this disk.
test_a_writing_thread_reports_failure_and_saves_what_others_would() {
    skip_if_sanitized
    numgames fs count 1e7 --checkpoint run >/dev/null
    exits 1 "cannot write run/fs.segments: File too large" \
        bash -c 'ulimit -f 1500 && numgames fs count 1e9 -t 16 --checkpoint run'
    same "$(saved run "decided below")" 16777216
    numgames fs count 3.3e8 -t 16 --checkpoint run >/dev/null
    numgames fs count 3.3e8 -t 2 --checkpoint plain >/dev/null
    cmp run/fs.segments plain/fs.segments
    cmp run/fs.index plain/fs.index
}

test_other_folders_are_left_alone() {
    mkdir mine && echo precious >mine/notes
    exits 2 "not a checkpoint" numgames fs count 100 --checkpoint mine
    exits 2 "not a folder" numgames fs count 100 --checkpoint mine/notes
    exits 2 "no checkpoint" numgames inspect mine
    same "$(ls -A mine)" notes
}

test_table_larger_than_memory_lives_on_disk() {
    skip_if_sanitized
    exits 2 "add a checkpoint" numgames fs count 1e9 -t 2 --memory 70M
    prints '{"n":1000000000,"count":449628237,"digest":"89ff204dce01f61f"}' \
        -q fs count 1e9 -t 2 --memory 70M --checkpoint run --format json
}

test_checkpoint_format_1_opens_and_extends() {
    cp -r "$FORMATS/fs-checkpoint-1" run
    numgames fs count 2e7 --checkpoint run --format json >stdout 2>stderr
    is_empty stderr
    agree cat stdout -- numgames fs count 2e7 --format json
    cmp -n "$(stat -c %s "$FORMATS/fs-checkpoint-1/fs.index")" run/fs.index "$FORMATS/fs-checkpoint-1/fs.index"
}
