/* A formula as a rule's function, which follows it to the letter, one heap at a time. It defines
 * the formula's moves and its faults, and it checks what the machine finds. */
#ifndef NG_HEAP_LITERAL_H
#define NG_HEAP_LITERAL_H

#include "numgames/heap.h"

/* The context is an ng_formula. The heap may come with no factors. */
ng_heap_rule_function ng_heap_offer_formula;

#endif
