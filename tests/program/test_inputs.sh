# shellcheck shell=bash
# Users' files, as other programs write them.

test_sets_are_read_as_other_programs_print_them() {
    local text
    for text in 'S = {1, 4,\n10}' '{{1, 1}, {2, 4}, {3, 10}}' '(1, 4, 10)' '%1 = [1, 4, 10]' '[1]  1  4 10' \
        '1.000000000000000000e+00\n4.000000000000000000e+00\n1.000000000000000000e+01' ',0\n0,1\n1,4\n2,10' \
        '%I A999999\n%S A999999 1,4,\n%T A999999 10\n%N A999999 Up to 10.\n%O A999999 1,2' 'A999999 ,1,4,10,'; do
        printf '%b\n' "$text" >moves
        prints 36 sub count moves 100
    done
    prints 36 sub count '{{1, 1}, {2, 4}, {3, 10}}' 100
    printf '1\n4\n10\nend.\n' >moves
    exits 2 "line 4: 'end.' is not a number" numgames sub count moves 100
}

test_a_column_is_chosen_by_name_or_number() {
    printf 'note,value,index\nfirst,1,1\nsecond,4,2\nthird,10,3\n' >table
    prints 36 sub count table 100 --column value
    prints 36 sub count table 100 --column 2
    exits 2 "'note', 'value', 'index'" numgames sub count table 100
    exits 2 "no column 'values'" numgames sub count table 100 --column values
    exits 2 "line 2: 'first' is not a number" numgames sub count table 100 --column 1
    exits 2 "is for a file" numgames sub count squares 100 --column 1
    numgames taxman solve 1..9 --format csv | numgames verify - --as A019312 --column score | grep -q "all 9 terms"
    numgames taxman replay 12 12 10 --format csv | numgames taxman replay 12 - --column pick | grep -q "Player 22,"
}

test_what_is_skipped_or_may_be_missing_is_said() {
    printf 'The first 3 moves\n1\n4\n10\n' >moves
    exits 0 "line 1: skipped the title 'The first 3 moves'" numgames sub count moves 10
    same "$(grep -c . stderr)" 1
    exits 0 "moves ends at 10" numgames sub count moves 11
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
    timeout -s KILL 20 numgames plot fs-density table -o wide.svg --title 'a]]>b'
    grep -qF 'a]]&gt;b' wide.svg
}
