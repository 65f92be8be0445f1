/* Random sets, written as other programs write them and wrapped at random. */
#include "drivers/cli/input/sequence.h"
#include "tests/support.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_MEMBERS = 40 };

/* In an item, I is the index, V the value and E the value as numpy.savetxt has it. */
typedef struct {
    const char *head, *item, *separator;
    const char *line_break; /* in place of a separator; I is the next index */
    const char *tail, *column;
    bool may_be_refused; /* since some sets in this form could be read two ways */
} form;

static const form forms[] = {
    {"", "V", "\n", "\n", "\n", NULL, false},
    {"# a b-file\n", "I V", "\n", "\n", "\n", NULL, true},
    {"", "V", ", ", ",\n", "", NULL, true},
    {"", "V", ", ", "\n", "\n", NULL, true},
    {"", "V", " ", "\n", "\n", NULL, true},
    {"moves: ", "V", ", ", ",\n", "\n", NULL, true},
    {"the moves are ", "V", " ", "\n", "\n", NULL, true},
    {"S = ", "V", ", ", ",\n", "\n", NULL, true},
    {"S = {", "V", ", ", ",\n", "}\n", NULL, false},
    {"[", "V", ", ", ",\n ", "]\n", NULL, false},
    {"(", "V", ", ", ",\n ", ",)\n", NULL, false},
    {"[", "(I, V)", ", ", ",\n ", "]\n", NULL, true},
    {"[", "np.int64(V)", ", ", ",\n ", "]\n", NULL, false},
    {"[ ", "V", "  ", "\n ", "]\n", NULL, false},
    {"[ ", "V.", " ", "\n ", "]\n", NULL, false},
    {"array([ ", "V", ", ", ",\n       ", "],\n      dtype=uint64)\n", NULL, false},
    {"", "E", "\n", "\n", "\n", NULL, false},
    {",0\n", "I,V", "\n", "\n", "\n", NULL, false},
    {"", "I    V", "\n", "\n", "\ndtype: int64\n", NULL, false},
    {"\"\",\"x\"\n", "\"I\",V", "\n", "\n", "\n", NULL, true},
    {" [1] ", "V", " ", "\n[I] ", "\n", NULL, false},
    {"x <- c(", "VL", ", ", ", \n", ")\n", NULL, false},
    {"%12 = [", "V", ", ", ",\n", "]\n", NULL, false},
    {"%1 = Vecsmall([", "V", ", ", ",\n", "])\n", NULL, false},
    {"Out[3]= {", "V", ", ", ", \n \n>    ", "}\n", NULL, false},
    {"{", "V", ", ", ", \\\n", "}\n", NULL, false},
    {"{", "{I, V}", ", ", ",\n ", "}\n", NULL, true},
    {"{", "{I, V, 7}", ", ", ",\n ", "}\n", "2", false},
    {"%I A999999 #7\n%S A999999 ", "V", ",", ",\n%T A999999 ",
     "\n%N A999999 Up to 9.\n%O A999999 1,2\n", NULL, false},
    {"# OEIS\nA999999 ,", "V", ",", ",\n", ",\n", NULL, false},
    {"Run 7\nnote,value,index\n", "\"a, #I\",V,I", "\n", "\n", "\n", "Value", false},
    {"note,value\n", "\"a\nb\",V.0", "\n", "\n", "\n", "value", false},
    {"", "I;x;V", "\n", "\n", "\n", "3", false},
    {"   other  value\n", "I  7  V", "\n", "\n", "\n", "value", false},
    {"note,value,index\n", "x,V,I", "\n", "\n", "\n", NULL, true},
};

static void fill_in(FILE *text, const char *pattern, size_t index, uint64_t value) {
    for (; *pattern; pattern++)
        if (*pattern == 'I') fprintf(text, "%zu", index);
        else if (*pattern == 'V') fprintf(text, "%" PRIu64, value);
        else if (*pattern == 'E') fprintf(text, "%.18e", (double)value);
        else fputc(*pattern, text);
}

static char *write_set(const form *style, const uint64_t *members, size_t count) {
    char *bytes = NULL;
    size_t size = 0;
    FILE *const text = open_memstream(&bytes, &size);
    const uint64_t width = 1 + random_below(8);
    const bool is_even = random_below(2);
    fputs(style->head, text);
    for (size_t i = 0; i < count; i++) {
        const bool wraps = is_even ? i % width == 0 : !random_below(width);
        if (i) fill_in(text, wraps ? style->line_break : style->separator, i + 1, 0);
        fill_in(text, style->item, i + 1, members[i]);
    }
    fputs(style->tail, text);
    fclose(text);
    return bytes;
}

static size_t random_set(uint64_t *members) {
    const size_t count = 1 + random_below(random_below(2) ? 5 : MOST_MEMBERS);
    const uint64_t gap = UINT64_C(1) << random_below(random_below(2) ? 4 : 40);
    for (size_t i = 0; i < count; i++)
        members[i] = (i ? members[i - 1] : 0) + 1 + random_below(gap);
    return count;
}

START_TEST(a_printed_set_is_read_as_itself_or_refused) {
    size_t doubtful = 0;
    size_t refused = 0;
    for (size_t i = 0; i < effort(1000) * NG_LENGTH(forms); i++) {
        const form *const style = &forms[i % NG_LENGTH(forms)];
        uint64_t members[MOST_MEMBERS];
        const size_t count = random_set(members);
        char *const text = write_set(style, members, count);
        sequence terms = {.sheet.file.name = "it"};
        ng_status status = text_file_decode(&terms.sheet.file, text, strlen(text), NULL);
        if (status == NG_OK) status = sheet_split(&terms.sheet, &last_error);
        if (status == NG_OK)
            status = sequence_from_sheet(&terms, &(sequence_wanted){.column = style->column},
                                         &last_error);
        require(status == NG_OK || style->may_be_refused, "%s\n%s", text, last_error.message);
        require(status != NG_OK || (terms.values.count == count &&
                                    !memcmp(terms.values.items, members, count * sizeof *members)),
                "misread: %s", text);
        doubtful += style->may_be_refused;
        refused += status != NG_OK;
        sequence_free(&terms);
        free(text);
    }
    ck_assert_uint_lt(refused, doubtful / 2);
}
END_TEST

void add_tests(TCase *tests) { tcase_add_test(tests, a_printed_set_is_read_as_itself_or_refused); }
