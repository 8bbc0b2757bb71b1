/* Writes a kernel's values and forms as the statements of one block of C. */
#ifndef WF_PROGRAM_SPELL_H
#define WF_PROGRAM_SPELL_H

#include "lib/program/graph.h"

/* What the blocks of one launch have named. */
typedef struct {
    graph *g;
    wf_code *out;
    WF_LIST(wf_cell *) cells;              /* o->aK */
    WF_LIST(const weft_array *) constants; /* o->c.cK */
    WF_LIST(const wf_code *) codes;        /* whose names end in _K */
    int names;

    /* Of the block under way. */
    const kernel *kernel;
    intern_table known;
    int place_axis;                 /* the variable that `at` is, in a map; or -1 */
    int64_t inside_from, inside_to; /* where `inside` may be set */
} speller;

/* The block sees `o`, `row` and `at`; and in a map, `inside`. */
void wf_open_block(speller *s, const kernel *k);

/* Each gives the K of the variable that has it: iK for a form, tK for a value. */
int wf_spell_form(speller *s, const form *f);
void wf_spell_value(speller *s, value *v);

/* Declares tK, the node's wf_values with its constants alone, and gives K. */
int wf_spell_constants(speller *s, const node *n);

int wf_number_of_cell(speller *s, wf_cell *cell);
int wf_number_of_code(speller *s, const node *n);

/* The type of a variable that holds a form, and the type that an element is loaded and stored as.
 */
const char *wf_type_of_form(const form *f);
const char *wf_stored_type(weft_dtype dtype);

#endif
