/* The choice of a preconditioner, and handles to those that outlive a solve. */
#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "lib/core/recording.h"
#include "lib/solvers/operator.h"

_Static_assert(sizeof(weft_preconditioner_handle) == 64, "the handle is part of the ABI");
_Static_assert(sizeof(weft_preconditioner_options) == 80, "the options are part of the ABI");

enum { DEFAULT_JACOBI_BLOCK = 8, MOST_CANDIDATES = 64 };
enum { OWNER, SERIAL }; /* the words of weft_preconditioner_handle.opaque */

/* What a preconditioner is made by, beside its matrix. */
typedef struct {
    int kind, block_rows;
    weft_array candidates;
} recipe;

typedef struct {
    weft_preconditioner_handle handle;
    recipe recipe;
    wf_operator *made;
} record;

/* ---- Making one */

static weft_status name_zero_diagonal(weft_context *ctx, const wf_csr *a, const char *consequence)
{
    weft_dtype dtype = a->values.dtype;
    weft_array diagonal;
    char *values = NULL;
    TRY(wf_scratch(ctx, dtype, WEFT_SHAPE(a->rows), &diagonal));
    TRY(wf_csr_blocks(ctx, a, a->rows, 1, diagonal));
    TRY(wf_fetch(ctx, &diagonal, dtype, (void *)&values));
    for (int64_t row = 0; row < a->rows; row++) {
        double parts[2];
        wf_convert(values + row * weft_dtype_size(dtype), dtype, 1, false, parts, WEFT_C128, 1, 1);
        if (parts[0] == 0 && parts[1] == 0)
            return wf_fail(WEFT_ERROR_SINGULAR,
                           "row %" PRId64 " (from 0) has a zero on the diagonal: %s", row,
                           consequence);
    }
    return WEFT_OK;
}

weft_status wf_refuse_zero_diagonal(weft_context *ctx, const wf_csr *a, const char *consequence)
{
    return WF_CALL(ctx, name_zero_diagonal(ctx, a, consequence));
}

static weft_status make_of_matrix(weft_context *ctx, const recipe *r, wf_matrix *a,
                                  const wf_operator *earlier, wf_operator **out)
{
    if (r->kind == WEFT_PRECONDITIONER_AMG)
        return wf_make_multigrid(ctx, a, wf_max(r->block_rows, 1), r->candidates, earlier, out);
    if (r->kind == WEFT_PRECONDITIONER_LU)
        return wf_make_direct(ctx, &a->csr, out);
    return wf_make_incomplete(ctx, &a->csr, (weft_preconditioner)r->kind, out);
}

static weft_status make_of_copy(weft_context *ctx, const recipe *r, const wf_csr *a,
                                weft_dtype dtype, int exponent, wf_operator **out)
{
    wf_csr copy = {0};
    wf_matrix *scaled = NULL;
    weft_status status = wf_csr_copy(ctx, a, dtype, &copy);
    if (status == WEFT_OK)
        status = wf_scale_by_power(ctx, copy.values, exponent);
    if (status == WEFT_OK)
        status = wf_matrix_new(ctx, &copy, &scaled);
    if (status == WEFT_OK)
        status = make_of_matrix(ctx, r, scaled, NULL, out);
    wf_csr_release(ctx, &copy);
    wf_matrix_drop(ctx, scaled);
    return status;
}

static weft_status make(weft_context *ctx, const recipe *r, const wf_source *source, int exponent,
                        const wf_operator *earlier, wf_operator **out)
{
    if (r->kind == WEFT_PRECONDITIONER_JACOBI || source->order == 0) {
        TRY(wf_make_jacobi(ctx, source, exponent, out));
        /* A process with no rows keeps the pace of the others. */
        (*out)->is_costly = r->kind > WEFT_PRECONDITIONER_BLOCK_JACOBI;
        return WEFT_OK;
    }
    if (r->kind == WEFT_PRECONDITIONER_BLOCK_JACOBI)
        return wf_make_block_jacobi(ctx, source, exponent,
                                    r->block_rows ? r->block_rows : DEFAULT_JACOBI_BLOCK, out);
    /* In the precision of the solve, but real where the matrix is. */
    const wf_csr *a = &source->sparse->csr;
    weft_dtype dtype =
        wf_is_complex(a->values.dtype) ? source->dtype : wf_real_dtype(source->dtype);
    if (exponent != 0 || (int32_t)dtype != a->values.dtype)
        return make_of_copy(ctx, r, a, dtype, exponent, out);
    return make_of_matrix(ctx, r, source->sparse, earlier, out);
}

/* ---- Handles */

static void destroy(weft_context *ctx, void *object)
{
    record *r = object;
    wf_drop_operator(ctx, r->made);
    wf_release(ctx, &r->recipe.candidates);
    free(r);
}

static weft_status find(weft_context *ctx, const char *name, const weft_preconditioner_handle *m,
                        record **r)
{
    if (m->opaque[OWNER] != ctx->id)
        return wf_refuse("%s %s", name,
                         m->opaque[OWNER] ? "belongs to another context"
                                          : "is not a preconditioner");
    *r = wf_cache_find(&ctx->objects, destroy, m->opaque, sizeof m->opaque);
    if (!*r)
        return wf_refuse("%s has been freed", name);
    if (memcmp(m, &(*r)->handle, sizeof *m) != 0)
        return wf_refuse("the fields of %s have been changed", name);
    return WEFT_OK;
}

static weft_status read_square(weft_context *ctx, const weft_sparse *a, wf_source *source)
{
    *source = (wf_source){.shape = WEFT_SHAPE(a->rows), .order = a->rows, .dtype = a->dtype};
    TRY(wf_matrix_find(ctx, "a", a, &source->sparse));
    if (a->rows != a->columns)
        return wf_refuse("a is %" PRId64 "x%" PRId64 ": it must be square", a->rows, a->columns);
    return WEFT_OK;
}

static weft_status read_recipe(weft_context *ctx, const weft_sparse *a,
                               const weft_preconditioner_options *options, recipe *r)
{
    TRY(WF_CHECK_ZERO(options, unused));
    TRY(WF_CHECK_ZERO(options, reserved));
    if (r->kind <= WEFT_PRECONDITIONER_NONE || r->kind > WEFT_PRECONDITIONER_UPPER)
        return wf_refuse("kind is %d, which names no preconditioner", r->kind);
    r->block_rows = options->block_rows;
    if (r->block_rows < 0)
        return wf_refuse("options->block_rows is negative");
    if (!options->near_null)
        return WEFT_OK;
    weft_array vectors = *options->near_null;
    TRY(wf_check_input(ctx, "options->near_null", &vectors));
    if (r->kind != WEFT_PRECONDITIONER_AMG)
        return wf_refuse("options->near_null is set, which only multigrid takes");
    if (vectors.rank == 1)
        wf_insert_axis(&vectors, 1, 1, 0);
    if (vectors.rank != 2 || vectors.shape[0] != a->rows || vectors.shape[1] < 1 ||
        vectors.shape[1] > MOST_CANDIDATES)
        return wf_refuse("options->near_null is %s: it needs %" PRId64 " rows, and 1 to %d columns",
                         SHAPE_TEXT(options->near_null), a->rows, MOST_CANDIDATES);
    if (wf_is_complex(vectors.dtype) && !wf_is_complex(a->dtype))
        return wf_refuse("options->near_null is complex, and a is real");
    r->candidates = vectors;
    return WEFT_OK;
}

static weft_status fill_record(weft_context *ctx, const wf_source *source, recipe given, record *r)
{
    r->recipe = (recipe){given.kind, given.block_rows, WF_ABSENT};
    if (wf_present(&given.candidates)) {
        TRY(wf_allocate(ctx, source->dtype, weft_shape_of(given.candidates),
                        &r->recipe.candidates));
        TRY(weft_copy(ctx, given.candidates, r->recipe.candidates));
    }
    return make(ctx, &r->recipe, source, 0, NULL, &r->made);
}

static weft_status create(weft_context *ctx, const weft_sparse *a, int kind,
                          weft_preconditioner_handle *out,
                          const weft_preconditioner_options *options)
{
    static _Atomic uint64_t count;
    wf_source source;
    recipe given = {.kind = kind};
    TRY(read_square(ctx, a, &source));
    TRY(read_recipe(ctx, a, options, &given));
    if (!out)
        return wf_refuse("out is NULL");
    record *r = calloc(1, sizeof *r);
    if (!r)
        return wf_no_host_memory();
    weft_status status = fill_record(ctx, &source, given, r);
    if (status != WEFT_OK) {
        destroy(ctx, r);
        return status;
    }
    weft_preconditioner_handle handle = {.dtype = a->dtype,
                                         .kind = kind,
                                         .rows = a->rows,
                                         .levels = r->made ? r->made->levels : 0,
                                         .opaque = {[OWNER] = ctx->id, [SERIAL] = ++count}};
    r->handle = handle;
    TRY(wf_cache_store(ctx, &ctx->objects, destroy, handle.opaque, sizeof handle.opaque, r, 0));
    *out = handle;
    return WEFT_OK;
}

weft_status weft_preconditioner_create(weft_context *ctx, weft_sparse a, weft_preconditioner kind,
                                       weft_preconditioner_handle *out,
                                       const weft_preconditioner_options *options)
{
    static const weft_preconditioner_options defaults;
    return WF_CALL(ctx, create(ctx, &a, (int)kind, out, options ? options : &defaults));
}

static weft_status update(weft_context *ctx, const weft_preconditioner_handle *m,
                          const weft_sparse *a)
{
    TRY(wf_check_not_recording(ctx, "changes a handle"));
    record *r = NULL;
    wf_source source;
    TRY(find(ctx, "m", m, &r));
    TRY(read_square(ctx, a, &source));
    if (a->rows != m->rows || a->dtype != m->dtype)
        return wf_refuse("a has %" PRId64 " rows of %s, and m was made for %" PRId64 " of %s",
                         a->rows, weft_dtype_name(a->dtype), m->rows, weft_dtype_name(m->dtype));
    wf_operator *made = NULL;
    weft_status status = make(ctx, &r->recipe, &source, 0, r->made, &made);
    wf_drop_operator(ctx, status == WEFT_OK ? r->made : made);
    r->made = status == WEFT_OK ? made : r->made;
    return status;
}

weft_status weft_preconditioner_update(weft_context *ctx, weft_preconditioner_handle m,
                                       weft_sparse a)
{
    return WF_CALL(ctx, WF_REPLACING(ctx, update(ctx, &m, &a)));
}

weft_status wf_read_columns(weft_context *ctx, weft_dtype dtype, int64_t rows, weft_array *b,
                            weft_array *x)
{
    TRY(wf_check_input(ctx, "b", b));
    TRY(wf_check_output(ctx, "x", x));
    TRY(wf_check_same_shape("b", b, "x", x));
    if (b->rank < 1 || b->rank > 2 || b->shape[0] != rows)
        return wf_refuse("b is %s: it must be a vector or a matrix of %" PRId64 " rows",
                         SHAPE_TEXT(b), rows);
    weft_array entries = weft_host(NULL, dtype, WEFT_SHAPE(0));
    TRY(wf_check_result(ctx, WF_PROMOTE(&entries, b, x), "x", x));
    for (int i = 0; i < 2; i++) {
        weft_array *columns = i ? x : b;
        if (columns->rank == 1)
            wf_insert_axis(columns, 1, 1, 0);
        *columns = weft_transpose(*columns);
    }
    return WEFT_OK;
}

static weft_status apply(weft_context *ctx, const weft_preconditioner_handle *m, weft_array b,
                         weft_array x)
{
    record *r = NULL;
    TRY(find(ctx, "m", m, &r));
    TRY(wf_read_columns(ctx, m->dtype, m->rows, &b, &x));
    weft_array entries = weft_host(NULL, m->dtype, WEFT_SHAPE(0));
    weft_dtype dtype = WF_PROMOTE(&entries, &b, &x);
    TRY(wf_stage_output(ctx, &x, dtype, WF_NEEDS_PACKED));
    TRY(wf_stage_input(ctx, &b, dtype, &x, WF_NEEDS_PACKED));
    return wf_operate(ctx, r->made, b, x);
}

weft_status weft_preconditioner_apply(weft_context *ctx, weft_preconditioner_handle m, weft_array b,
                                      weft_array x)
{
    return WF_CALL(ctx, apply(ctx, &m, b, x));
}

static weft_status free_handle(weft_context *ctx, const weft_preconditioner_handle *m)
{
    record *r = NULL;
    if (wf_is_zero(m, sizeof *m))
        return WEFT_OK;
    TRY(find(ctx, "m", m, &r));
    wf_cache_forget(ctx, &ctx->objects, destroy, m->opaque, sizeof m->opaque);
    return WEFT_OK;
}

weft_status weft_preconditioner_free(weft_context *ctx, weft_preconditioner_handle m)
{
    return WF_CALL(ctx, free_handle(ctx, &m));
}

/* ---- A solver's choice */

static weft_status check_kind(int kind, const wf_source *source)
{
    bool has_matrix = source->sparse || wf_present(&source->dense);
    if (kind < WEFT_PRECONDITIONER_NONE || kind > WEFT_PRECONDITIONER_UPPER)
        return wf_refuse("options->preconditioner is %d, which is no weft_preconditioner", kind);
    if (kind == WEFT_PRECONDITIONER_JACOBI && !has_matrix && !wf_present(&source->diagonal))
        return wf_refuse(
            "WEFT_PRECONDITIONER_JACOBI needs a->diagonal, or a matrix beside a->apply");
    if (kind == WEFT_PRECONDITIONER_BLOCK_JACOBI && !has_matrix)
        return wf_refuse("WEFT_PRECONDITIONER_BLOCK_JACOBI needs a matrix beside a->apply");
    if (kind > WEFT_PRECONDITIONER_BLOCK_JACOBI && !source->sparse)
        return wf_refuse("this preconditioner needs a sparse matrix, in a->sparse");
    return WEFT_OK;
}

weft_status wf_read_choice(weft_context *ctx, const wf_choice *choice, wf_source *source)
{
    TRY(check_kind(choice->kind, source));
    if (choice->kind != WEFT_PRECONDITIONER_NONE && choice->callback)
        return wf_refuse("options->preconditioner and options->precondition are both set");
    const weft_preconditioner_handle *m = choice->prepared;
    if (!m)
        return WEFT_OK;
    record *r = NULL;
    if (choice->kind != WEFT_PRECONDITIONER_NONE || choice->callback)
        return wf_refuse("options->prepared and another preconditioner are both set");
    TRY(find(ctx, "options->prepared", m, &r));
    if (m->rows != source->order)
        return wf_refuse("options->prepared has %" PRId64 " rows, and the system %" PRId64, m->rows,
                         source->order);
    source->dtype = wf_is_complex(m->dtype) ? wf_complex_dtype(source->dtype) : source->dtype;
    return WEFT_OK;
}

weft_status wf_make_chosen(weft_context *ctx, const wf_choice *choice, const wf_source *source,
                           int exponent, wf_operator **out)
{
    if (choice->callback)
        return wf_make_callback(choice->callback, choice->user, source->shape, out);
    if (choice->prepared) {
        record *r = NULL;
        TRY(find(ctx, "options->prepared", choice->prepared, &r));
        *out = r->made;
        r->made->sharers++;
        return WEFT_OK;
    }
    if (choice->kind == WEFT_PRECONDITIONER_NONE)
        return WEFT_OK;
    recipe r = {choice->kind, choice->block_rows, WF_ABSENT};
    return WF_CALL(ctx, make(ctx, &r, source, exponent, NULL, out));
}
