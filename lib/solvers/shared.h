/* A sweep of lib/solvers/problem.h, as both backends read it. */
#ifndef WF_SOLVERS_SHARED_H
#define WF_SOLVERS_SHARED_H

#include "lib/shared.h"

enum { WF_SWEEP_VECTORS = 11, WF_SWEEP_STEPS = 3, WF_SWEEP_DOTS = 2 };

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
    WF_STEP_TIMES   /* to = a b */
} wf_step_kind;

typedef struct {
    int32_t kind, to, a, scalar, b;
} wf_step;

typedef struct {
    int32_t step_count, dot_count;
    int32_t formula;      /* of lib/solvers/scalars_shared.h, or 0 */
    int32_t formula_dots; /* how many dot products it reads; a lone one counts as both */
    wf_step steps[WF_SWEEP_STEPS];
    int32_t dots[WF_SWEEP_DOTS][2]; /* the first vector is conjugated */
} wf_sweep;

enum { WF_SWEEP_OPERANDS = 3 * WF_SWEEP_STEPS + 2 * WF_SWEEP_DOTS };

#endif
