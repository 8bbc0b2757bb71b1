/* Operators in general, and those that the caller describes. */
#include "lib/solvers/operator.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <weft/blas.h>

weft_status wf_new_operator(const void *model, size_t bytes, wf_operator **out)
{
    *out = malloc(bytes);
    if (!*out)
        return wf_no_host_memory();
    memcpy(*out, model, bytes);
    return WEFT_OK;
}

void wf_drop_operator(weft_context *ctx, wf_operator *a)
{
    if (!a || a->sharers-- > 0)
        return;
    if (a->release)
        a->release(ctx, a);
    wf_release(ctx, &a->diagonal);
    free(a);
}

/* A real operator takes the parts of a complex vector in turn. */
static weft_status apply_to_vector(weft_context *ctx, const wf_operator *a, weft_array in,
                                   weft_array out)
{
    if (a->dtype && wf_is_complex(in.dtype) && !wf_is_complex(a->dtype)) {
        TRY(WF_CALL(ctx, apply_to_vector(ctx, a, weft_real_part(in), weft_real_part(out))));
        return apply_to_vector(ctx, a, weft_imag_part(in), weft_imag_part(out));
    }
    if (a->dtype) {
        TRY(wf_stage_output(ctx, &out, a->dtype, WF_NEEDS_PACKED));
        TRY(wf_stage_input(ctx, &in, a->dtype, NULL, WF_NEEDS_PACKED));
    }
    return a->apply(ctx, a, in, out);
}

weft_status wf_operate(weft_context *ctx, const wf_operator *a, weft_array in, weft_array out)
{
    if (in.rank == 1)
        return WF_CALL(ctx, apply_to_vector(ctx, a, in, out));
    for (int64_t i = 0; i < in.shape[0]; i++)
        TRY(wf_operate(ctx, a, weft_index(in, 0, i), weft_index(out, 0, i)));
    return WEFT_OK;
}

double wf_epsilon_of(weft_dtype dtype)
{
    return wf_needs_fp64(dtype) ? DBL_EPSILON : FLT_EPSILON;
}

weft_status wf_scale_by_power(weft_context *ctx, weft_array values, int exponent)
{
    int most = (wf_needs_fp64(values.dtype) ? DBL_MAX_EXP : FLT_MAX_EXP) - 2;
    for (int step = 0; exponent != 0; exponent -= step) {
        step = (int)wf_max(-most, wf_min(exponent, most));
        TRY(weft_scal(ctx, weft_real(ldexp(1, step)), values, NULL));
    }
    return WEFT_OK;
}

/* ---- The caller's description */

static wf_text member_name(const char *name, const char *member)
{
    wf_text joined;
    snprintf(joined.text, sizeof joined.text, "%s->%s", name, member);
    return joined;
}

static weft_status read_matrix(weft_context *ctx, const char *name, const char *vector_name,
                               wf_source *source)
{
    const weft_linear_operator *a = &source->given;
    weft_shape shape;
    if (a->sparse) {
        TRY(wf_matrix_find(ctx, member_name(name, "sparse").text, a->sparse, &source->sparse));
        shape = WEFT_SHAPE(a->sparse->rows, a->sparse->columns);
    } else {
        TRY(wf_check_input(ctx, member_name(name, "dense").text, a->dense));
        source->dense = *a->dense;
        shape = weft_shape_of(*a->dense);
    }
    if (shape.rank != 2 || shape.dims[0] != source->order || shape.dims[1] != source->order)
        return wf_refuse("the matrix is %s and %s is %s: the matrix must be square, with a row for "
                         "each element of %s",
                         DIMS_TEXT(shape), vector_name, DIMS_TEXT(source->shape), vector_name);
    return WEFT_OK;
}

weft_status wf_read_source(weft_context *ctx, const char *name, const weft_linear_operator *given,
                           const char *vector_name, const weft_array *vector, wf_source *source)
{
    if (!given)
        return wf_refuse("%s is NULL", name);
    *source =
        (wf_source){.given = *given, .shape = weft_shape_of(*vector), .order = wf_size(vector)};
    if (!wf_is_zero(given->reserved, sizeof given->reserved))
        return wf_refuse("%s->reserved must be zero; zero the struct before filling it", name);
    if (given->sparse && given->dense)
        return wf_refuse("%s->sparse and %s->dense are both set", name, name);
    if (given->sparse || given->dense)
        TRY(read_matrix(ctx, name, vector_name, source));
    else if (!given->apply)
        return wf_refuse("%s needs one of sparse, dense and apply", name);
    if (given->diagonal) {
        wf_text diagonal_name = member_name(name, "diagonal");
        weft_array diagonal = source->diagonal = *given->diagonal;
        TRY(wf_check_input(ctx, diagonal_name.text, &diagonal));
        TRY(wf_broadcast_like(diagonal_name.text, &diagonal, vector_name, vector));
    }
    const weft_array *entries = source->sparse ? &source->sparse->csr.values : &source->dense;
    source->dtype = wf_float_dtype(WF_PROMOTE(entries, &source->diagonal, vector));
    return WEFT_OK;
}

weft_status wf_stage_source(weft_context *ctx, wf_source *source, weft_dtype dtype,
                            const weft_array *out)
{
    source->dtype = dtype;
    TRY(wf_stage_input(ctx, &source->dense, dtype, out, WF_TAKES_CONJUGATE));
    return wf_stage_input(ctx, &source->diagonal, dtype, out,
                          WF_TAKES_CONJUGATE | WF_TAKES_CONSTANT);
}

/* ---- Its operators, which last no longer than the call */

typedef struct {
    wf_operator base;
    weft_sparse sparse;
    weft_array dense;
    weft_apply *function;
    void *user;
    weft_shape shape;
} described;

static weft_status apply_sparse(weft_context *ctx, const wf_operator *self, weft_array in,
                                weft_array out)
{
    return weft_sparse_multiply(ctx, weft_int(1), ((const described *)self)->sparse, in,
                                weft_int(0), out, NULL);
}

static weft_status apply_dense(weft_context *ctx, const wf_operator *self, weft_array in,
                               weft_array out)
{
    return weft_gemv(ctx, weft_int(1), ((const described *)self)->dense, in, weft_int(0), out,
                     NULL);
}

static weft_status call_back(weft_context *ctx, const wf_operator *self, weft_array in,
                             weft_array out)
{
    const described *a = (const described *)self;
    in.opaque[WF_KIND] |= WF_READ_ONLY;
    return a->function(ctx, a->user, weft_reshape(in, a->shape), weft_reshape(out, a->shape));
}

weft_status wf_make_callback(weft_apply *apply, void *user, weft_shape shape, wf_operator **out)
{
    described a = {.base.apply = call_back, .function = apply, .user = user, .shape = shape};
    return wf_new_operator(&a, sizeof a, out);
}

weft_status wf_make_operator(const wf_source *source, wf_operator **out)
{
    const weft_linear_operator *given = &source->given;
    if (given->apply)
        return wf_make_callback(given->apply, given->user, source->shape, out);
    described a = {.base.apply = given->sparse ? apply_sparse : apply_dense,
                   .dense = source->dense};
    if (given->sparse)
        a.sparse = *given->sparse;
    return wf_new_operator(&a, sizeof a, out);
}
