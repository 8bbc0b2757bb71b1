/* The calls of wff_blas.f90. */
#include "bindings/fortran/call.h"

weft_status weft_f_dot(context ctx, input x, input y, output out)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_dot, IN(x), IN(y), OUT(out), NULL);
}

weft_status weft_f_nrm2(context ctx, input x, output out)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_nrm2, IN(x), OUT(out), NULL);
}

weft_status weft_f_asum(context ctx, input x, output out)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_asum, IN(x), OUT(out), NULL);
}

weft_status weft_f_iamax(context ctx, input x, output out)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_iamax, IN(x), INDICES_OUT(out), NULL);
}

weft_status weft_f_axpy(context ctx, input alpha, input x, output y)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_axpy, IN(alpha), IN(x), OUT(y), NULL);
}

weft_status weft_f_scal(context ctx, input alpha, output x)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_scal, IN(alpha), OUT(x), NULL);
}

weft_status weft_f_swap(context ctx, output x, output y)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_swap, OUT(x), OUT(y), NULL);
}

weft_status weft_f_rot(context ctx, input c, input s, output x, output y)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_rot, IN(c), IN(s), OUT(x), OUT(y), NULL);
}

weft_status weft_f_rotm(context ctx, input h, output x, output y)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_rotm, MATRIX(h), OUT(x), OUT(y), NULL);
}

weft_status weft_f_rotg(context ctx, input a, input b, output c, output s, output r)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_rotg, IN(a), IN(b), OUT(c), OUT(s), OUT(r), NULL);
}

#define STRUCTURE_PARAMETERS                                                                       \
    choice structure, optional upper, optional unit_diagonal, optional banded, optional above,     \
        optional transpose
#define STRUCTURE                                                                                  \
    {                                                                                              \
        .structure = CHOICE(structure), .upper = FLAG(upper),                                      \
        .unit_diagonal = FLAG(unit_diagonal), .banded = FLAG(banded), .above = INT(above),         \
        .transpose = FLAG(transpose)                                                               \
    }

weft_status weft_f_gemv(context ctx, input alpha, input a, input x, input beta, output y,
                        STRUCTURE_PARAMETERS)
{
    wff_call *call = BEGIN(ctx);
    weft_blas_options options = STRUCTURE;
    return RUN(weft_gemv, IN(alpha), MATRIX(a), IN(x), IN(beta), OUT(y), &options);
}

weft_status weft_f_symm(context ctx, input alpha, input a, input b, input beta, output c,
                        STRUCTURE_PARAMETERS)
{
    wff_call *call = BEGIN(ctx);
    weft_blas_options options = STRUCTURE;
    return RUN(weft_symm, IN(alpha), MATRIX(a), MATRIX(b), IN(beta), MATRIX_OUT(c), &options);
}

weft_status weft_f_trsm(context ctx, input alpha, input a, input b, output x, STRUCTURE_PARAMETERS)
{
    wff_call *call = BEGIN(ctx);
    weft_blas_options options = STRUCTURE;
    return RUN(weft_trsm, IN(alpha), MATRIX(a), wff_sides(call, IN(b), a, b, x),
               wff_sides(call, OUT(x), a, b, x), &options);
}

weft_status weft_f_ger(context ctx, input alpha, input x, input y, output a)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_ger, IN(alpha), IN(x), IN(y), MATRIX_OUT(a), NULL);
}

weft_status weft_f_syrk(context ctx, input alpha, input a, input beta, output c, choice structure,
                        optional upper)
{
    wff_call *call = BEGIN(ctx);
    weft_blas_options options = {.structure = CHOICE(structure), .upper = FLAG(upper)};
    return RUN(weft_syrk, IN(alpha), MATRIX(a), IN(beta), MATRIX_OUT(c), &options);
}

weft_status weft_f_syr2k(context ctx, input alpha, input a, input b, input beta, output c,
                         choice structure, optional upper)
{
    wff_call *call = BEGIN(ctx);
    weft_blas_options options = {.structure = CHOICE(structure), .upper = FLAG(upper)};
    return RUN(weft_syr2k, IN(alpha), MATRIX(a), MATRIX(b), IN(beta), MATRIX_OUT(c), &options);
}

weft_status weft_f_gemm(context ctx, input alpha, input a, input b, input beta, output c,
                        choice precision)
{
    wff_call *call = BEGIN(ctx);
    weft_array left = MATRIX(a);
    weft_array right = MATRIX(b);
    return RUN(weft_gemm, IN(alpha), left, right, IN(beta),
               left.rank > 1 && right.rank > 1 ? MATRIX_OUT(c) : OUT(c),
               &(weft_gemm_options){.precision = CHOICE(precision)});
}

weft_status weft_f_einsum(context ctx, text subscripts, LIST_PARAMETERS, optional alpha,
                          optional beta, choice precision)
{
    wff_call *call = BEGIN(ctx);
    const any *list = LIST;
    weft_array arrays[WFF_LIST_LENGTH] = {0};
    int last = wff_count(call, list) - 1;
    if (last < 1) {
        wff_refuse(call, "the operands and then the output must follow the subscripts");
        return wff_end(call, WEFT_OK);
    }
    for (int i = 0; i <= last; i++)
        arrays[i] = wff_reversed(
            call, wff_array(call, i < last ? "an operand" : "the output", list[i], i == last));
    return RUN(weft_einsum, TEXT(subscripts), alpha ? IN(alpha) : weft_int(1), last, arrays,
               beta ? IN(beta) : weft_int(0), arrays[last],
               &(weft_gemm_options){.precision = CHOICE(precision)});
}
