/* What backends compute for the solvers. */
#ifndef WF_SOLVERS_PROBLEM_H
#define WF_SOLVERS_PROBLEM_H

#include <weft/solvers.h>

#include "lib/core/dtype.h"
#include "lib/core/fault.h"
#include "lib/solvers/shared.h"

/* ---- Sweeps
 *
 * A Krylov method keeps its scalars in registers on the device, so it can be queued ahead. A sweep
 * is one pass over its vectors: some steps, then some dot products, then a formula on the
 * registers. Once a formula has stopped the method, sweeps do nothing. */

/* The vectors in use are packed, have `length` elements of the registers' dtype, and are the same
 * view or disjoint. */
typedef struct {
    weft_array vectors[WF_SWEEP_VECTORS], registers;
    int64_t length;
    wf_sweep sweep;
} sweep_problem;

/* ---- Tridiagonal systems, along the last axis
 *
 * The arrays have one dtype and one batch, counted in C order. `x` is not empty, and is disjoint
 * from the inputs, or the same view as `b`. `factor` is scratch of 4 x batch x n: the diagonals of
 * U, the main one first, and the right-hand side that goes with U. The first zero on that
 * diagonal goes to `info`, a packed stack, or to `report`, as in an inspect_problem. */
typedef struct {
    weft_array lower, diagonal, upper, b, x, factor, info;
    wf_fault_report report;
} gtsv_problem;

#endif
