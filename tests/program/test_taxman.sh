# shellcheck shell=bash

test_taxman_prints_each_pick_with_its_tax() {
    prints "move  pick  score  tax|   1    12     12  1 2 3 4 6|   2    10     22  5|Player 22, taxman 56 with what is left." taxman replay 12 12 10
    prints "1 0|2 2|3 3|4 7" taxman solve 1..4 --format bfile
    prints "0 0|1 2" taxman solve --terms 2 --offset 0 --format bfile
    numgames taxman solve 1 --format json | prints "Player 0, taxman 1 with what is left." taxman replay 1 -
    exits 2 "full boards" numgames taxman solve 10 --after 4 --format bfile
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

test_stopped_taxman_search_is_not_proven() {
    exits 75 "time limit" numgames taxman solve 3500 --time-limit 2s --format json
    grep -qF '"proven":false' stdout
    exits 75 "time limit" numgames taxman solve 3500..3501 --time-limit 1s --format bfile
    same "$(cat stdout)" ""
}

test_killed_taxman_search_resumes() {
    skip_if_sanitized
    local pid
    numgames taxman solve 1800 --checkpoint run --checkpoint-every 0.01s -t 1 >/dev/null &
    pid=$!
    wait_until grep -q '"open":\[\[' run/numgames.backup
    kill -9 "$pid"
    wait "$pid" 2>/dev/null || true
    prints "1800 1020499" taxman solve 1800 --checkpoint run --format bfile -t 3
    numgames taxman solve 1800 --checkpoint run --format json | grep -qF '"nodes":0,'
    exits 2 '"taxman"' numgames fs count 9 --checkpoint run
}

test_taxman_checkpoint_format_1_opens_and_resumes() {
    cp -r "$FORMATS/taxman-checkpoint-1" run
    numgames taxman solve 21 --checkpoint run --format json | grep -qF '"score":144,"upper_bound":144,"proven":true,"nodes":0,'
    prints "1800 1020499" taxman solve 1800 --checkpoint run --format bfile
}

test_certificate_is_written_whole_or_not_at_all() {
    prints "500 78934" taxman solve 500 --certificate proof --format bfile
    numgames taxman check - <proof | grep -q "^Board 500: score 78934, proven best"
    head -c -1 proof >short
    exits 1 "short is not a valid certificate: it is cut short" numgames taxman check short
    exits 2 "one full board" numgames taxman solve 5..6 --certificate new
    exits 2 "cannot both" numgames taxman solve 5 --certificate new -o ./new
    exits 1 "No space left" numgames taxman solve 5 --certificate /dev/full
    exits 75 "time limit" numgames taxman solve 3500 --certificate new --time-limit 0.2s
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
