/* The calls of wff_factors.f90. */
#include <math.h>

#include "bindings/fortran/call.h"

#define SIDES(a) wff_sides(call, IN(b), a, b, x), wff_sides(call, OUT(x), a, b, x)
#define INFO .info = OPTIONAL(OUT, info)
#define INDICES(a) wff_indices(call, #a, a, WEFT_I64)
#define STRUCTURE(symmetric) (FLAG(symmetric) ? WEFT_STRUCTURE_SYMMETRIC : WEFT_STRUCTURE_HERMITIAN)

weft_status weft_f_pivoted_qr(context ctx, input a, output qr, output tau, output order,
                              optional rcond, optional_output rank)
{
    wff_call *call = BEGIN(ctx);
    weft_solve_options options = {.rcond = REAL(rcond), .rank = OPTIONAL(OUT, rank)};
    return RUN(weft_pivoted_qr, MATRIX(a), MATRIX_OUT(qr), OUT(tau), INDICES_OUT(order), &options);
}

weft_status weft_f_ldl(context ctx, input a, output ld, output order, optional symmetric,
                       optional_output info)
{
    wff_call *call = BEGIN(ctx);
    int structure = STRUCTURE(symmetric);
    return RUN(weft_ldl, MATRIX(a), structure, MATRIX_OUT(ld), INDICES_OUT(order),
               &(weft_solve_options){INFO});
}

weft_status weft_f_ldl_solve(context ctx, input ld, input order, input b, output x,
                             optional symmetric, optional_output info)
{
    wff_call *call = BEGIN(ctx);
    int structure = STRUCTURE(symmetric);
    return RUN(weft_ldl_solve, MATRIX(ld), INDICES(order), structure, SIDES(ld),
               &(weft_solve_options){INFO});
}

weft_status weft_f_solve_banded(context ctx, input ab, input below, input b, output x,
                                optional positive_definite, optional_output info)
{
    wff_call *call = BEGIN(ctx);
    int64_t diagonals = LONG(below);
    weft_solve_options options = {.positive_definite = FLAG(positive_definite), INFO};
    return RUN(weft_solve_banded, MATRIX(ab), diagonals, SIDES(ab), &options);
}

weft_status weft_f_banded_lu(context ctx, input ab, input below, output lu, output pivots,
                             optional_output info)
{
    wff_call *call = BEGIN(ctx);
    int64_t diagonals = LONG(below);
    return RUN(weft_banded_lu, MATRIX(ab), diagonals, MATRIX_OUT(lu), INDICES_OUT(pivots),
               &(weft_solve_options){INFO});
}

weft_status weft_f_banded_lu_solve(context ctx, input lu, input below, input pivots, input b,
                                   output x, optional adjoint, optional_output info)
{
    wff_call *call = BEGIN(ctx);
    int64_t diagonals = LONG(below);
    weft_solve_options options = {.adjoint = FLAG(adjoint), INFO};
    return RUN(weft_banded_lu_solve, MATRIX(lu), diagonals, INDICES(pivots), SIDES(lu), &options);
}

weft_status weft_f_banded_cholesky(context ctx, input ab, input below, output factor,
                                   optional_output info)
{
    wff_call *call = BEGIN(ctx);
    int64_t diagonals = LONG(below);
    return RUN(weft_banded_cholesky, MATRIX(ab), diagonals, MATRIX_OUT(factor),
               &(weft_solve_options){INFO});
}

weft_status weft_f_banded_cholesky_solve(context ctx, input factor, input below, input b, output x,
                                         optional_output info)
{
    wff_call *call = BEGIN(ctx);
    int64_t diagonals = LONG(below);
    return RUN(weft_banded_cholesky_solve, MATRIX(factor), diagonals, SIDES(factor),
               &(weft_solve_options){INFO});
}

weft_status weft_f_rcond(context ctx, input factor, choice kind, input norm, output rcond)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_rcond, MATRIX(factor), CHOICE(kind), IN(norm), OUT(rcond), NULL);
}

weft_status weft_f_banded_rcond(context ctx, input factor, input below, input norm, output rcond,
                                optional pivots)
{
    wff_call *call = BEGIN(ctx);
    int64_t diagonals = LONG(below);
    return RUN(weft_banded_rcond, MATRIX(factor), diagonals, OPTIONAL(INDICES, pivots), IN(norm),
               OUT(rcond), NULL);
}

weft_status weft_f_eighx(context ctx, input a, output values, optional_output vectors, optional b,
                         optional type, optional first, optional low, optional high,
                         optional_output count, optional_output info)
{
    wff_call *call = BEGIN(ctx);
    weft_eighx_options options = {.type = INT(type),
                                  .by_value = low || high,
                                  .first = first ? LONG(first) - 1 : 0,
                                  .low = high && !low ? -INFINITY : REAL(low),
                                  .high = low && !high ? INFINITY : REAL(high),
                                  .count = OPTIONAL(OUT, count),
                                  INFO};
    return RUN(weft_eighx, MATRIX(a), OPTIONAL(MATRIX, b), OUT(values),
               OPTIONAL(MATRIX_OUT, vectors), &options);
}
