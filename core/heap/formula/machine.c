#include "core/heap/formula/machine.h"

#include "base/compiler.h"
#include "base/memory.h"
#include "core/heap/formula/columns.h"
#include "core/heap/formula/divisor_lists.h"
#include "core/heap/formula/sieve.h"
#include "core/heap/window/rows.h"

struct ng_heap_machine {
    const ng_heap_program *program;
    const ng_primes *primes;
    ng_heap_moves *moves;
    size_t outermost;     /* the loop that is running */
    const uint8_t *skips; /* the heaps that win, or none */
    uint8_t no_skips[NG_HEAP_LARGEST_BLOCK + 1];
    bool has_doubts, is_doubted[NG_HEAP_LARGEST_BLOCK];
    double products[NG_HEAP_LARGEST_BLOCK];
    ng_heap_divisor_lists lists;
    ng_heap_numbers columns[];
};

/* An inner loop that is making its rows. */
typedef struct {
    ng_heap_machine *machine;
    size_t at;
    const int64_t *a, *b, *heaps; /* for the rows of the loop around it */
    int64_t *sources, *items;
} loop;

static void run_body(ng_heap_machine *machine, size_t opening, size_t rows);

ng_heap_machine *ng_heap_machine_new(const ng_heap_program *program, const ng_primes *primes) {
    ng_heap_machine *const machine =
        ng_pages_alloc(sizeof *machine + program->count * sizeof *machine->columns);
    if (!machine) return NULL;
    machine->program = program;
    machine->primes = primes;
    return machine;
}

void ng_heap_machine_free(ng_heap_machine *machine) {
    if (machine) ng_bytes_free(&machine->lists.divisors);
    ng_pages_free(machine);
}

static size_t place_of(const ng_heap_machine *machine, int64_t heap) {
    return (uint64_t)heap - machine->lists.first;
}

static void doubt(ng_heap_machine *machine, int64_t heap) {
    machine->has_doubts = machine->is_doubted[place_of(machine, heap)] = true;
}

/* Gives the count of rows after one more, which is kept only if it is wanted. */
NG_INLINE size_t add_row(const loop *in, size_t rows, size_t source, int64_t item, bool is_wanted) {
    in->sources[rows] = (int64_t)source;
    in->items[rows] = item;
    rows += is_wanted;
    if (!NG_UNLIKELY(rows == NG_HEAP_ROWS)) return rows;
    run_body(in->machine, in->at, rows);
    return 0;
}

static bool needs_more(const loop *in, size_t row) {
    const ng_heap_machine *const machine = in->machine;
    return !machine->skips[place_of(machine, in->heaps[row])] && machine->moves->status == NG_OK;
}

static size_t add_range(const loop *in, size_t rows, size_t row) {
    const int64_t first = in->a[row];
    const int64_t last = in->b[row];
    if (ng_is_long_range(first, last)) doubt(in->machine, in->heaps[row]);
    if (first > last || ng_is_long_range(first, last)) return rows;
    for (int64_t done = 0; done <= last - first && needs_more(in, row);) {
        const int64_t count =
            (int64_t)ng_min((uint64_t)(last - first - done + 1), NG_HEAP_ROWS - rows);
        int64_t *const restrict sources = in->sources + rows;
        int64_t *const restrict items = in->items + rows;
        for (int64_t i = 0; i < count; i++) {
            sources[i] = (int64_t)row;
            items[i] = first + done + i;
        }
        done += count;
        rows += (size_t)count;
        if (rows < NG_HEAP_ROWS) break;
        run_body(in->machine, in->at, rows);
        rows = 0;
    }
    return rows;
}

/* Adds the items of a list function that are from `least` to `most`. */
static size_t add_list(const loop *in, size_t rows, size_t row, ng_operation list, int64_t least,
                       int64_t most) {
    ng_scratch *const scratch = &in->machine->moves->scratch;
    const size_t first = scratch->items.count;
    if (!ng_heap_may_go_on(in->machine->moves, NG_HEAP_SLOW_WORK)) return rows;
    if (list == NG_OP_PRIMES)
        ng_heap_lend_factors(&in->machine->lists, in->a[row], in->heaps[row], scratch);
    if (ng_whole_list(scratch, list, in->a[row], in->b[row]) != NG_FINE)
        doubt(in->machine, in->heaps[row]);
    for (size_t i = first, end = scratch->items.count; i < end; i++) {
        const int64_t item = (int64_t)scratch->items.items[i];
        rows = add_row(in, rows, row, item, item >= least && item <= most);
    }
    scratch->items.count = first;
    return rows;
}

NG_INLINE size_t add_divisors(const loop *in, size_t rows, size_t row, bool to_cube_root) {
    const int64_t least = in->b[row];
    const uint32_t *candidate =
        in->a[row] < 1 ? NULL : ng_heap_candidates(&in->machine->lists, in->a[row], in->heaps[row]);
    if (!candidate)
        return add_list(in, rows, row, NG_OP_DIVISORS, least,
                        (int64_t)ng_isqrt((uint64_t)in->a[row]));
    const double x = (double)in->a[row];
    for (double d = *candidate; d * d * (to_cube_root ? d : 1) <= x; d = *++candidate)
        rows =
            add_row(in, rows, row, *candidate, ng_is_whole_double(x / d) & (*candidate >= least));
    return rows;
}

NG_CLONED_FOR(NG_X86_V3)
static void run_inner_loop(ng_heap_machine *machine, size_t at, size_t outer_rows) {
    const ng_heap_instruction *const instruction = &machine->program->instructions[at];
    const loop in = {.machine = machine,
                     .at = at,
                     .a = machine->columns[instruction->operands[0]].rows,
                     .b = machine->columns[instruction->operands[1]].rows,
                     .heaps = machine->columns[instruction->heaps].rows,
                     .sources = machine->columns[at].rows,
                     .items = machine->columns[at + 1].rows};
    const ng_heap_code code = instruction->code;
    size_t rows = 0;
    for (size_t row = 0; code == NG_HEAP_FILTER && row < outer_rows; row++) {
        in.sources[rows] = (int64_t)row;
        rows += in.a[row] != 0;
    }
    for (size_t row = 0; code != NG_HEAP_FILTER && row < outer_rows; row++) {
        if (!needs_more(&in, row)) continue;
        if (code == NG_HEAP_RANGE) rows = add_range(&in, rows, row);
        else if (code == NG_HEAP_LIST)
            rows = add_list(&in, rows, row, instruction->operation, 0, INT64_MAX);
        else if (instruction->constant == 2) rows = add_divisors(&in, rows, row, false);
        else rows = add_divisors(&in, rows, row, true);
    }
    if (rows) run_body(machine, at, rows);
}

static bool fill_row_by_row(ng_heap_machine *machine, size_t at, size_t rows) {
    const ng_heap_instruction *const instruction = &machine->program->instructions[at];
    if (instruction->code == NG_HEAP_BELOW) return false;
    const bool is_exact = instruction->code == NG_HEAP_EXACT;
    const ng_operation operation = is_exact ? NG_OP_DIVIDE : instruction->operation;
    const bool factors = ng_needs_factors(operation) || ng_needs_factors(instruction->folded);
    const int64_t *const a = machine->columns[instruction->operands[0]].rows;
    const int64_t *const b = machine->columns[instruction->operands[1]].rows;
    ng_scratch *const scratch = &machine->moves->scratch;
    for (size_t i = 0; i < rows; i++) {
        const int64_t heap = machine->columns[instruction->heaps].rows[i];
        if (factors && !ng_heap_may_go_on(machine->moves, NG_HEAP_SLOW_WORK)) return false;
        if (factors) ng_heap_lend_factors(&machine->lists, a[i], heap, scratch);
        if (ng_whole_apply(scratch, operation, instruction->folded, a[i], b[i],
                           &machine->columns[at].rows[i]) != NG_FINE ||
            (is_exact && a[i] % b[i]))
            return false;
    }
    return true;
}

static void offer(ng_heap_machine *machine, const ng_heap_instruction *instruction, size_t rows) {
    const int64_t *left[NG_WIDEST_TUPLE];
    for (size_t i = 0; i < NG_WIDEST_TUPLE; i++)
        left[i] = machine->columns[instruction->operands[i]].rows;
    ng_heap_offer_rows(machine->moves, machine->columns[instruction->heaps].rows, left, rows);
}

static void run_body(ng_heap_machine *machine, size_t opening, size_t rows) {
    const ng_heap_instruction *const instructions = machine->program->instructions;
    for (size_t at = opening + 1; at < instructions[opening].end; at++) {
        const ng_heap_instruction *const instruction = &instructions[at];
        if (instruction->code <= NG_HEAP_ITEMS) continue;
        if (!ng_heap_may_go_on(machine->moves, rows)) return;
        if (instruction->code == NG_HEAP_OFFER) {
            offer(machine, instruction, rows);
        } else if (instruction->code >= NG_HEAP_FILTER) {
            run_inner_loop(machine, at, rows);
            at = instruction->end - 1U;
        } else if (!ng_heap_fill_column(machine->program, machine->columns, at, rows) &&
                   !fill_row_by_row(machine, at, rows)) {
            for (size_t i = 0; i < rows; i++)
                doubt(machine, machine->columns[instruction->heaps].rows[i]);
            return;
        }
    }
}

static void take_sieved_rows(void *context, size_t rows) {
    ng_heap_machine *const machine = context;
    run_body(machine, machine->outermost, rows);
}

static void sieve_triples(const ng_heap_sieve *sieve, int64_t *smallest) {
    for (uint32_t a = 2; (uint64_t)a * a * a < sieve->first + sieve->count; a++) {
        for (size_t i = 0; i < NG_HEAP_ROWS; i++) smallest[i] = a;
        ng_heap_sieve_divisors(sieve, a, a);
    }
}

static void run_outermost_loop(ng_heap_machine *machine, size_t at) {
    const ng_heap_instruction *const instruction = &machine->program->instructions[at];
    const ng_heap_sieve sieve = {.first = machine->lists.first,
                                 .count = machine->lists.count,
                                 .skips = machine->skips,
                                 .heaps = machine->columns[at].rows,
                                 .divisors = machine->columns[at + 1].rows,
                                 .take_rows = take_sieved_rows,
                                 .context = machine};
    machine->outermost = at;
    if (instruction->code == NG_HEAP_SIEVE_PRIMES)
        ng_heap_sieve_primes(&sieve, machine->primes, machine->products);
    if (instruction->code == NG_HEAP_SIEVE_DIVISORS)
        ng_heap_sieve_divisors(&sieve, 1, (uint32_t)instruction->constant);
    if (instruction->code == NG_HEAP_SIEVE_TRIPLES)
        sieve_triples(&sieve, machine->columns[at + 2].rows);
    for (size_t done = 0; instruction->code == NG_HEAP_EACH_HEAP && done < sieve.count;
         done += NG_HEAP_ROWS) {
        const size_t rows = ng_min(sieve.count - done, NG_HEAP_ROWS);
        for (size_t i = 0; i < rows; i++) sieve.heaps[i] = (int64_t)(sieve.first + done + i);
        run_body(machine, at, rows);
    }
}

/* A thread that is never used touches none of its memory. */
static void fill_constants(ng_heap_machine *machine) {
    for (size_t at = 0; at < machine->program->count; at++) {
        const ng_heap_instruction *const instruction = &machine->program->instructions[at];
        for (size_t i = 0; instruction->code == NG_HEAP_CONSTANT && i < NG_HEAP_ROWS; i++)
            machine->columns[at].rows[i] = instruction->constant;
    }
}

void ng_heap_machine_run(ng_heap_machine *machine, ng_heap_moves *moves) {
    const ng_heap_program *const program = machine->program;
    const uint32_t count = moves->block->count;
    if (!machine->moves) fill_constants(machine);
    machine->moves = moves;
    machine->no_skips[machine->lists.count] = 0;
    machine->no_skips[count] = moves->wins[count] = 1;
    machine->skips = program->never_fails ? moves->wins : machine->no_skips;
    machine->lists.first = moves->block->first;
    machine->lists.count = count;
    machine->lists.are_made = false;
    machine->has_doubts = program->is_too_long;
    memset(machine->is_doubted, program->is_too_long, count);
    for (size_t at = 0; !program->is_too_long && at < program->count; at++) {
        if (program->instructions[at].code == NG_HEAP_CONSTANT) continue;
        run_outermost_loop(machine, at);
        at = program->instructions[at].end - 1U;
    }
    for (uint32_t i = 0; machine->has_doubts && i < count && moves->status == NG_OK; i++)
        if (machine->is_doubted[i]) ng_heap_ask(moves, &(ng_heap){.n = moves->block->first + i});
}
