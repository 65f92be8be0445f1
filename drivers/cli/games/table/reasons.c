#include "drivers/cli/games/table/reasons.h"

/* A choice is shown from its smallest amount. */
static uint64_t nth_left(const ng_move *move, size_t i) {
    return move->left[move->left_count - 1 - i];
}

/* What is taken from `size`; or if that is 0, what is left. */
static json_t *choices_of(const ng_move *move, uint64_t size) {
    json_t *const list = move->left_count > 1 ? json_array() : NULL;
    for (size_t i = 0; i < move->left_count; i++) {
        json_t *const number = json_count(size ? size - nth_left(move, i) : nth_left(move, i));
        if (move->left_count == 1) return number;
        json_array_append_new(list, number);
    }
    return list;
}

json_t *amounts_of(const ng_move *move, const uint64_t *heaps) {
    return choices_of(move, heaps[move->heap]);
}

void print_amounts(output *out, const ng_move *move, const uint64_t *heaps) {
    for (size_t i = 0; i < move->left_count; i++)
        output_print(out, "%s%" PRIu64, i ? "x" : "", heaps[move->heap] - nth_left(move, i));
}

void print_move(output *out, const ng_move *move, const uint64_t *heaps) {
    const uint64_t size = heaps[move->heap];
    if (move->left_count == 1) {
        output_print(out, "Heap %zu: take %" PRIu64 " from %" PRIu64 ", leaving %" PRIu64,
                     move->heap + 1, size - *move->left, size, *move->left);
        return;
    }
    print_amounts(out, move, heaps);
    for (size_t i = 0; i < move->left_count; i++)
        output_print(out, " %s %" PRIu64, i ? "or" : "leaves", nth_left(move, i));
}

static json_t *if_replied(const ng_move *move, uint64_t number) {
    return move->has_reply ? json_count(number) : json_null();
}

static json_t *reason_of(const ng_move *move, const uint64_t *heaps) {
    return json_pack("{sosososo sososo}", "heap", json_count(move->heap + 1), "size",
                     json_count(heaps[move->heap]), "take", amounts_of(move, heaps), "leaves",
                     choices_of(move, 0), "reply_heap", if_replied(move, move->reply_heap + 1),
                     "reply_take", if_replied(move, move->reply_from - move->reply_left),
                     "reply_leaves", if_replied(move, move->reply_left));
}

json_t *reasons_of(const ng_position *position, const uint64_t *heaps) {
    json_t *const reasons = json_array();
    for (size_t i = 0; i < position->move_count; i++)
        json_array_append_new(reasons, reason_of(&position->moves[i], heaps));
    return reasons;
}

static void print_sentence(output *out, const ng_move *move, const uint64_t *heaps, bool wins) {
    const uint64_t take = move->reply_from - move->reply_left;
    const bool is_choice = move->left_count > 1;
    output_print(out, "  ");
    print_move(out, move, heaps);
    if (wins) output_print(out, is_choice ? ". Each is a loser.\n" : ". That position loses.\n");
    else if (!move->has_reply) output_print(out, ". That position wins, with no move to make.\n");
    else if (is_choice)
        output_print(out, ". Reply: take %" PRIu64 ", and move from the winner %" PRIu64 ".\n",
                     take, move->reply_left);
    else
        output_print(out, ". Reply: take %" PRIu64 " from %" PRIu64 ", leaving %" PRIu64 ".\n",
                     take, move->reply_from, move->reply_left);
}

void print_reasons(row_writer *rows, const ng_position *position, const uint64_t *heaps) {
    const bool is_text = rows->format == FORMAT_TEXT;
    if (!is_text && !rows->has_header)
        output_print(&rows->out, "wins,heap,size,take,leaves,reply_heap,reply_take,reply_leaves\n");
    rows->has_header = true;
    if (is_text && !position->move_count) output_print(&rows->out, "  There is no move.\n");
    for (size_t i = 0; i < position->move_count; i++) {
        if (is_text) {
            print_sentence(&rows->out, &position->moves[i], heaps, position->wins);
            continue;
        }
        json_t *const row = json_pack("{sb}", "wins", position->wins);
        json_object_update_new(row, reason_of(&position->moves[i], heaps));
        write_row(rows, row);
    }
}
