/* Linear operators. A matrix, a callback and a preconditioner are all one of these: set up once,
 * applied to vectors, and dropped. The iterative methods know nothing else of them. */
#ifndef WF_SOLVERS_OPERATOR_H
#define WF_SOLVERS_OPERATOR_H

#include "lib/sparse/matrix.h"

typedef struct wf_operator wf_operator;

/* The first member of each kind's own struct. */
struct wf_operator {
    /* out = A in, for packed vectors on the device that are disjoint. */
    weft_status (*apply)(weft_context *ctx, const wf_operator *self, weft_array in, weft_array out);
    /* Releases the kind's own members, however few were set. May be NULL. */
    void (*release)(weft_context *ctx, wf_operator *self);
    weft_dtype dtype; /* of the vectors that `apply` takes; 0: any */
    /* Present where the operator only multiplies by this, which a method can then do in passing. */
    weft_array diagonal;
    bool is_costly; /* one application takes far longer than a wait for the device */
    int levels;     /* of multigrid */
    int sharers;    /* owners beside the first */
};

/* ---- lib/solvers/operator.c */

/* Copies a kind's struct of so many bytes to the heap. A function that makes an operator does this
 * first, and its caller drops the operator also after a failure. */
weft_status wf_new_operator(const void *model, size_t bytes, wf_operator **out);
/* Gives up one ownership. NULL is ignored. */
void wf_drop_operator(weft_context *ctx, wf_operator *a);

/* For a packed vector, or each row of a matrix of them. They may have another dtype than the
 * operator's, but are complex if that is. */
weft_status wf_operate(weft_context *ctx, const wf_operator *a, weft_array in, weft_array out);

/* The caller's description of a matrix, checked. */
typedef struct {
    weft_linear_operator given;
    weft_shape shape; /* of its vectors */
    int64_t order;
    weft_dtype dtype; /* in which its preconditioners are made */
    wf_matrix *sparse;
    weft_array dense, diagonal;
} wf_source;

/* `name` is the operator's, and `vector_name` that of a vector for it. source->dtype becomes the
 * promotion of its arrays and that vector. */
weft_status wf_read_source(weft_context *ctx, const char *name, const weft_linear_operator *given,
                           const char *vector_name, const weft_array *vector, wf_source *source);
/* Settles the dtype, and stages the arrays so that they do not overlap `out`. */
weft_status wf_stage_source(weft_context *ctx, wf_source *source, weft_dtype dtype,
                            const weft_array *out);

weft_status wf_make_operator(const wf_source *source, wf_operator **out);
weft_status wf_make_callback(weft_apply *apply, void *user, weft_shape shape, wf_operator **out);

/* Multiplies by 2^exponent, which need not be a number of the dtype. */
weft_status wf_scale_by_power(weft_context *ctx, weft_array values, int exponent);
double wf_epsilon_of(weft_dtype dtype);

/* ---- lib/solvers/preconditioner.c */

/* The three ways in which options name a preconditioner, of which at most one is set. */
typedef struct {
    int kind, block_rows;
    const weft_preconditioner_handle *prepared;
    weft_apply *callback;
    void *user;
} wf_choice;

/* Promotes source->dtype, if that is needed to hold a prepared one's results. */
weft_status wf_read_choice(weft_context *ctx, const wf_choice *choice, wf_source *source);

/* A preconditioner for 2^exponent times the source, or NULL for none. */
weft_status wf_make_chosen(weft_context *ctx, const wf_choice *choice, const wf_source *source,
                           int exponent, wf_operator **out);

/* Checks right-hand sides and solutions for a matrix of this dtype and order, and turns them into
 * matrices with a row for each system. */
weft_status wf_read_columns(weft_context *ctx, weft_dtype dtype, int64_t rows, weft_array *b,
                            weft_array *x);

/* Fails with WEFT_ERROR_SINGULAR and names the row, if the diagonal has a zero. */
weft_status wf_refuse_zero_diagonal(weft_context *ctx, const wf_csr *a, const char *consequence);

/* ---- The kinds, each in the file of its name. The matrix is square, and not empty. */

weft_status wf_make_jacobi(weft_context *ctx, const wf_source *source, int exponent,
                           wf_operator **out);
weft_status wf_make_block_jacobi(weft_context *ctx, const wf_source *source, int exponent,
                                 int64_t block_rows, wf_operator **out);
/* `candidates` are absent, or a matrix with a column for each. It takes the aggregates of
 * `earlier`, which may be NULL. */
weft_status wf_make_multigrid(weft_context *ctx, wf_matrix *a, int64_t block_rows,
                              weft_array candidates, const wf_operator *earlier, wf_operator **out);
/* ILU, IC, or a triangle of the matrix itself. */
weft_status wf_make_incomplete(weft_context *ctx, const wf_csr *a, weft_preconditioner kind,
                               wf_operator **out);
weft_status wf_make_direct(weft_context *ctx, const wf_csr *a, wf_operator **out);

#endif
