# shellcheck shell=bash
# Users' files, as other programs write them.

test_sets_are_read_as_other_programs_print_them() {
    local text
    for text in 'S = {1, 4,\n10}' '{{1, 1}, {2, 4}, {3, 10}}' '(1, 4, 10)' '%1 = [1, 4, 10]' '[1]  1  4 10' \
        '1.000000000000000000e+00\n4.000000000000000000e+00\n1.000000000000000000e+01' ',0\n0,1\n1,4\n2,10' \
        '%I A999999\n%S A999999 1,4,\n%T A999999 10\n%N A999999 Up to 10.\n%O A999999 1,2' 'A999999 ,1,4,10,'; do
        printf '%b\n' "$text" >moves
        prints 36 sub count moves 100 --finite
    done
    prints 36 sub count '{{1, 1}, {2, 4}, {3, 10}}' 100 --finite
    printf '1\n4\n10\nend.\n' >moves
    exits 2 "line 4: 'end.' is not a number" numgames sub count moves 100
}

test_a_column_is_chosen_by_name_or_number() {
    printf 'note,value,size\nfirst,1,7\nsecond,4,2\nthird,10,3\n' >table
    prints 36 sub count table 100 --column value
    prints 36 sub count table 100 --column 2
    exits 2 "'note', 'value', 'size'" numgames sub count table 100
    exits 2 "must name one of them" numgames sub count table 100 --column values
    exits 2 "line 2: 'first' is not a number" numgames sub count table 100 --column 1
    exits 2 "is for a file" numgames sub count squares 100 --column 1
    numgames taxman solve 1..9 --format csv | numgames verify - --as A019312 --column score | grep -q "all 9 terms"
    numgames taxman replay 12 12 10 --format csv | numgames taxman replay 12 - --column pick | grep -q "Player 22,"
}

test_what_is_skipped_or_may_be_missing_is_said() {
    printf 'The first 3 moves\n1\n4\n10\n' >moves
    exits 0 "line 1: skipped the title 'The first 3 moves'" numgames sub count moves 10
    same "$(grep -c . stderr)" 1
    exits 0 "moves is read as a finite set, which ends at 10" numgames sub count moves 11
}

test_the_start_of_a_sequence_is_not_taken_for_all_of_it() {
    local text question
    for text in '1 1\n2 4\n3 9\n4 16' 'index,value\n1,1\n2,4\n3,9\n4,16' '%S A000290 0,1,4,9,16' \
        'A000290 ,0,1,4,9,16,' '1, 4, 9, 16, ...' '[[1, 1], [2, 4], [3, 9], [4, 16]]'; do
        printf '%b\n' "$text" >start
        for question in "count start 17" "cold start 17" "nim start 17" "density start 17" "members start 17" \
            "moves start 17" "pairing start 17" "period start" "play start 17" "cold start --terms 9" \
            "nim start --terms 18" "nim start --records --terms 9" "members start --terms 5" "count start 17 --dry-run"; do
            # shellcheck disable=SC2086 # a question is several words
            exits 2 "ends at 16" numgames sub $question </dev/null
        done
        agree numgames sub nim start --terms 17 -- numgames sub nim squares 16
        agree numgames sub cold start 16 -- numgames sub cold squares 16
        agree silently numgames sub count start 1000 --finite -- numgames sub count 1,4,9,16 1000
    done
    exits 2 "ends at 16" numgames sub cold start --terms 99
    agree cat stdout -- numgames sub cold squares 16
    printf '1\n4\n99999999999999999999999\n' | exits 2 "only below 2^64" numgames sub members - --terms 3
}

test_a_sweep_reads_only_moves_as_moves() {
    local file
    for file in "$FORMATS"/../inputs/*; do
        if [[ $file == */set-then-period.txt ]]; then exits 2 "'22' follows the end" numgames sub sweep "$file"; else
            agree numgames sub sweep "$file" -- cat "$FORMATS/../inputs/own-table.txt"
        fi
    done
    echo '2,#N/A,7' | exits 2 "'#N/A' is not a number" numgames sub sweep -
    echo '[(1, 4), (2, 7), (3, 8)]' >pairs
    printf '1,4\n2,7\n3,8\n' >lines
    agree numgames sub sweep pairs -- numgames sub sweep lines
    printf '3\t1,200\n' | numgames sub sweep - --format json | grep -qF '"set":[3,1200]'
    printf 'name,moves\nfirst,"1,4"\nsecond,2 7\nthird,"{3, 8}"\n' >table
    agree numgames sub sweep table --column moves -- numgames sub sweep lines
}

test_a_chosen_column_keeps_its_index() {
    printf 'heap,wins\n0,0\n1,0\n2,1\n3,1\n' >start.csv
    prints 566303 heap count factor-subtractor 1e6 --start start.csv --column wins
    numgames taxman solve 55..62 --format csv -o scores.csv
    prints "A019312: all 8 terms agree, from index 55 to 62." verify scores.csv --as A019312 --column score
    sed -i 4d scores.csv
    exits 2 "line 4: the index 58" numgames verify scores.csv --as A019312 --column score
}

test_our_own_output_is_read_back_in_every_format() {
    local format
    numgames taxman replay 20 19 15 10 20 16 14 12 18 >game
    for format in text csv json; do
        numgames taxman solve 55..62 --header --format $format | prints "A019312: all 8 terms agree, from index 55 to 62." verify - --as A019312
        numgames sub members factorials --terms 30 --format $format | prints "A000142: all 30 terms agree, from index 1 to 30." verify - --as A000142
        numgames taxman solve 20 --format $format | numgames taxman replay 20 - | grep -q "^Player 124,"
        numgames taxman strategy greedy 20 --method parity --format $format | numgames taxman replay 20 - | grep -q "^Player 124,"
        numgames taxman solve 20..20 --format $format | numgames taxman replay 20 - | grep -q "^Player 124,"
        numgames taxman replay 20 game --format $format | agree numgames taxman replay 20 - -- cat game
        numgames taxman solve 2..3 --format $format | exits 2 "more than one game" numgames taxman replay 3 -
        numgames fs list 16 --format $format | agree numgames fs moves - -- numgames fs moves 4 9 10 14 16
        numgames fs density 1e3 --format $format | prints "1 3|2 36|3 366" sub members - 366 --column count
        numgames sub sweep --size 2 --max 12 --header --format $format >sets
        agree numgames sub sweep sets -- numgames sub sweep --size 2 --max 12
    done
}

test_fs_moves_reads_thousands_as_the_command_line_does() {
    printf '# mine\n12,345\n1,000, 7\n96..98 5\n' | agree numgames fs moves - -- numgames fs moves 12345 1000 7 96..98 5
}

test_a_file_may_be_packed_by_zstd() {
    numgames taxman replay 1e5 "$FORMATS/../../results/taxman-game-100000.txt.zst" | tail -1 | grep -q "^Player 3141241639,"
    head -c 999 "$FORMATS/../../results/taxman-game-100000.txt.zst" | exits 2 "cut short" numgames sub count - 9
    head -c 99M /dev/zero | zstd -q | exits 2 "needs more than" numgames sub count - 9 --memory 50M
}

test_memory_limit_covers_input_files_and_the_double_check() {
    skip_if_sanitized
    seq 1000000 >numbers
    exits 2 "reading numbers needs more" numgames sub count numbers 100 --memory 20M
    exits 2 "reading standard input needs more" numgames fs moves - --memory 20M <numbers
    exits 0 "MiB peak" numgames sub members numbers 1 --memory 40M --time
    [ "$(sed -n 's/.* \([0-9]*\) MiB peak.*/\1/p' stderr)" -le 40 ] || fail "$(cat stderr)"
    prints 13952 sub count squares 1e6 --memory 30M
    exits 2 "of memory" numgames sub count squares 1e6 --memory 30M --double-check
}

test_wide_tables_and_odd_titles_are_drawn() {
    { printf 'count,' && seq -s, -f 'exponent %.0f' 300000 && printf 'n,count\n10,3\n100,36\n'; } >table
    timeout -s KILL 20 numgames plot fs-density table -o wide.svg --title 'a]]>b &#x & &#x41;'
    python3 -c 'import sys, xml.etree.ElementTree as xml; sys.exit(sys.argv[1] not in xml.parse("wide.svg").getroot().itertext())' 'a]]>b &#x & &#x41;'
}
