/* The passes of lib/sparse/pass_shared.h, with a work-item for each iteration. The passes of one
 * FAMILY share a kernel, as they are light and a kernel is slow to compile. */
#include "cl/linalg/arithmetic.cl"
#include "cl/shim/pointer.cl"
#include "lib/sparse/pass_shared.h"
#include "lib/sparse/shared.h"

#define TYPED(name) name
#include "lib/sparse/search.inc"

#if FAMILY == 0
#include "lib/sparse/algebra.inc"
#include "lib/sparse/assemble.inc"
#include "lib/sparse/encode.inc"
#define PASSES WF_ASSEMBLE_PASSES
#elif FAMILY == 1
#include "lib/solvers/aggregate.inc"
#include "lib/solvers/prolong.inc"
#define PASSES WF_COARSEN_PASSES
#else
#include "lib/solvers/eliminate.inc"
#define PASSES WF_ELIMINATE_PASSES
#endif

#define OPERANDS                                                                                   \
    global char *a0, global char *a1, global char *a2, global char *a3, global char *a4,           \
        global char *a5, global char *a6, global char *a7, global char *a8, global char *a9,       \
        wf_pass_numbers n, real r0, real r1
#define OPERAND(k) ANY_POINTER(a##k + n.offsets[k])
#define INTEGER(k) n.integers[k]
#define REAL_NUMBER(k) r##k

KERNEL(ITEMS)
void run_pass(OPERANDS)
{
    long i = (long)GROUP * ITEMS + ITEM;
    if (i >= n.count)
        return;
    switch ((int)n.pass) {
        PASSES(WF_CALL_PASS)
    }
}

/* Several levels are launched as one group, whose barrier then parts them. */
KERNEL(LEVEL_ITEMS)
void run_levels(OPERANDS, global const int *order, global const int *bounds, int first, int end)
{
    for (int level = first; level < end; level++) {
        long stop = bounds[level + 1];
        for (long at = bounds[level] + (long)GROUP * LEVEL_ITEMS + ITEM; at < stop;
             at += (long)GROUPS * LEVEL_ITEMS) {
            long i = order[at];
            switch ((int)n.pass) {
                PASSES(WF_CALL_PASS)
            }
        }
        sync_group_global();
    }
}
