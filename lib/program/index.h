/* Index arithmetic on a kernel's loop variables, simplified by their ranges.
 *
 * A *form* is a constant plus whole multiples of atoms. An *atom* is a variable, or something of
 * other forms that is not linear. Equal forms are one object, so they compare as pointers. A
 * condition is a form that is 0 or 1. */
#ifndef WF_PROGRAM_INDEX_H
#define WF_PROGRAM_INDEX_H

#include "lib/program/intern.h"

typedef enum {
    ATOM_VARIABLE,  /* number `axis`, from 0 up to n */
    ATOM_QUOTIENT,  /* a / n, where a is not negative */
    ATOM_REMAINDER, /* a % n, likewise */
    ATOM_INSIDE,    /* 0 <= a < n */
    ATOM_CLAMPED,   /* a, brought to that range */
    ATOM_CHOICE     /* a ? b : c */
} atom_kind;

typedef struct form form;

typedef struct {
    int64_t kind, axis, n;
    const form *a, *b, *c;
    /* What follows from those. */
    int64_t low, high;
    uint32_t axes; /* a bit for each variable that it depends on */
    int serial;
} atom;

typedef struct {
    const atom *atom;
    int64_t factor;
} form_term;

struct form {
    int64_t constant, low, high;
    uint32_t axes;
    int count;
    form_term terms[]; /* in the order of their atoms' serials */
};

enum { MOST_AXES = 32 };

typedef struct {
    wf_arena *arena;
    intern_table atoms, forms;
    /* The sizes of the variables; and, unless `inner` is 0, the first one that a division would
     * have been simpler for, had it been two of which the faster has that size. */
    const int64_t *sizes;
    struct {
        int axis;
        int64_t inner;
    } wanted_split;
} algebra;

const form *wf_form_constant(algebra *g, int64_t value);
const form *wf_form_variable(algebra *g, int axis);
/* a + factor b + constant, where b may be NULL. */
const form *wf_form_add(algebra *g, const form *a, int64_t factor, const form *b, int64_t constant);
/* Rounding down. */
void wf_form_divide(algebra *g, const form *a, int64_t n, const form **quotient, const form **rest);
/* Gives the condition 0 <= a < n. *within equals a where that holds, and is always in the range. */
const form *wf_form_inside(algebra *g, const form *a, int64_t n, const form **within);
const form *wf_form_choice(algebra *g, const form *condition, const form *a, const form *b);

static inline bool wf_form_is(const form *a, int64_t value)
{
    return a->count == 0 && a->constant == value;
}

/* ---- Views. An index is a form for each axis. */

/* The index of the element with a C-order number. */
void wf_unflatten(algebra *g, const form *number, int rank, const int64_t *shape,
                  const form **index);

/* The element's offset in its buffer. */
const form *wf_address_in(algebra *g, const weft_array *view, const form *const *index);

/* Whether each stride passes over all that the smaller ones reach, as in any slice of a dense
 * array.
 */
bool wf_is_nested(const weft_array *view);

/* For such a view, the inverse of wf_address_in: gives the condition that an element of it has that
 * address. The index is within the shape in any case. */
const form *wf_index_in(algebra *g, const weft_array *view, const form *address,
                        const form **index);

#endif
