/* The calls of wff_linalg.f90. */
#include "bindings/fortran/call.h"

/* The two arguments b and x of a system with the matrix `a`. */
#define SIDES(a) wff_sides(call, IN(b), a, b, x), wff_sides(call, OUT(x), a, b, x)
#define PRECISION .precision = CHOICE(precision)
#define INFO .info = OPTIONAL(OUT, info)

weft_status weft_f_solve(context ctx, input a, input b, output x, optional positive_definite,
                         optional_output info, choice precision, optional refine,
                         optional_output steps)
{
    wff_call *call = BEGIN(ctx);
    weft_solve_options options = {.positive_definite = FLAG(positive_definite),
                                  INFO,
                                  PRECISION,
                                  .refine = FLAG(refine),
                                  .steps = OPTIONAL(OUT, steps)};
    return RUN(weft_solve, MATRIX(a), SIDES(a), &options);
}

weft_status weft_f_inverse(context ctx, input a, output inverse, optional positive_definite,
                           optional_output info, choice precision)
{
    wff_call *call = BEGIN(ctx);
    weft_solve_options options = {.positive_definite = FLAG(positive_definite), INFO, PRECISION};
    return RUN(weft_inverse, MATRIX(a), MATRIX_OUT(inverse), &options);
}

weft_status weft_f_lstsq(context ctx, input a, input b, output x, optional rcond,
                         optional_output rank, optional_output info, choice precision)
{
    wff_call *call = BEGIN(ctx);
    weft_solve_options options = {
        .rcond = REAL(rcond), .rank = OPTIONAL(OUT, rank), INFO, PRECISION};
    return RUN(weft_lstsq, MATRIX(a), SIDES(a), &options);
}

weft_status weft_f_slogdet(context ctx, input a, output sign, output log_abs)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_slogdet, MATRIX(a), OUT(sign), OUT(log_abs), NULL);
}

weft_status weft_f_lu(context ctx, input a, output lu, output pivots, optional_output info,
                      choice precision)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_lu, MATRIX(a), MATRIX_OUT(lu), INDICES_OUT(pivots),
               &(weft_solve_options){INFO, PRECISION});
}

weft_status weft_f_lu_solve(context ctx, input lu, input pivots, input b, output x,
                            optional adjoint, optional_output info)
{
    wff_call *call = BEGIN(ctx);
    weft_solve_options options = {.adjoint = FLAG(adjoint), INFO};
    return RUN(weft_lu_solve, MATRIX(lu), wff_indices(call, "pivots", pivots, WEFT_I64), SIDES(lu),
               &options);
}

weft_status weft_f_cholesky(context ctx, input a, output l, optional_output info, choice precision)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_cholesky, MATRIX(a), MATRIX_OUT(l), &(weft_solve_options){INFO, PRECISION});
}

weft_status weft_f_cholesky_solve(context ctx, input l, input b, output x, optional_output info)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_cholesky_solve, MATRIX(l), SIDES(l), &(weft_solve_options){INFO});
}

weft_status weft_f_qr(context ctx, input a, output qr, output tau, choice precision)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_qr, MATRIX(a), MATRIX_OUT(qr), OUT(tau), &(weft_solve_options){PRECISION});
}

weft_status weft_f_qr_unpack(context ctx, input qr, input tau, optional_output q, optional_output r)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_qr_unpack, MATRIX(qr), IN(tau), OPTIONAL(MATRIX_OUT, q),
               OPTIONAL(MATRIX_OUT, r), NULL);
}

weft_status weft_f_qr_multiply(context ctx, input qr, input tau, input b, output x,
                               optional adjoint)
{
    wff_call *call = BEGIN(ctx);
    weft_solve_options options = {.adjoint = FLAG(adjoint)};
    return RUN(weft_qr_multiply, MATRIX(qr), IN(tau), SIDES(qr), &options);
}

weft_status weft_f_qr_solve(context ctx, input qr, input tau, input b, output x,
                            optional_output info)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_qr_solve, MATRIX(qr), IN(tau), SIDES(qr), &(weft_solve_options){INFO});
}

weft_status weft_f_eigh(context ctx, input a, output values, optional_output vectors,
                        optional_output info, choice precision)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_eigh, MATRIX(a), OUT(values), OPTIONAL(MATRIX_OUT, vectors),
               &(weft_solve_options){INFO, PRECISION});
}

weft_status weft_f_svd(context ctx, input a, output s, optional_output u, optional_output vh,
                       optional_output info, choice precision)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_svd, MATRIX(a), OPTIONAL(MATRIX_OUT, u), OUT(s), OPTIONAL(MATRIX_OUT, vh),
               &(weft_solve_options){INFO, PRECISION});
}

weft_status weft_f_tridiagonal_solve(context ctx, input lower, input diagonal, input upper, input b,
                                     output x, optional_output info)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_tridiagonal_solve, IN(lower), IN(diagonal), IN(upper), IN(b), OUT(x),
               &(weft_tridiagonal_options){INFO});
}
