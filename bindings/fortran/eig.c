/* The calls of wff_eig.f90. */
#include "bindings/fortran/call.h"

#define INFO .info = OPTIONAL(OUT, info)

weft_status weft_f_eig(context ctx, input a, output values, optional_output left,
                       optional_output right, optional_output info)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_eig, MATRIX(a), OUT(values), OPTIONAL(MATRIX_OUT, left),
               OPTIONAL(MATRIX_OUT, right), &(weft_solve_options){INFO});
}

weft_status weft_f_schur(context ctx, input a, output t, optional_output z, optional_output values,
                         optional_output info)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_schur, MATRIX(a), MATRIX_OUT(t), OPTIONAL(MATRIX_OUT, z), OPTIONAL(OUT, values),
               &(weft_solve_options){INFO});
}

weft_status weft_f_schur_reorder(context ctx, input chosen, output t, optional_output z)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_schur_reorder, IN(chosen), MATRIX_OUT(t), OPTIONAL(MATRIX_OUT, z), NULL);
}

weft_status weft_f_hessenberg(context ctx, input a, output h, optional_output q,
                              optional_output info)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_hessenberg, MATRIX(a), MATRIX_OUT(h), OPTIONAL(MATRIX_OUT, q),
               &(weft_solve_options){INFO});
}

weft_status weft_f_expm(context ctx, input a, output result)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_expm, MATRIX(a), MATRIX_OUT(result), NULL);
}
