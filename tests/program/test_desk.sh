# shellcheck shell=bash
# Checking a user's file, plots, and suggestions.

test_verify_checks_a_file_and_finds_one_changed_digit() {
    numgames sub cold practical --terms 30 -o b275432.txt
    prints "A275432: all 30 terms agree, from index 0 to 29." verify b275432.txt
    { echo "# A275432, in part" && tail -n 5 b275432.txt; } >part
    prints "A275432: all 5 terms agree, from index 25 to 29." verify part
    sed 's/^4 44$/4 45/' b275432.txt >wrong
    exits 1 "line 5: at index 4 the file has 45, but A275432 has 44" numgames verify wrong --as 275432
    exits 2 "would replace" numgames verify b275432.txt -o ./b275432.txt
    echo "4 7" >b019312.txt
    prints "A019312: all 1 terms agree, from index 4 to 4." verify b019312.txt
    exits 2 "--as" numgames verify wrong
    exits 2 "A000001 is not in" numgames verify wrong --as A1
    exits 1 "starts at index 0, and A025043 at 1" numgames verify wrong --as A025043
    echo "0, 2, 4, 6, 8, 19, 21, 23, 43, 48, 67, 156, 9000" | exits 1 "no term that small" numgames verify - --as A355557
    echo "0, 3, 99999999999999999999999" | exits 1 "has 10" numgames verify - --as A275432
    echo "3000 1|3001 2" | tr '|' '\n' | exits 75 "time limit" numgames verify - --as A019312 --time-limit 0.1s
    grep -qF "0 of 2 terms agree" stdout
}

# The first terms of each, from the OEIS.
test_verify_knows_each_listed_sequence() {
    skip_if_sanitized
    local id terms seen=0
    while read -r id terms; do
        numgames verify - --as "$id" -t 1 <<<"$terms" >/dev/null || fail "$id"
        seen=$((seen + 1))
    done <<'END'
A000040 2,3,5,7
A000045 0,1,1,2,3,5
A000079 1,2,4,8
A000084 1,2,4,10,24
A000085 1,1,2,4,10,26
A000142 1,1,2,6,24
A000217 0,1,3,6
A000290 0,1,4,9
A000578 0,1,8,27
A003422 0,1,2,4,10,34
A005153 1,2,4,6,8,12
A005408 1,3,5,7
A006093 1,2,4,6,10
A007814 0,1,0,2,0,1,0,3
A014586 0,1,0,1,2,0
A014588 0,1,2,3,0,1
A014589 0,0,1,1,2,2
A019307 0,1,2,3,8,9
A019312 0,2,3,7,9,15
A025043 0,1,9,10,25
A025487 1,2,4,6,8,12
A030193 0,2,5,7,10
A208980 4,9,10,14,16
A209237 1,2,3,5,7,13
A224839 1,3,6,8,11
A275432 0,3,10,13,44
A285304 1,2,3,4,5,7,11,13,16,17
A297963 0,1,4,25,28
A322257 1,5,30,198
A355556 0,1,2,6,5050
A355557 0,2,4,6,8,19
A389689 2,4,6,8,10
A389690 2,4,6,8,10
END
    same "$(numgames verify --list | wc -l)" "$seen"
}

test_plots_are_the_same_from_every_source() {
    command -v gnuplot >/dev/null || exit 77
    numgames sub density squares 1e5 --format csv -o counts.csv
    numgames plot cold squares 1e5 --checkpoint cold --title T -o computed.svg
    numgames plot cold counts.csv --title T -o read.svg
    numgames plot cold cold --title T -o saved.svg
    cmp computed.svg read.svg
    cmp computed.svg saved.svg
    grep -qF "exponent 0.69" saved.svg
    numgames taxman solve 1..60 --format csv --checkpoint boards -o scores.csv
    numgames plot taxman scores.csv -o read.svg
    numgames plot taxman boards -o saved.svg
    cmp read.svg saved.svg
    numgames plot fs-residues "$FORMATS/../../results/fs-density.csv" -o residues.svg
    grep -qF "5 mod 6" residues.svg
    numgames plot nim 1,4,10 50 -o nim.png
    same "$(head -c 4 nim.png | tail -c 3)" PNG
    exits 2 "is from sub density" numgames plot fs-density counts.csv -o no.svg
    numgames sub members squares 400 | exits 2 "cannot be its best" numgames plot taxman - -o no.svg
    exits 2 "cannot draw" numgames plot nim boards -o no.svg
    exits 2 "'n' and 'count'" numgames plot fs-density scores.csv -o no.svg
    exits 1 "gnuplot-nox" env PATH=/nowhere "$(command -v numgames)" plot fs-density 1000 -o no.svg
    [ ! -e no.svg ] || fail "a failed plot left a file"
}

test_plot_titles_stay_text() {
    command -v gnuplot >/dev/null || exit 77
    # shellcheck disable=SC2016 # it must not expand
    numgames plot fs-density 1000 --title 'a_1 `touch made` "; system("touch made") # @x' -o plot.svg
    [ ! -e made ] || fail "a title ran as a command"
    # shellcheck disable=SC2016
    grep -qF 'a_1 `touch made`' plot.svg
}

test_a_script_draws_the_same_picture_and_its_title_stays_text() {
    command -v gnuplot >/dev/null || exit 77
    # shellcheck disable=SC2016,SC1003 # it must not expand
    local title='it'\''s "a" `touch made` @x \'\''@GPVAL_TERM $1 é\' job=(fs-residues 1e4 --per-decade 20 --xrange 100.. --yrange 0..1 --fit)
    numgames plot "${job[@]}" --title "$title" -o '|touch made.gp' >fits
    gnuplot ./*.gp
    numgames plot "${job[@]}" --title "$title" -o direct.pdf | cmp - fits
    [[ ! -e made && ! -e made.pdf ]] || fail "a name or a title ran as a command"
    # Only a PDF's date differs, and that may be packed.
    (($(stat -c %s direct.pdf) - $(stat -c %s '|touch made.pdf') < 9)) || fail "the PDFs differ"
    sed -e "s/^set terminal.*/set terminal svg size 960,560 font 'sans,12' background 'white'/; /^set output/d" \
        -e 's/below height 0.7/outside right top/' ./*.gp | gnuplot >edited.svg
    numgames plot "${job[@]}" --title "$title" -o direct.svg >/dev/null
    cmp direct.svg edited.svg
    grep -qF -- "$title" edited.svg
    same "$(grep -o 'linespoints.* pt [0-9]*' ./*.gp | sort -u | wc -l)" 6
}

test_a_fit_finds_the_curve_that_made_the_points() {
    awk 'BEGIN { print "n,count"; for (n = 1e4; n <= 1e14; n *= 10) printf "%.0f,%.0f\n", n, n * (0.5 - 0.3 / log(n) ^ 0.75) }' >log.csv
    numgames plot fs-density log.csv --fit-model log --xrange 1e9.. -o log.gp >fit
    grep -qF "with a = 0.5, b = -0.3 and c = 0.750001. Fitted to 6 points, from 1000000000 to 100000000000000;" fit || fail "$(cat fit)"
    printf '%s\n' n,count 100,1 10000,300 1000000,3000 100000000,30000 >power.csv
    numgames plot cold power.csv --fit --format csv -o power.gp | grep -qE '^Counted,power,0,3,0.5,10000,100000000,3,'
    exits 2 "four points" numgames plot fs-density 1e4 --fit-model log --xrange 1000.. -o no.gp
    exits 2 "must be above 0" numgames plot cold power.csv --xrange 0..10 -o no.gp
    exits 2 "must rise" numgames plot cold power.csv --yrange 5..1 -o no.gp
    exits 2 "no point to draw" numgames plot cold power.csv --yrange 1e9.. -o no.gp
    [ ! -e no.gp ] || fail "a failed plot left a file"
}

test_mistyped_names_get_the_nearest() {
    exits 2 "Did you mean 'taxman'?" numgames taxmn solve 9
    exits 2 "Did you mean 'fs count'?" numgames fs cuont 9
    exits 2 "Did you mean 'squares'?" numgames sub cold sqaures 9
    exits 2 "Did you mean '--threads'?" numgames fs count 9 --thraeds=2
    exits 2 "Did you mean 'greedy'?" numgames taxman strategy gredy 9
    exits 2 "could be --column or --compare" numgames sub cold squares 9 --co 2
    exits 2 "no command" numgames xylophone
    if grep -q "Did you mean" stderr; then fail "a far name was suggested"; fi
}

test_a_plot_draws_the_game_that_was_asked_for_or_refuses() {
    numgames sub density squares 1e4 --checkpoint run --format csv -o counts.csv
    exits 2 "holds normal play" numgames plot cold run --misere -o no.svg
    exits 2 "drawn as it is" numgames plot cold counts.csv --misere -o no.svg
    exits 2 "plots of cold heaps" numgames plot nim squares 99 --misere -o no.svg
    numgames fs density 1e4 --modulus 6 --format csv -o residues.csv
    exits 2 "modulo 6, not 4" numgames plot fs-residues residues.csv --modulus 4 -o no.svg
    exits 2 "up to 10^7 heaps" numgames plot nim squares 0..1e9 -o no.svg --time-limit 5s
}
