/* A sweep of lib/solvers/problem.h, as both backends read it. */
#ifndef WF_SOLVERS_SHARED_H
#define WF_SOLVERS_SHARED_H

#include "lib/shared.h"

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

enum { WF_SWEEP_OPERANDS = 3 * WF_SWEEP_STEPS + 2 * WF_SWEEP_DOTS };

#endif
