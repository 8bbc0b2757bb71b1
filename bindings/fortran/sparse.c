/* The calls of wff_sparse.f90. */
#include "bindings/fortran/call.h"

weft_status weft_f_sparse_from_csr(context ctx, input shape, input starts, input indices,
                                   input values, weft_sparse *out, choice dtype)
{
    wff_call *call = BEGIN(ctx);
    call->order = WFF_ROWS_FIRST;
    return RUN(weft_sparse_from_csr, INTEGERS(shape), IN(starts), IN(indices), IN(values), out,
               &(weft_sparse_options){.dtype = CHOICE(dtype), .base = 1});
}

weft_status weft_f_sparse_from_triplets(context ctx, input shape, input rows, input columns,
                                        input values, weft_sparse *out, choice dtype)
{
    wff_call *call = BEGIN(ctx);
    call->order = WFF_ROWS_FIRST;
    return RUN(weft_sparse_from_triplets, INTEGERS(shape), IN(rows), IN(columns), IN(values), out,
               &(weft_sparse_options){.dtype = CHOICE(dtype), .base = 1});
}

weft_status weft_f_sparse_load(context ctx, text path, weft_sparse *out, choice dtype)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_sparse_load, TEXT(path), out, &(weft_sparse_options){.dtype = CHOICE(dtype)});
}

weft_status weft_f_sparse_free(context ctx, const weft_sparse *a)
{
    return weft_sparse_free(*ctx, *a);
}

weft_status weft_f_sparse_to_csr(context ctx, const weft_sparse *a, output starts, output indices,
                                 output values, optional transpose)
{
    wff_call *call = BEGIN(ctx);
    weft_sparse_options options = {.base = 1, .transpose = FLAG(transpose)};
    return RUN(weft_sparse_to_csr, *a, OUT(starts), OUT(indices), OUT(values), &options);
}

weft_status weft_f_sparse_save(context ctx, const weft_sparse *a, text path)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_sparse_save, *a, TEXT(path));
}

weft_status weft_f_sparse_multiply(context ctx, input alpha, const weft_sparse *a, input x,
                                   input beta, output y, optional transpose, optional conjugate)
{
    wff_call *call = BEGIN(ctx);
    weft_sparse_options options = {.transpose = FLAG(transpose), .conjugate = FLAG(conjugate)};
    return RUN(weft_sparse_multiply, IN(alpha), *a, MATRIX(x), IN(beta), MATRIX_OUT(y), &options);
}

weft_status weft_f_sparse_update(context ctx, const weft_sparse *a, input values)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_sparse_update, *a, IN(values), NULL);
}

weft_status weft_f_sparse_diagonal(context ctx, const weft_sparse *a, output out)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_sparse_diagonal, *a, OUT(out), NULL);
}

weft_status weft_f_sparse_product(context ctx, const weft_sparse *a, const weft_sparse *b,
                                  weft_sparse *out)
{
    return weft_sparse_product(*ctx, *a, *b, out, NULL);
}

weft_status weft_f_sparse_add(context ctx, input alpha, const weft_sparse *a, input beta,
                              const weft_sparse *b, weft_sparse *out)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_sparse_add, IN(alpha), *a, IN(beta), *b, out, NULL);
}

weft_status weft_f_sparse_scale(context ctx, input left, const weft_sparse *a, input right,
                                weft_sparse *out, optional conjugate)
{
    wff_call *call = BEGIN(ctx);
    weft_sparse_options options = {.conjugate = FLAG(conjugate)};
    return RUN(weft_sparse_scale, IN(left), *a, IN(right), out, &options);
}

weft_status weft_f_sparse_transpose(context ctx, const weft_sparse *a, weft_sparse *out,
                                    optional conjugate)
{
    wff_call *call = BEGIN(ctx);
    weft_sparse_options options = {.conjugate = FLAG(conjugate)};
    return RUN(weft_sparse_transpose, *a, out, &options);
}

weft_status weft_f_sparse_solve(context ctx, const weft_sparse *a, input b, output x)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_sparse_solve, *a, MATRIX(b), MATRIX_OUT(x), NULL);
}

/* ---- Preconditioners */

weft_status weft_f_preconditioner_create(context ctx, const weft_sparse *a, const int *kind,
                                         weft_preconditioner_handle *out, optional block_rows,
                                         optional near_null)
{
    wff_call *call = BEGIN(ctx);
    weft_preconditioner_options options = {.block_rows = INT(block_rows),
                                           .near_null = OPTIONAL(MATRIX, near_null)};
    return RUN(weft_preconditioner_create, *a, (weft_preconditioner)*kind, out, &options);
}

weft_status weft_f_preconditioner_update(context ctx, const weft_preconditioner_handle *m,
                                         const weft_sparse *a)
{
    return weft_preconditioner_update(*ctx, *m, *a);
}

weft_status weft_f_preconditioner_apply(context ctx, const weft_preconditioner_handle *m, input b,
                                        output x)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_preconditioner_apply, *m, MATRIX(b), MATRIX_OUT(x));
}

weft_status weft_f_preconditioner_free(context ctx, const weft_preconditioner_handle *m)
{
    return weft_preconditioner_free(*ctx, *m);
}

/* ---- Fortran's callbacks take their arguments by reference. */

typedef weft_status apply_callback(context ctx, void *user, const weft_array *in,
                                   const weft_array *out);
typedef int progress_callback(void *user, const int64_t *iteration, const double *residual);
typedef weft_status sum_callback(context ctx, void *user, const weft_array *values);

typedef struct {
    apply_callback *apply, *precondition, *apply_mass;
    progress_callback *progress;
    sum_callback *sum;
    void *user;
} callbacks;

static weft_status call_apply(weft_context *ctx, void *user, weft_array in, weft_array out)
{
    const callbacks *given = user;
    return given->apply(&ctx, given->user, &in, &out);
}

static weft_status call_precondition(weft_context *ctx, void *user, weft_array in, weft_array out)
{
    const callbacks *given = user;
    return given->precondition(&ctx, given->user, &in, &out);
}

static weft_status call_mass(weft_context *ctx, void *user, weft_array in, weft_array out)
{
    const callbacks *given = user;
    return given->apply_mass(&ctx, given->user, &in, &out);
}

static int call_progress(void *user, int64_t iteration, double residual)
{
    const callbacks *given = user;
    return given->progress(given->user, &iteration, &residual);
}

static weft_status call_sum(weft_context *ctx, void *user, weft_array values)
{
    const callbacks *given = user;
    return given->sum(&ctx, given->user, &values);
}

weft_status weft_f_krylov(context ctx, optional a, input b, output x, weft_krylov_report *report,
                          choice method, choice preconditioner, optional block_rows,
                          optional restart, optional tolerance, optional absolute_tolerance,
                          optional max_iterations, optional guess, optional diagonal,
                          apply_callback *apply, apply_callback *precondition,
                          progress_callback *progress, sum_callback *sum, void *const *user,
                          const weft_preconditioner_handle *prepared)
{
    wff_call *call = BEGIN(ctx);
    call->order = WFF_ROWS_FIRST;
    callbacks given = {apply, precondition, NULL, progress, sum, user ? *user : NULL};
    bool is_sparse = a && wff_is_struct(a, sizeof(weft_sparse));
    weft_linear_operator matrix = {.sparse = is_sparse ? a->base_addr : NULL,
                                   .dense = is_sparse ? NULL : OPTIONAL(MATRIX, a),
                                   .apply = apply ? call_apply : NULL,
                                   .user = &given,
                                   .diagonal = OPTIONAL(IN, diagonal)};
    weft_krylov_options options = {.method = CHOICE(method),
                                   .preconditioner = CHOICE(preconditioner),
                                   .block_rows = INT(block_rows),
                                   .restart = INT(restart),
                                   .tolerance = REAL(tolerance),
                                   .absolute_tolerance = REAL(absolute_tolerance),
                                   .max_iterations = LONG(max_iterations),
                                   .guess = OPTIONAL(IN, guess),
                                   .precondition = precondition ? call_precondition : NULL,
                                   .progress = progress ? call_progress : NULL,
                                   .sum = sum ? call_sum : NULL,
                                   .user = &given,
                                   .prepared = prepared};
    return RUN(weft_krylov, &matrix, IN(b), OUT(x), report, &options);
}

weft_status weft_f_lobpcg(context ctx, optional a, output values, output vectors,
                          weft_krylov_report *report, optional largest, optional mass,
                          choice preconditioner, const weft_preconditioner_handle *prepared,
                          optional tolerance, optional max_iterations, optional guess,
                          apply_callback *apply, apply_callback *apply_mass,
                          apply_callback *precondition, void *const *user)
{
    wff_call *call = BEGIN(ctx);
    callbacks given = {apply, precondition, apply_mass, .user = user ? *user : NULL};
    bool is_sparse = a && wff_is_struct(a, sizeof(weft_sparse));
    bool mass_is_sparse = mass && wff_is_struct(mass, sizeof(weft_sparse));
    weft_linear_operator matrix = {.sparse = is_sparse ? a->base_addr : NULL,
                                   .dense = is_sparse ? NULL : OPTIONAL(MATRIX, a),
                                   .apply = apply ? call_apply : NULL,
                                   .user = &given};
    weft_linear_operator second = {.sparse = mass_is_sparse ? mass->base_addr : NULL,
                                   .dense = mass_is_sparse ? NULL : OPTIONAL(MATRIX, mass),
                                   .apply = apply_mass ? call_mass : NULL,
                                   .user = &given};
    weft_lobpcg_options options = {.largest = FLAG(largest),
                                   .preconditioner = CHOICE(preconditioner),
                                   .tolerance = REAL(tolerance),
                                   .max_iterations = LONG(max_iterations),
                                   .mass = mass || apply_mass ? &second : NULL,
                                   .guess = OPTIONAL(MATRIX, guess),
                                   .prepared = prepared,
                                   .precondition = precondition ? call_precondition : NULL,
                                   .user = &given};
    return RUN(weft_lobpcg, &matrix, OUT(values), MATRIX_OUT(vectors), report, &options);
}
