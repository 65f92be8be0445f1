# shellcheck shell=bash

test_taxman_prints_each_pick_with_its_tax() {
    prints "move  pick  score  tax|   1    12     12  1 2 3 4 6|   2    10     22  5|Player 22, taxman 56 with what is left." taxman replay 12 12 10
    prints "1 0|2 2|3 3|4 7" taxman solve 1..4 --format bfile
    prints "0 0|1 2" taxman solve --terms 2 --offset 0 --format bfile
    numgames taxman solve 1 --format json | prints "Player 0, taxman 1 with what is left." taxman replay 1 -
    exits 2 "full board" numgames taxman solve 10 --after 4 --format bfile
    prints 145 taxman bound 21 --method matching
    numgames taxman solve 10 | grep -qx "Board 10: score 40, upper bound 40, proven best."
    numgames taxman solve 10 --after 10 --format json | grep -qF '"score":27,"upper_bound":27,"proven":true'
}

test_taxman_games_can_be_saved_replayed_and_started_from() {
    numgames taxman solve 300 --format json -o game
    numgames taxman replay 300 game | grep -q "^Player 28691,"
    prints "$(numgames taxman solve 301 --format bfile)" taxman solve 301 --start game --format bfile
    exits 2 "--start: move" numgames taxman solve 100 --start game
}

test_taxman_names_what_is_wrong() {
    exits 2 "at least 1" numgames taxman solve 0
    exits 2 "backward" numgames taxman solve 9..3
    exits 2 "up to 10000" numgames taxman solve 1..1e12
    exits 2 "up to 100000" numgames taxman bound 100001
    exits 2 "move 2 is illegal: 3 was taken as tax in move 1" numgames taxman replay 10 9 3 11
    exits 2 "move 2 is illegal: 9 was picked in move 1" numgames taxman replay 10 9,9
    exits 2 "move 2 is illegal: 5 has no proper factor" numgames taxman replay 10 7 5
    exits 2 "move 1 is illegal: 11 is not on a board" numgames taxman replay 10 11
}

# Board 2346 takes hours.
test_stopped_taxman_search_is_not_proven() {
    exits 75 "time limit" numgames taxman solve 2346 --time-limit 2s --format json
    grep -qF '"proven":false' stdout
    exits 75 "time limit" numgames taxman solve 2346..2347 --time-limit 1s --format bfile
    is_empty stdout
}

test_a_range_goes_on_past_a_hard_board() {
    skip_if_sanitized
    local pid
    numgames taxman solve 2346..2351 --checkpoint run --checkpoint-every 0.1s --format csv >rows &
    pid=$!
    wait_until grep -q '"n":2351' run/numgames.manifest run/boards.journal
    wait_until grep -q 'of gap closed, about .* left' run/numgames.progress
    numgames inspect run | grep -q '^at work on: board 23'
    kill "$pid"
    wait "$pid" || [ $? = 75 ]
    tail -n +2 rows | cut -d, -f1 | diff - <(seq 2346 2351)
    grep -q '^2346,.*,false,' rows
    exits 75 "time limit" numgames taxman solve 2346..2351 --checkpoint run --time-limit 0.5s --format bfile
    is_empty stdout
}

# Board 3500 takes seconds: long enough to be killed, and short enough to finish.
test_killed_taxman_search_resumes() {
    skip_if_sanitized
    local pid
    numgames taxman solve 3500 --checkpoint run --checkpoint-every 0.01s -t 1 >/dev/null &
    pid=$!
    wait_until grep -q '"open":\[\[' run/numgames.backup
    kill -9 "$pid"
    if wait "$pid" 2>/dev/null; then fail "the search ended before it was killed"; fi
    prints "3500 3856650" taxman solve 3500 --checkpoint run --format bfile -t 3
    numgames taxman solve 3500 --checkpoint run --format json | grep -qF '"nodes":0,'
    exits 2 '"taxman"' numgames fs count 9 --checkpoint run
}

test_taxman_checkpoint_format_1_opens_and_resumes() {
    cp -r "$FORMATS/taxman-checkpoint-1" run
    numgames taxman solve 21 --checkpoint run --format json | grep -qF '"score":144,"upper_bound":144,"proven":true,"nodes":0,'
    prints "1800 1020499" taxman solve 1800 --checkpoint run --format bfile
}

test_taxman_checkpoint_format_2_opens_and_resumes() {
    cp -r "$FORMATS/taxman-checkpoint-2" run
    numgames taxman solve 21 --checkpoint run --format json | grep -qF '"score":144,"upper_bound":144,"proven":true,"nodes":0,'
    prints "1800 1020499" taxman solve 1800 --checkpoint run --format bfile
}

test_a_taxman_save_writes_only_what_changed() {
    local before
    numgames taxman solve 1..300 --checkpoint run --format bfile >whole
    before=$(stat -c %s run/boards.journal)
    numgames taxman solve 301 --checkpoint run >/dev/null
    [ $(($(stat -c %s run/boards.journal) - before + $(stat -c %s run/numgames.manifest))) -lt 1000 ] ||
        fail "the save of one board wrote others"
    truncate -s 100 run/boards.journal
    numgames taxman solve 1..300 --checkpoint run --format bfile | diff - whole
}

test_certificate_is_written_whole_or_not_at_all() {
    prints "500 78934" taxman solve 500 --certificate proof --format bfile
    numgames taxman check - <proof | grep -q "^Board 500: score 78934, proven best"
    head -c -1 proof >short
    exits 1 "short is not a valid certificate: it is cut short" numgames taxman check short
    exits 2 "a full board" numgames taxman solve 6 --after 5 --certificate new
    exits 2 "cannot both" numgames taxman solve 5 --certificate new -o ./new
    exits 2 "cannot both go to standard output" numgames taxman solve 5 --certificate -
    numgames taxman solve 21 --certificate - -o game | numgames taxman check - | grep -q "^Board 21: score 144,"
    exits 1 "No space left" numgames taxman solve 5 --certificate /dev/full
    exits 75 "time limit" numgames taxman solve 2346 --certificate new --time-limit 0.2s
    [ ! -e new ] || fail "a stopped run left a certificate"
    { echo "numgames-taxman-certificate 1 board 9999 score 0 game 0 apart 0 piece 0" &&
        seq 2 99 | sed 's/.*/leave & later &/'; } | exits 2 "of memory" numgames taxman check - --memory 30M
    echo "numgames-taxman-certificate 2" | exits 2 "newer numgames" numgames taxman check -
}

test_certificate_format_1_checks_and_resumes() {
    numgames taxman check "$FORMATS/taxman-certificate-1.zst" --format json | grep -qF '{"n":500,"score":78934,'
    numgames taxman check "$FORMATS/taxman-certificate-1.txt" --format json | grep -qF '{"n":10,"score":40,'
    cp -r "$FORMATS/certificate-checkpoint-1" run
    prints "1300 532268" taxman solve 1300 --certificate proof --checkpoint run --format bfile
    numgames taxman check proof | grep -q "^Board 1300: score 532268,"
}

test_strategies_show_their_shares() {
    prints "n,score,share_of_board,upper_bound,share_of_bound,moves|4,7,0.7,7,1,3 4" taxman strategy One-Tax 4..4 --format csv
    numgames taxman strategy greedy 300 --format json | numgames taxman replay 300 - | grep -q "^Player 28"
    numgames taxman strategy local-search 4000..4001 --time-limit 0.3s --format bfile | grep -c "^400. " | grep -qx 2
    exits 2 "choose from max-pick," numgames taxman strategy best 10
    exits 2 "up to 1000000" numgames taxman strategy greedy 1..1e12
    exits 2 "at least 1" numgames taxman strategy greedy 0
}

test_certificates_of_a_range_resume_and_check() {
    numgames taxman solve 1..300 --format bfile >scores
    exits 75 "time limit" numgames taxman solve 1..270 --certificate proofs --time-limit 0.01s
    exits 1 "have no certificates" numgames taxman check proofs
    numgames taxman solve 1..270 --certificate proofs --format bfile | cmp - <(head -270 scores)
    exits 0 "270 of the 300 scores" numgames taxman check proofs --against scores --format csv
    tail -n +2 stdout | cut -d, -f1,2 | tr , ' ' | cmp - <(head -270 scores)
    sed 's/^21 144$/21 145/' scores >wrong
    exits 1 "line 21: board 21 has 145, but its proven score is 144" numgames taxman check proofs --against wrong
    exits 1 "board 21 has 145" numgames taxman check proofs/21.proof --against wrong
    exits 1 "first for board 7;" numgames taxman check proofs/7.proof --against <(tail -3 scores)
    exits 1 "first for board 270; the other 269 agree" numgames taxman check proofs --against <(head -269 scores)
    rm proofs/{1,100,101,270}.proof
    cp proofs/8.proof proofs/9.proof
    truncate -s -1 proofs/50.proof
    exits 1 "fails on 6 of the boards 1..270, first on board 1" numgames taxman check proofs
    local words
    for words in "board 270 has no" "boards 100..101 have no" "9.proof is a certificate of board 8" "50.proof is not a valid"; do
        grep -qF "$words" stderr || fail "it did not say $words"
    done
    exits 2 "need a folder" numgames taxman solve 1..3 --certificate scores
    prints "n,score,splits,conflicts|3,3,1,0|4,7,1,0" taxman check "$FORMATS/taxman-certificates-1" --format csv
}

test_second_checker_accepts_board_1000() {
    skip_if_sanitized
    local checker=$FORMATS/../../drivers/referee/taxman_check.py
    numgames taxman solve 1000 --certificate proof >/dev/null
    same "$(zstd -dc proof | "$checker")" "Board 1000: score 315426, proven best."
    same "$("$checker" "$FORMATS/taxman-certificate-1.txt")" "Board 10: score 40, proven best."
    exits 1 "Unpack" "$checker" proof
}

test_taxman_takes_numbers_off_the_board() {
    prints "3 3|4 4|5 5|6 5" taxman solve 3..6 --remove 2,6,2 --format bfile
    numgames taxman replay 9 9 8 --remove 3,4 | grep -qx "Player 17, taxman 21 with what is left."
    exits 2 "4 was removed before play" numgames taxman replay 9 9 4 --remove 3,4
    exits 2 "9 has no proper factor left" numgames taxman replay 9 8 9 --remove 3,4
    exits 2 "not on a board of 1 to 9" numgames taxman bound 9 --remove 10
    prints 0 taxman bound 5 --remove 1,2
    prints "4 4" taxman strategy max-pick 4 --remove 1 --format bfile
    printf '4\n' | numgames taxman play 4 --remove 1 | grep -q "the rest, worth 3"
    numgames taxman solve 30 --remove 5,7 --checkpoint run >/dev/null
    prints "$(numgames taxman solve 200 --remove 7,5 --format bfile)" taxman solve 200 --remove 5,7 --checkpoint run --format bfile
    exits 2 "holds a checkpoint of" numgames taxman solve 30 --checkpoint run
}

test_a_range_of_one_board_has_a_folder_whose_files_are_safe() {
    numgames taxman solve 5..5 --certificate proofs --checkpoint-every 1m >/dev/null
    exits 2 "needs --checkpoint" numgames taxman solve 5 --certificate proof --checkpoint-every 1m
    ln -s proofs/5.proof link
    exits 2 "folder of certificates" numgames taxman check proofs -o proofs/5.proof
    exits 2 "folder of certificates" numgames taxman check proofs -o link
    exits 2 "folder of certificates" numgames taxman solve 5..6 --certificate proofs -o proofs/6.proof
    echo "5 9" >scores
    exits 2 "would replace" numgames taxman check proofs --against scores -o scores
    # shellcheck disable=SC2094 # that is the mistake
    exits 2 "would replace" numgames taxman check proofs --against - -o scores <scores
    numgames taxman check proofs --header >checked
    grep -qx "# input: proofs/5.proof, SHA-256 $(sha256sum <proofs/5.proof | cut -c1-64)" checked
}

test_a_gzipped_certificate_is_not_called_invalid() {
    gzip <"$FORMATS/taxman-certificate-1.txt" >proof.gz
    exits 2 "compressed in a way that numgames does not read" numgames taxman check proof.gz
}

test_a_file_of_scores_may_be_named_like_a_number() {
    numgames taxman solve 1..5 --certificate proofs --format bfile -o 5
    exits 0 "5 of the 5 scores" numgames taxman check proofs --against 5
}
