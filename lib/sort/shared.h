/* The order of keys, as both backends read it. */
#ifndef WF_SORT_SHARED_H
#define WF_SORT_SHARED_H

#include "lib/shared.h"

/* How the bits of a key become an unsigned number that sorts as the key should. A float's
 * magnitude is added to or taken from the sign bit, which makes the zeros equal, and a NaN becomes
 * all ones. Then `flip` is xor-ed in. */
typedef struct {
    uint64_t flip;
    uint64_t infinity; /* its bits; 0 for integers */
} wf_ordering;

#endif
