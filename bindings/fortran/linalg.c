/* The module's dense and sparse linear algebra. */
#include <stdlib.h>

#include "bindings/fortran/arguments.h"

weft_status weft_f_gemm(context ctx, any alpha, any a, any b, any beta, any c)
{
    bool of_matrices = wff_array(a).rank > 1 && wff_array(b).rank > 1;
    return weft_gemm(*ctx, wff_input(alpha), wff_matrix(a), wff_matrix(b), wff_input(beta),
                     of_matrices ? wff_matrix(c) : wff_array(c), NULL);
}

weft_status weft_f_einsum(context ctx, any subscripts, any out, any a, any b, any c, any d)
{
    any given[] = {a, b, c, d};
    weft_array operands[4];
    int count = 0;
    for (; count < 4 && given[count]; count++)
        operands[count] = wff_reversed(wff_input(given[count]));
    char *text = wff_string(subscripts);
    weft_status status = weft_einsum(*ctx, text, weft_int(1), count, operands, weft_int(0),
                                     wff_reversed(wff_array(out)), NULL);
    free(text);
    return status;
}

weft_status weft_f_axpy(context ctx, any alpha, any x, any y)
{
    return weft_axpy(*ctx, wff_input(alpha), wff_input(x), wff_array(y), NULL);
}

weft_status weft_f_dot(context ctx, any x, any y, any out)
{
    return weft_dot(*ctx, wff_input(x), wff_input(y), wff_array(out), NULL);
}

weft_status weft_f_nrm2(context ctx, any x, any out)
{
    return weft_nrm2(*ctx, wff_input(x), wff_array(out), NULL);
}

/* Right-hand sides or solutions, which are vectors by the rule of weft/linalg.h. */
static weft_array sides(any which, any a, any b, any x)
{
    bool are_vectors = wff_array(b).rank == 1 || wff_array(x).rank < wff_array(a).rank;
    return are_vectors ? wff_array(which) : wff_matrix(which);
}

weft_status weft_f_solve(context ctx, any a, any b, any x, any positive_definite, any info)
{
    return weft_solve(*ctx, wff_matrix(a), sides(b, a, b, x), sides(x, a, b, x),
                      &(weft_solve_options){.positive_definite = wff_flag(positive_definite),
                                            .info = OPTIONAL(wff_array, info)});
}

weft_status weft_f_lstsq(context ctx, any a, any b, any x, const double *rcond)
{
    return weft_lstsq(*ctx, wff_matrix(a), sides(b, a, b, x), sides(x, a, b, x),
                      &(weft_solve_options){.rcond = rcond ? *rcond : 0});
}

weft_status weft_f_inverse(context ctx, any a, any inverse, any info)
{
    return weft_inverse(*ctx, wff_matrix(a), wff_matrix(inverse),
                        &(weft_solve_options){.info = OPTIONAL(wff_array, info)});
}

weft_status weft_f_cholesky(context ctx, any a, any l, any info)
{
    return weft_cholesky(*ctx, wff_matrix(a), wff_matrix(l),
                         &(weft_solve_options){.info = OPTIONAL(wff_array, info)});
}

weft_status weft_f_cholesky_solve(context ctx, any l, any b, any x)
{
    return weft_cholesky_solve(*ctx, wff_matrix(l), sides(b, l, b, x), sides(x, l, b, x), NULL);
}

/* A singular matrix still has its pivots. */
weft_status weft_f_lu(context ctx, any a, any lu, any pivots, any info)
{
    weft_array rows = wff_array(pivots);
    weft_status status = weft_lu(*ctx, wff_matrix(a), wff_matrix(lu), rows,
                                 &(weft_solve_options){.info = OPTIONAL(wff_array, info)});
    weft_status counted =
        wff_from_one(ctx, status == WEFT_ERROR_SINGULAR ? WEFT_OK : status, &rows);
    return counted == WEFT_OK ? status : counted;
}

weft_status weft_f_lu_solve(context ctx, any lu, any pivots, any b, any x)
{
    weft_array given = wff_array(pivots);
    weft_array rows = {0};
    weft_status status = weft_alloc(*ctx, WEFT_I32, weft_shape_of(given), &rows);
    if (status == WEFT_OK && (status = weft_copy(*ctx, given, rows)) == WEFT_OK &&
        (status = weft_axpy(*ctx, weft_int(-1), weft_int(1), rows, NULL)) == WEFT_OK)
        status =
            weft_lu_solve(*ctx, wff_matrix(lu), rows, sides(b, lu, b, x), sides(x, lu, b, x), NULL);
    if (rows.dtype)
        weft_free(*ctx, rows);
    return status;
}

weft_status weft_f_eigh(context ctx, any a, any values, any vectors)
{
    return weft_eigh(*ctx, wff_matrix(a), wff_array(values), OPTIONAL(wff_matrix, vectors), NULL);
}

weft_status weft_f_svd(context ctx, any a, any s, any u, any vh)
{
    return weft_svd(*ctx, wff_matrix(a), OPTIONAL(wff_matrix, u), wff_array(s),
                    OPTIONAL(wff_matrix, vh), NULL);
}

weft_status weft_f_tridiagonal_solve(context ctx, any lower, any diagonal, any upper, any b, any x)
{
    return weft_tridiagonal_solve(*ctx, wff_input(lower), wff_input(diagonal), wff_input(upper),
                                  wff_input(b), wff_array(x), NULL);
}

/* ---- Sparse matrices */

static const weft_sparse_options from_one = {.base = 1};

weft_status weft_f_sparse_from_triplets(context ctx, const int *m, const int *n, any rows,
                                        any columns, any values, weft_sparse *out)
{
    return weft_sparse_from_triplets(*ctx, WEFT_SHAPE(*m, *n), wff_array(rows), wff_array(columns),
                                     wff_input(values), out, &from_one);
}

weft_status weft_f_sparse_from_csr(context ctx, const int *m, const int *n, any starts, any columns,
                                   any values, weft_sparse *out)
{
    return weft_sparse_from_csr(*ctx, WEFT_SHAPE(*m, *n), wff_array(starts), wff_array(columns),
                                wff_input(values), out, &from_one);
}

weft_status weft_f_sparse_load(context ctx, any path, weft_sparse *out)
{
    char *name = wff_string(path);
    weft_status status = weft_sparse_load(*ctx, name, out, NULL);
    free(name);
    return status;
}

weft_status weft_f_sparse_free(context ctx, const weft_sparse *a)
{
    return weft_sparse_free(*ctx, *a);
}

weft_status weft_f_sparse_multiply(context ctx, any alpha, const weft_sparse *a, any x, any beta,
                                   any y, any transpose)
{
    return weft_sparse_multiply(*ctx, wff_input(alpha), *a, wff_matrix(x), wff_input(beta),
                                wff_matrix(y),
                                &(weft_sparse_options){.transpose = wff_flag(transpose)});
}

weft_status weft_f_krylov(context ctx, const weft_sparse *a, any b, any x, const int *method,
                          const int *preconditioner, const double *tolerance,
                          const int *max_iterations, any guess, weft_krylov_report *report)
{
    weft_krylov_options options = {.method = wff_or(method, WEFT_KRYLOV_GMRES),
                                   .preconditioner =
                                       wff_or(preconditioner, WEFT_PRECONDITIONER_NONE),
                                   .tolerance = tolerance ? *tolerance : 0,
                                   .max_iterations = wff_or(max_iterations, 0),
                                   .guess = OPTIONAL(wff_input, guess)};
    return weft_krylov(*ctx, &(weft_linear_operator){.sparse = a}, wff_array(b), wff_array(x),
                       report, &options);
}
