/* The merge sort with a user's comparison. A key is the number of an element, whose values the
 * comparison fetches from the arrays. */
#include "cl/map/operands.cl"
#include "cl/shim/types.cl"

#define DECLARE_MEMBER(k, type) global type *array##k;
typedef struct {
    WF_ARRAYS(DECLARE_MEMBER)
    const operands *fixed;
} ordering;

#define ORDER_PARAMETERS POINTERS operands given
/* clang-format off */
#define ORDER {WITH_POINTERS &given}
/* clang-format on */

#define PASS_MEMBER(k, type) order.array##k,
DEVICE wf_values fetch(T key, ordering order)
{
    long offsets[STRIDED];
    UNROLL
    for (int k = 0; k < STRIDED; k++)
        offsets[k] = key;
    wf_values values;
    load_run(WF_ARRAYS(PASS_MEMBER) order.fixed, offsets, 1, &values);
    return values;
}

DEVICE bool precedes(T a, T b, ordering order)
{
    wf_values left = fetch(a, order);
    wf_values right = fetch(b, order);
    return wf_precedes(&left, &right);
}

#include "cl/sort/merge.cl"
