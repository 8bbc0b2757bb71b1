/* The arrays of a batch of tridiagonal systems, as kernel parameters. */
#include "cl/linalg/arithmetic.cl"
#include "cl/shim/index.cl"

enum { LOWER, DIAGONAL, UPPER, B, X, ARRAYS };
DEFINE_INDEX_MAP(batch_layout, BATCH_RANK, ARRAYS)

typedef struct {
    batch_layout map;
    long offsets[ARRAYS], steps[ARRAYS];
    long batch, n;
} systems;

#define SYSTEMS                                                                                    \
    global const T *lower, global const T *diagonal, global const T *upper, global const T *b,     \
        global T *x, systems all

/* Sets `at` to where each array starts for one system. */
DEVICE void find_system(const systems *all, long system, long *at)
{
    batch_layout_offsets(&all->map, system, at);
    UNROLL
    for (int i = 0; i < ARRAYS; i++)
        at[i] += all->offsets[i];
}

#define ELEMENT(name, number, i) name[at[number] + (i)*all.steps[number]]
