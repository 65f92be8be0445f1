# shellcheck shell=bash

# plays MOVES ARGUMENT... where a | in MOVES stands for a line's end.
plays() {
    local moves=$1
    shift
    numgames "$@" -t 1 <<<"${moves//|/$'\n'}" >game
}

shown() { for words; do grep -qF -- "$words" game || fail "no '$words' in: $(cat game)"; done; }

forever() { printf "$1|%.0s" $(seq 200); }

test_factor_game_margins_and_openings() {
    prints "30 17" factor-game solve 30 --format bfile
    numgames factor-game solve 49 --format json | grep -qF '{"n":49,"margin":24,"best_moves":[47],'
    prints "n,opening,margin|4,2,1|4,3,0|4,4,1" factor-game solve 4 --openings --format csv
    prints "n,margin,best_moves,pass_is_best,line|12,0,,true," factor-game solve 12 --remove 1,2,5,7,8,9,10,11 --passes --format csv
    exits 2 "up to 127" numgames factor-game solve 128
    exits 2 "31 cannot be removed" numgames factor-game solve 30 --remove 1,31
    exits 75 "time limit" numgames factor-game solve 110 --time-limit 0.1s --memory 100M
}

test_factor_game_checkpoint_format_1_opens_and_extends() {
    cp -r "$FORMATS/factor-game-checkpoint-1" run
    numgames factor-game solve 49 --checkpoint run --format json | grep -qF '"nodes":0}'
    prints "49 24|50 $(numgames factor-game solve 50 --format bfile | cut -d' ' -f2)" factor-game solve 49..50 --checkpoint run --format bfile
    exits 2 "Use another folder" numgames factor-game solve 49 --checkpoint run --passes
}

test_perfect_engine_wins_won_positions_against_random_play() {
    local seed game
    for seed in 1 2 3 4 5 6; do
        for game in "fs play 100" "fs play 1000" "sub play squares 20 33 47" "sub play 1,4,10 61" \
            "factor-game play 30" "factor-game play 30 --passes" "factor-game play 17 --free-picks" \
            "factor-game play 17 --wrong-pick keep" "factor-game play 19 --steal"; do
            # shellcheck disable=SC2086 # several words
            plays "$(forever random)" $game --engine-first --seed "$seed"
            shown "Engine wins."
        done
    done
}

test_taxman_hints_reach_the_best_score() {
    local n opening best
    for n in 12 37 64 81 99 100; do
        plays "random|random|$(forever auto)" taxman play "$n" --seed "$n"
        opening=$(sed -n 's/^Player picks \(.*\)\./\1/p' game | head -2 | paste -sd,)
        best=$(numgames taxman solve "$n" --after "$opening" --format csv | tail -1 | cut -d, -f2)
        shown "Final score: Player $best,"
    done
}

test_mistyped_moves_get_a_reason_and_another_try() {
    plays "eleven|11|1|7|7|5|undo|undo|hint|quit|9" taxman play 10
    shown "neither a move nor a command" "holds 1 to 10" "1 has no proper factor" "7 has left the board" \
        "no move to undo" "Hint: 7" "left unfinished"
    plays "1 12|5|3 x 5|3x4|5|4|2|2|2 3|3" fs play 12 --opponent person
    shown "at least 2" "not a factor" "3 x 5 is not 12" "must subtract 3 or 4" "cannot factor 3. Player 1 wins."
    plays "4|3 1|1 9|1 2|1 4|2 1|1 1" sub play squares 5 1 --opponent person
    shown "heap's number" "numbered 1 to 2" "holds only 5" "2 is not in the set" "Player 1 wins."
    plays "hint" factor-game play 200
    shown "too large for perfect play" "Hint: 199"
}

test_house_rules() {
    local two=(factor-game play 12 --opponent person)
    plays "11|7|pass" "${two[@]}" --passes
    shown "Player 2 passes" "Final score: Player 1 11, Player 2 1."
    plays "11|7|10|9" "${two[@]}" --wrong-pick keep-and-miss-turn
    shown "Player 2 misses a turn" "Player 1 picks 9"
    plays "12|1 2 5|3|9" "${two[@]}" --steal --missed-penalty 2 --wrong-penalty 10
    shown "wrongly names 5, and loses 10" "Player 1 steals 3" "Player 1 15, Player 2 -13." "9 has no proper factor"
    plays "6" "${two[@]}" --remove 1,2
    shown "Player 2 takes 3."
    exits 2 "no pick is wrong" numgames factor-game play --free-picks --wrong-pick keep
}

test_the_factor_games_table_grows_with_its_search() {
    skip_if_sanitized
    exits 0 "MiB peak" numgames factor-game solve 100 --passes --memory 4G -t 2 --time --format bfile
    [ "$(sed -n 's/.* \([0-9]*\) MiB peak.*/\1/p' stderr)" -le 300 ] || fail "$(cat stderr)"
    agree cat stdout -- numgames factor-game solve 100 --passes --memory 30M --format bfile
}
