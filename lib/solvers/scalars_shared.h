/* The registers of the Krylov methods, and the formulas of scalars.inc that end sweeps. */
#ifndef WF_SOLVERS_SCALARS_SHARED_H
#define WF_SOLVERS_SCALARS_SHARED_H

#include "lib/solvers/shared.h"

enum {
    WF_ONE = WF_KNOWN_REGISTERS,
    WF_MINUS_ONE,
    WF_ZERO,
    WF_B_FACTOR, /* 2^exponents.b */
    WF_LENGTH,   /* of the residual before it was scaled */
    WF_AIM,      /* for the square of the scaled residual */
    WF_LOGGED,   /* iterations finished, modulo WF_LOG_LENGTH */
    WF_LOG,      /* a ring with a value from each, for the host */
    WF_LOG_LENGTH = 16,

    /* The methods' own, by the letters of their formulas. They start a cycle as zero. A stride is a
     * step for x, which is not scaled as the residual is. */
    ALPHA = WF_LOG + WF_LOG_LENGTH,
    MINUS_ALPHA,
    BETA,
    RHO,
    MINUS_OMEGA,
    STRIDE,
    SECOND_STRIDE,
    CURVATURE,
    SQUARE,
    NORM,
    MINUS_BETA,
    GAMMA,
    MINUS_DELTA,
    MINUS_EPSILON,
    MINUS_TAU,
    COSINE,
    SINE,
    SINE_SQUARED,
    NEXT_DELTA,
    NEXT_EPSILON,
    PHI,
    WF_REGISTERS
};

enum {
    WF_WATCH = 1,
    WF_CG_START,
    WF_CG_ALPHA,
    WF_CG_BETA,
    WF_BICGSTAB_SHADOW,
    WF_BICGSTAB_START,
    WF_BICGSTAB_ALPHA,
    WF_BICGSTAB_OMEGA,
    WF_BICGSTAB_BETA,
    WF_GMRES_NORM,
    WF_MINRES_START,
    WF_MINRES_ALPHA,
    WF_MINRES_ROTATE,
    WF_MINRES_END
};

/* What a formula leaves in WF_STOP: 0, or 1 + a weft_krylov_outcome. */
enum { WF_GOES_ON = 0, WF_CONVERGED = 1, WF_BROKE_DOWN = 4, WF_MET_NON_FINITE = 5 };

#endif
