/* What the files behind weft/linalg.h share. */
#ifndef WF_LINALG_SOLVE_H
#define WF_LINALG_SOLVE_H

#include <inttypes.h>
#include <weft/linalg.h>

#include "lib/linalg/batch.h"
#include "lib/linalg/factor.h"
#include "lib/linalg/range.h"

/* The options that a call takes. */
enum {
    WF_TAKES_INFO = 1,
    WF_TAKES_DEFINITE = 2,
    WF_TAKES_ADJOINT = 4,
    WF_TAKES_RCOND = 8,
    WF_TAKES_RANK = 16 /* without an rcond too */,
    WF_TAKES_REFINE = 1 << 8,
    WF_NO_TF32 = 1 << 9 /* it takes that precision as strict */
};

/* The stacks that follow a call's own. */
enum { WF_INFO = WF_MAX_PARTS - 2, WF_RANK };

/* Checks the options and runs wf_run_batches. `parts` has room for WF_MAX_PARTS, zeroed after the
 * call's own. The function gets options that are not NULL. */
weft_status wf_run_solver(weft_context *ctx, wf_part *parts, unsigned takes,
                          wf_stack_function *function, const weft_solve_options *options);

static inline const weft_solve_options *wf_options_of(const wf_stacks *stacks)
{
    return stacks->options;
}

/* For a call that has more to tell its function than the options hold. */
typedef struct {
    weft_solve_options options; /* first, so that the function finds the rest from them */
    int64_t setting;
    const void *more;
} wf_solver_settings;

static inline weft_status wf_run_solver_with(weft_context *ctx, wf_part *parts, unsigned takes,
                                             wf_stack_function *function,
                                             const weft_solve_options *options, int64_t setting)
{
    wf_solver_settings settings = {options ? *options : (weft_solve_options){0}, setting, NULL};
    return wf_run_solver(ctx, parts, takes, function, &settings.options);
}

static inline int64_t wf_setting_of(const wf_stacks *stacks)
{
    return ((const wf_solver_settings *)stacks->options)->setting;
}

/* weft_solve's own stacks, by refinement. Gives the number of steps, or -1 with x untouched. */
weft_status wf_refine(weft_context *ctx, const wf_stacks *stacks, int *steps);

/* Reports a bad pivot on the diagonal of a factor. */
static inline weft_status wf_inspect_factor(weft_context *ctx, const wf_stacks *stacks,
                                            wf_fault fault, const weft_array *factor)
{
    return wf_inspect(ctx, stacks, fault, wf_diagonal_of(factor), &stacks->at[WF_INFO]);
}

/* Refuses a size of an orthogonal factor that is neither reduced nor complete, nor in between. */
static inline weft_status wf_check_inner(const char *what, int64_t size, int64_t least,
                                         int64_t most)
{
    if (size >= least && size <= most)
        return WEFT_OK;
    return wf_refuse("%s (%" PRId64 ") must be from %" PRId64 " to %" PRId64, what, size, least,
                     most);
}

#endif
