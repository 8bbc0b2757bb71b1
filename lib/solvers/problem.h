/* What backends compute for the solvers. */
#ifndef WF_SOLVERS_PROBLEM_H
#define WF_SOLVERS_PROBLEM_H

#include <weft/solvers.h>

#include "lib/core/dtype.h"

/* ---- Sweeps
 *
 * A Krylov method keeps its scalars in registers on the device, so it can be queued ahead. A sweep
 * is one pass over its vectors: some steps, then some dot products, then a short program on the
 * registers. Once a program has stopped, sweeps do nothing. cl/solvers/sweep.cl repeats all this.
 */

enum { WF_SWEEP_VECTORS = 10, WF_SWEEP_STEPS = 3, WF_SWEEP_DOTS = 2, WF_SWEEP_INSTRUCTIONS = 20 };

/* The registers that backends know of. */
enum {
    WF_STOP, /* 0, or 1 + the weft_krylov_outcome */
    WF_DOT,  /* the sweep's dot products */
    WF_SECOND_DOT,
    WF_KNOWN_REGISTERS
};

typedef enum {
    WF_STEP_ADD,    /* to = a + scalar b */
    WF_STEP_SCALE,  /* to = scalar b */
    WF_STEP_SHRINK, /* to = b / scalar, which is real; 0 if that is 0 */
    WF_STEP_TIMES,  /* to = a b */
    WF_STEP_INVERT  /* to = 1 / b; 1 if that is 0 */
} wf_step_kind;

typedef struct {
    int32_t kind, to, a, scalar, b;
} wf_step;

typedef enum {
    WF_SET, /* to = the number a */
    WF_MOVE,
    WF_NEGATE,
    WF_ROOT,
    WF_MULTIPLY,
    WF_DIVIDE,          /* 0 if b is 0 */
    WF_STOP_IF_AT_MOST, /* a <= b: WEFT_OUTCOME_CONVERGED */
    WF_STOP_IF_ZERO,    /* WEFT_OUTCOME_BREAKDOWN */
    WF_STOP_IF_OPPOSED, /* a and b differ in sign: WEFT_OUTCOME_BREAKDOWN */
    WF_STOP_UNLESS_FINITE
} wf_opcode;

/* Roots and comparisons are of real parts. */
typedef struct {
    uint8_t opcode, to, a, b;
} wf_instruction;

typedef struct {
    int32_t step_count, dot_count, instruction_count;
    wf_step steps[WF_SWEEP_STEPS];
    int32_t dots[WF_SWEEP_DOTS][2]; /* the first vector is conjugated */
    wf_instruction program[WF_SWEEP_INSTRUCTIONS];
} wf_sweep;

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
 * U, the main one first, and the right-hand side that goes with U. */
typedef struct {
    weft_array lower, diagonal, upper, b, x, factor;
} gtsv_problem;

#endif
