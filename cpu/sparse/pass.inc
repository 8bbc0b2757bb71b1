#include "lib/sparse/search.inc"

#include "lib/solvers/aggregate.inc"
#include "lib/solvers/eliminate.inc"
#include "lib/solvers/prolong.inc"
#include "lib/sparse/algebra.inc"
#include "lib/sparse/assemble.inc"
#include "lib/sparse/encode.inc"

/* `count` iterations, `step` apart from `first` on; or those that `order` lists there. */
static void TYPED(run)(const pass_problem *p, void *const *operands, const int32_t *order,
                       int64_t first, int64_t count, int64_t step)
{
    const int pass = p->pass;
    for (int64_t at = first; count > 0; count--, at += step) {
        int64_t i = order ? order[at] : at;
        switch (pass) {
            WF_ASSEMBLE_PASSES(WF_CALL_PASS)
            WF_COARSEN_PASSES(WF_CALL_PASS)
            WF_ELIMINATE_PASSES(WF_CALL_PASS)
        default:
            break;
        }
    }
}
