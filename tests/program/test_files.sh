# shellcheck shell=bash
# No file is lost or spoiled, and none is trusted in the wrong place.

test_closed_streams_spoil_no_file() {
    local code=0
    numgames fs list 1e6 --checkpoint run >&- <&- 2>stderr || code=$?
    same "$code" 1
    agree silently numgames fs list 1e6 --checkpoint run -- numgames fs list 1e6
    printf 'A title\n1\n4\n10\n' >moves
    numgames sub count moves 100 -o result 2>&-
    same "$(cat result)" 36
}

test_output_cannot_replace_part_of_a_checkpoint() {
    exits 2 "part of a checkpoint" numgames fs count 100 --checkpoint run -o run/fs.segments
    exits 2 "part of a checkpoint" numgames fs count 100 --checkpoint run -o run
    exits 2 "part of a checkpoint" numgames taxman solve 9 --checkpoint run --certificate run/certificate-9
    [ ! -e run ] || fail "a refused run left a folder"
    numgames fs count 100 --checkpoint run >/dev/null
    ln -s run/fs.index link
    exits 2 "part of a checkpoint" numgames fs count 100 -o link
    exits 2 "part of a checkpoint" numgames inspect run -o run/../run/numgames.manifest
}

test_output_follows_links_and_descriptors() {
    echo old >log
    # shellcheck disable=SC2129 # Each run appends through a descriptor of its own.
    numgames fs count 100 -o /dev/fd/1 >>log
    numgames fs count 10 -o /dev/stderr 2>>log
    numgames fs count 1000 -o /proc/self/fd/7 7>>log
    same "$(xargs <log)" "old 36 3 366"
    mkdir sub && ln -s ../later sub/link
    numgames fs count 100 -o sub/link
    [ -L sub/link ] || fail "the link was replaced"
    same "$(cat later)" 36
}

test_output_may_lie_in_a_new_checkpoint_folder() {
    numgames fs count 100 --checkpoint new/run -o new/run/count
    numgames fs count 1000 --checkpoint new/run -o new/run/count
    same "$(cat new/run/count)" 366
    numgames sub count 1,4,10 1e9 --checkpoint unused -o unused/count
    agree cat unused/count -- numgames sub count 1,4,10 1e9
}

test_refused_run_leaves_no_folder() {
    mkdir empty
    exits 2 "" numgames fs count 1e14 --checkpoint new/run -o new/count
    exits 2 "" numgames fs count 1e14 --checkpoint empty
    exits 2 "" numgames fs count 1e9 --memory 1M --checkpoint new
    same "$(echo ./* empty/*)" "./empty ./stderr ./stdout empty/*"
}

# swap_each "COMMAND" FOLDER DONOR... puts each donor's files, one at a time, in a copy of the folder.
swap_each() {
    local command=$1 folder=$2 expected donor file code swaps=0
    shift 2
    # shellcheck disable=SC2086 # a command is several words
    expected=$(numgames $command)
    for donor; do
        while read -r file; do
            [ -e "$folder/${file/certificate-*\//$(cd "$folder" && echo certificate-*)/}" ] || continue
            rm -rf run && cp -r "$folder" run
            cp "$donor/$file" "run/${file/certificate-*\//$(cd run && echo certificate-*)/}"
            code=0 swaps=$((swaps + 1))
            # shellcheck disable=SC2086
            numgames $command --checkpoint run >stdout 2>stderr || code=$?
            if [ "$code" = 0 ]; then
                same "$(cat stdout)" "$expected"
                [ ! -e proof ] || numgames taxman check proof | grep -q "^Board ${expected% *}:"
            else
                [ "$code" -le 2 ] || fail "$donor/$file in $folder gave $code"
                grep -q "run/" stderr || fail "$donor/$file in $folder gave $(cat stderr)"
            fi
        done < <(cd "$donor" && find . -type f -size +0)
    done
    [ "$swaps" -ge $((2 * $#)) ] || fail "only $swaps swaps for $command"
}

# swaps "EARLIER" "LATER" "OTHER JOB"...
swaps() {
    local job donors=(earlier)
    rm -rf earlier later other-*
    # shellcheck disable=SC2086 # a job is several words
    {
        numgames $1 --checkpoint earlier >/dev/null || [ $? = 75 ]
        cp -r earlier later
        numgames $2 --checkpoint later >/dev/null
        for job in "${@:3}"; do
            donors+=("other-${#donors[@]}")
            numgames $job --checkpoint "${donors[-1]}" >/dev/null
        done
    }
    swap_each "$2" later "${donors[@]}"
    swap_each "$2" earlier later "${donors[@]:1}"
}

test_swapped_files_give_the_right_answer_or_an_error() {
    skip_if_sanitized
    swaps "sub count squares 1e5" "sub count squares 1e6" "sub count triangular 1e6" "sub count squares 1e6 --misere" "sub nim squares 1e4"
    swaps "sub nim 1,2,5 50" "sub nim 1,2,5 99" "sub nim 1,2,6 99" "sub nim 1,2,5,98 99"
    swaps "fs count 1e7" "fs count 2e7 --format json" "fs count 4e7" "sub count squares 100"
    swaps "factor-game solve 30" "factor-game solve 30..44" "factor-game solve 30..44 --passes" "factor-game solve 20..30 --free-picks"
    swaps "taxman solve 1..50" "taxman solve 1..99 --format bfile" "taxman solve 200" "taxman solve 99 --after 97"
    swaps "taxman solve 700" "taxman solve 700 --certificate proof --format bfile" "taxman solve 600 --certificate proof"
}

# Each folder in strangers-1 has the journal of another job, of just the length that its manifest gives.
test_version_1_journals_are_checked_against_the_rule() {
    local each
    swap_each "sub cold squares 9000" "$FORMATS/sub-cold-checkpoint-1" "$FORMATS/sub-nim-checkpoint-1" "$FORMATS/sub-cold-checkpoint-2"
    swap_each "sub nim squares 9000" "$FORMATS/sub-nim-checkpoint-1" "$FORMATS/sub-cold-checkpoint-1" "$FORMATS/sub-nim-checkpoint-2"
    for each in "cold sub count 1,4,11 20" "nim sub nim 1,4,12 20" "positions factor-game solve 4 --free-picks"; do
        rm -rf run && cp -r "$FORMATS/strangers-1/${each%% *}" run
        # shellcheck disable=SC2086 # a command is several words
        exits 1 "may be from another job" numgames ${each#* } --checkpoint run
    done
}

test_checkpoint_format_2_opens_and_extends() {
    local each
    for each in "sub-cold sub cold squares 20000" "sub-nim sub nim squares 20000" "factor-game factor-game solve 50" \
        "certificate taxman solve 500 --certificate proof --format bfile"; do
        rm -rf run && cp -r "$FORMATS/${each%% *}-checkpoint-2" run
        # shellcheck disable=SC2086 # a command is several words
        agree silently numgames ${each#* } --checkpoint run -- numgames ${each#* }
    done
}

# Root may write anywhere, so it hands over to nobody.
read_only() {
    chmod -R a+rX,a-w run && chmod a+rx . && cp "$(command -v numgames)" .
    if [ "$(id -u)" = 0 ]; then setpriv --reuid=65534 --regid=65534 --clear-groups ./numgames "$@"; else ./numgames "$@"; fi
}

test_read_only_checkpoints_answer_and_are_double_checked() {
    local job
    for job in "factor-game solve 40" "fs count 1e6 --double-check" "sub count squares 1e5 --double-check" \
        "sub nim primes 99 --double-check" "taxman solve 99 --format bfile --double-check"; do
        # shellcheck disable=SC2086 # a job is several words
        {
            numgames ${job% --double-check} --checkpoint run >expected
            read_only $job --checkpoint run | cmp - expected
        }
        chmod -R u+w run && rm -r run
    done
}

test_a_users_own_part_file_is_not_taken_for_a_draft() {
    mkdir run && touch run/download.part
    exits 2 "is not a checkpoint" numgames fs count 100 --checkpoint run
    mv run/download.part run/.count.numgames.part
    prints 36 fs count 100 --checkpoint run
}
