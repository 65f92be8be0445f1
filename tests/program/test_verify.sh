# shellcheck shell=bash
# A file is computed again: from its header, or by the command that it is given to.

# with_command TEXT prints a small table whose header has that command.
with_command() {
    printf '# numgames 0.3.0, commit unknown\n# command: %s\n' "$1"
    numgames fs count 100 --format csv
}

test_every_commands_output_is_verified_from_its_header() {
    local words format
    echo 1,4,10 >"it's a set"
    while read -r words; do
        for format in text csv json; do
            eval "numgames $words --header --format $format -o out -t 1"
            numgames verify out | grep -qE '^out: all [0-9]+ rows agree\.$' || fail "$words as $format"
        done
    done <<'END'
fs count 100..1000
fs list 100..300 --losers
fs density 1e4 --modulus 3 --double-check
fs moves 90..100 --why
sub sets
sub members factorials --terms 30
sub cold "it's a set" 100 --misere --offset -3
sub nim squares 1000 --digest
sub moves squares 20
sub sweep --size 3 --max 8
sub longest 12 --size 4 --nim
heap density 'n - 1, n // 2' 1000 --start 0,1
taxman solve 1..40 --remove 5
taxman solve 12 --openings
taxman strategy greedy 1..30
factor-game solve 20 --openings --after 19
factor-game replay 6 5 0 6 --passes
END
    numgames fs list --format oeis --header | numgames verify - | grep -q "all 1 rows agree"
}

test_a_changed_digit_names_its_row() {
    numgames sub density squares 1e4 --header --format csv -o table
    sed 's/^1000,115,/1000,015,/' table >wrong
    exits 1 "line 8: row 3 has '015' for count, but the command gives '115'" numgames verify wrong
    same "$(cat stdout)" "wrong: the first 2 of 4 rows agree. Row 3 differs."
    sed 's/0.114885114885/0.114885114884/' table >wrong
    exits 1 "row 3 has '0.114885114884' for density" numgames verify wrong --format csv
    same "$(tail -1 stdout)" "wrong,DIFFERS,4,2,3"
    sed '$s/.$/x/' table | exits 1 "row 4 has" numgames verify -
    sed 's/digest: ./digest: /' table | exits 1 "the header has the digest" numgames verify -
    sed 's/^100,21,[^,]*/100,21,1.00000e999/' table | exits 1 "row 2 has" numgames verify -
    sed '$s/$/,77/' table | exits 1 "row 4 has more cells" numgames verify -
    sed 's/^n,count,/n,cold,/' table | exits 2 "prints no column 'cold'" numgames verify -
    head -n -1 table | exits 1 "ends after row 3" numgames verify -
    { cat table && tail -1 table; } | exits 1 "line 10: the command ends before row 5" numgames verify -
    numgames fs count 1000 --header | sed 's/^366/367/' | exits 1 "the file has '367'" numgames verify -
    numgames sub nim squares 9 --header | sed 's/^4 2/5 2/' >b014586.txt
    exits 1 "row 5 has '5' for index" numgames verify b014586.txt
}

test_a_table_from_a_spreadsheet_is_verified() {
    printf '%s\r\n' '"# numgames 0.2.0, commit unknown";;' '"# command: numgames fs density 1000 --format csv";;' \
        'Density;n;count;note' '0,3;1E+01;3;a' '0,360;100;36;b' '0,366;1000;366;c' >table
    prints "table: all 3 rows agree." verify table
    numgames sub density squares 100 --header --format csv | sed 's/0.207920792079/0.2079208/' >rounded
    prints "rounded: all 2 rows agree." verify rounded
    numgames fs density 1e5 --per-decade 5 --header --format csv -o A208980-density.csv
    awk -F, -v OFS=, '/^[0-9]/ { $3 = sprintf("%.6g", $3) } 1' A208980-density.csv | numgames verify - >/dev/null
    numgames fs list 99 --losers --header -o A208980-losers.txt
    prints "A208980-losers.txt: all 64 rows agree." verify A208980-losers.txt
    sed 's/0.2079208/0.21/' rounded | exits 1 "row 2" numgames verify -
}

test_any_best_game_and_true_bounds_agree() {
    numgames taxman solve 10 --header --format csv | head -n -1 >start
    { cat start && echo "10,40,40,true,99,7 9 6 8 10"; } | numgames verify - >/dev/null
    { cat start && echo "10,27,44,false,0,10 9 8"; } | numgames verify - >/dev/null
    { cat start && echo "10,40,40,true,0,9 7 6 8 10"; } | exits 1 "for moves" numgames verify -
    { cat start && echo "10,27,39,false,0,10 9 8"; } | exits 1 "for upper_bound" numgames verify -
    { cat start && echo "10,27,27,true,0,10 9 8"; } | exits 1 "for score" numgames verify -
    numgames taxman solve 10 --openings --header --format csv | sed 's/^10,3,27,.*/10,3,27,10 9 8/' | exits 1 "for moves" numgames verify -
}

test_a_header_can_only_define_a_result() {
    local words
    with_command "numgames fs count 100 --format csv" >table
    prints "table: all 1 rows agree." verify table
    # shellcheck disable=SC2016 # none may expand
    for words in "numgames fs count 100 -o made" "numgames fs count 100 --outp=made" "numgames fs count 100 -qomade" \
        "numgames fs count 100 --checkpoint made" "numgames taxman solve 9 --certificate made" "numgames fs count 100 --memory 1T" \
        "numgames plot fs-density 100" "numgames verify table" "numgames fs play" "numgames help" "numgames" "touch made" \
        "./numgames fs count 100" "numgames fs count 100; touch made" "numgames fs count 100 >made" 'numgames fs count $(touch made)' \
        'numgames fs count `touch made`' "numgames fs count 100 | tee made" "numgames fs count '100" "numgames fs count \$'1\\000'"; do
        with_command "$words" >b208980.txt
        exits 2 "the command in the header of b208980.txt is refused" numgames verify b208980.txt
        is_empty stdout
    done
    same "$(echo ./*)" "./b208980.txt ./stderr ./stdout ./table"
}

test_a_header_reads_only_the_files_that_it_lists() {
    mkdir paper
    echo 1,4,10 >paper/moves
    (cd paper && numgames sub count moves 100 --header -o count)
    prints "paper/count: all 1 rows agree." verify paper/count
    echo "secret 1,4,11" >moves && rm paper/moves
    exits 2 "moves is not the file that the table was made from" numgames verify paper/count
    if grep -q secret stderr; then fail "the file's text was shown"; fi
    mkfifo pipe
    with_command "numgames sub count pipe 100" | exits 2 "from a stream" numgames verify -
    with_command "numgames heap count n-1 100 --start=-" | exits 2 "from a stream" numgames verify -
}

test_a_table_too_large_for_the_machine_is_verified_as_far_as_it_fits() {
    numgames fs density 1000 --header --format csv | sed 's/density 1000/density 1e13/; /^# digest/d' >table
    exits 1 "ends after row 3" numgames verify table
    numgames fs list 99 --header | sed 's/list 99/list 1e14..1e14/' >table
    exits 2 "is available" numgames verify table
}

test_compare_checks_a_file_against_any_sequence() {
    local words
    for words in "fs list" "sub members primes" "sub cold n^2+1 --hot" "sub nim fibonacci" "sub nim squares --records" \
        "heap cold n-1,n//2" "heap nim prime-factors" "taxman solve"; do
        # shellcheck disable=SC2086 # it is several words
        {
            numgames $words --terms 30 --format bfile -o terms
            numgames $words --compare terms | grep -q "^terms: all 30 terms agree" || fail "$words"
            tail -n 4 terms | numgames $words --compare - | grep -q "all 4 terms agree" || fail "$words, in part"
            awk '{ print $1, $2 + (NR == 20) }' terms | exits 1 "line 20: at index" numgames $words --compare -
            awk '{ print $1 + 1, $2 }' terms | exits 1 "only the offset differs" numgames $words --compare -
        }
    done
    numgames factor-game solve 1..12 --free-picks --format csv >margins
    prints "margins: all 12 terms agree, from index 1 to 12." factor-game solve --free-picks --compare margins
    exits 1 "line 2: at index 1 the file has 1, but the command has 0" numgames factor-game solve --compare margins
    numgames taxman strategy greedy 50..60 --format bfile | numgames taxman strategy greedy --compare - >/dev/null
}

test_compare_says_how_an_offset_differs() {
    numgames sub nim fibonacci 99 --offset 1 -o late
    exits 1 "give --offset 1" numgames sub nim fibonacci --compare late
    same "$(cat stdout)" "late: only the offset differs. With ours, 100 of its 100 terms agree."
    prints "late: all 100 terms agree, from index 1 to 100." sub nim fibonacci --compare late --offset 1
    sed 's/^50 .*/50 9/' late | exits 1 "Its offset differs too" numgames sub nim fibonacci --compare -
    printf '%s\n' "0 0" "1 1" "2 4" "3 9" | exits 1 "starts at index 0, and the command at 1" numgames sub members squares --compare -
    numgames sub cold squares 999 --offset 500 | exits 1 "index 500 is index 0" numgames sub cold squares --compare -
}

test_compare_keeps_to_a_range_and_to_what_a_set_holds() {
    numgames sub cold squares 999 -o cold
    prints "cold: the first 3 of 112 terms agree. Index 6 and those after it were not checked." sub cold squares 6..12 --compare cold
    printf '%s\n' "1 4" "2 9" "3 10" "4 11" | exits 1 "at index 4 the file has 11" numgames fs list 13 --compare -
    exits 2 "no term of cold lies in that range" numgames sub cold squares 2000..3000 --compare cold
    numgames sub members squares 100 -o moves
    exits 2 "only the start of a sequence" numgames sub cold moves --compare cold
    head -n 9 cold | numgames sub cold moves --compare - >/dev/null
    exits 2 "would replace" numgames sub cold squares --compare cold -o cold
}

test_progress_is_the_share_of_the_whole_file() {
    echo "20305023 10000000000" >b030193.txt
    exits 75 "of 10010001001," numgames verify b030193.txt --time-limit 1s -t 1
}
