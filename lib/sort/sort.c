/* weft_sort, weft_sort_by_key, weft_kth and weft_merge. */
#include <inttypes.h>
#include <weft/move.h>
#include <weft/sort.h>

#include "lib/primitives/checks.h"
#include "lib/table.h"

_Static_assert(sizeof(weft_sort_options) == 80, "weft_sort_options is part of the ABI");

static const weft_sort_options defaults;

static weft_status read_options(weft_context *ctx, const weft_sort_options *options,
                                const weft_array *out, int64_t length, weft_array *indices)
{
    TRY(WF_CHECK_ZERO(options, unused));
    TRY(WF_CHECK_ZERO(options, reserved));
    return wf_read_indices(ctx, options->indices, out, length - 1, indices);
}

/* Keys are ordered as they are given, since promotion with the output could round them: that of
 * I64 and U64 is F64. Only a constant, which has no precision of its own, takes the output's. */
static weft_dtype key_dtype(const weft_array *a, const weft_array *b, const weft_array *out)
{
    return WF_PROMOTE(a, b, wf_is_constant(a) || wf_is_constant(b) ? out : NULL);
}

static void put_last(weft_array *a, int axis)
{
    if (wf_present(a))
        wf_move_axis(a, axis, a->rank - 1);
}

static void make_matrix(weft_array *a, int64_t rows, int64_t length)
{
    if (wf_present(a))
        wf_set_shape(a, &WEFT_SHAPE(rows, length));
}

/* ---- Sorts */

/* Packs one side of a sort, whose other side writes `other`. Whatever temporary or output has
 * nothing left to keep serves as the spare, so the scratch stays at one copy. */
static weft_status stage(weft_context *ctx, wf_sorted *s, weft_dtype dtype, const weft_array *other)
{
    weft_array in = s->in;
    weft_array out = s->out;
    TRY(wf_stage_output(ctx, &s->out, dtype, WF_NEEDS_PACKED));
    if (!wf_same_view(&out, &s->out)) {
        bool reachable = wf_on_cpu(ctx) || wf_has(&out, WF_IN_BUFFER);
        if (reachable && out.dtype == (int32_t)dtype && wf_is_dense(&out) &&
            !wf_is_conjugated(&out))
            s->spare = out;
        if (!wf_present(&in))
            return WEFT_OK;
        s->in = s->out;
        return weft_copy(ctx, in, s->in);
    }
    TRY(wf_stage_input(ctx, &s->in, dtype, &out, WF_NEEDS_PACKED | WF_TAKES_IN_PLACE));
    if (wf_present(other))
        TRY(wf_stage_input(ctx, &s->in, dtype, other, WF_NEEDS_PACKED));
    if (wf_present(&in) && !wf_same_view(&in, &s->in))
        s->spare = s->in;
    return WEFT_OK;
}

static weft_status sort_rows(weft_context *ctx, sort_problem p, int axis, bool descending)
{
    weft_array *arrays[] = {&p.keys.in,    &p.keys.out,   &p.values.in,
                            &p.values.out, &p.keys.spare, &p.values.spare};
    int64_t length = p.keys.out.shape[axis];
    int64_t rows = wf_size(&p.keys.out) / length;
    weft_dtype dtype = key_dtype(&p.keys.in, &p.keys.in, &p.keys.out);
    for (int i = 0; i < WF_COUNT(arrays); i++)
        put_last(arrays[i], axis);
    weft_array keys_out = p.keys.out;
    TRY(stage(ctx, &p.keys, dtype, &p.values.out));
    if (wf_present(&p.values.in))
        TRY(stage(ctx, &p.values, p.values.out.dtype, &keys_out));
    else if (wf_present(&p.values.out))
        TRY(stage(ctx, &p.values, wf_index_dtype(&p.values.out), &keys_out));
    for (int i = 0; i < WF_COUNT(arrays); i++)
        make_matrix(arrays[i], rows, length);
    p.order = wf_ordering_of(dtype, descending);
    return wf_dispatch_sort(ctx, &p);
}

/* The indices travel with the keys, and the values follow them afterwards. */
static weft_status sort_and_gather(weft_context *ctx, sort_problem p, weft_array indices, int axis,
                                   bool descending)
{
    wf_sorted values = p.values;
    TRY(wf_stage_output(ctx, &p.keys.out, key_dtype(&p.keys.in, &p.keys.in, &p.keys.out), 0));
    TRY(wf_stage_output(ctx, &indices, wf_index_dtype(&indices), 0));
    TRY(wf_stage_output(ctx, &values.out, values.out.dtype, 0));
    TRY(wf_stage_input(ctx, &values.in, values.out.dtype, &p.keys.out, 0));
    TRY(wf_stage_input(ctx, &values.in, values.out.dtype, &indices, 0));
    TRY(wf_stage_input(ctx, &values.in, values.out.dtype, &values.out, 0));
    p.values = (wf_sorted){.out = indices};
    TRY(WF_CALL(ctx, sort_rows(ctx, p, axis, descending)));
    return weft_gather(ctx, values.in, indices, axis, values.out, NULL);
}

static weft_status read_values(weft_context *ctx, sort_problem *p, const weft_array *indices)
{
    TRY(wf_check_input(ctx, "values", &p->values.in));
    TRY(wf_check_output(ctx, "values_out", &p->values.out));
    TRY(wf_broadcast_like("values", &p->values.in, "keys", &p->keys.in));
    TRY(wf_check_same_shape("keys", &p->keys.in, "values_out", &p->values.out));
    TRY(wf_check_move(ctx, &p->values.in, "values_out", &p->values.out));
    TRY(wf_check_apart("keys_out", &p->keys.out, "values_out", &p->values.out));
    return wf_check_apart("options->indices", indices, "values_out", &p->values.out);
}

static weft_status sort(weft_context *ctx, sort_problem *p, bool by_key, int axis,
                        const weft_sort_options *options)
{
    const char *in = by_key ? "keys" : "in";
    const char *out = by_key ? "keys_out" : "out";
    weft_array indices;
    TRY(wf_check_real(ctx, in, &p->keys.in));
    TRY(wf_check_output(ctx, out, &p->keys.out));
    TRY(wf_check_real(ctx, out, &p->keys.out));
    TRY(wf_check_same_shape(in, &p->keys.in, out, &p->keys.out));
    TRY(wf_read_axis(in, &p->keys.in, &axis));
    TRY(read_options(ctx, options, &p->keys.out, p->keys.in.shape[axis], &indices));
    TRY(wf_check_result(ctx, key_dtype(&p->keys.in, &p->keys.in, &p->keys.out), out, &p->keys.out));
    if (by_key)
        TRY(read_values(ctx, p, &indices));
    if (wf_size(&p->keys.out) == 0)
        return WEFT_OK;
    if (by_key && options->indices)
        return sort_and_gather(ctx, *p, indices, axis, options->descending);
    if (options->indices)
        p->values.out = indices;
    return sort_rows(ctx, *p, axis, options->descending);
}

weft_status weft_sort(weft_context *ctx, weft_array in, int axis, weft_array out,
                      const weft_sort_options *options)
{
    sort_problem p = {.keys = {.in = in, .out = out}};
    return WF_CALL(ctx, sort(ctx, &p, false, axis, options ? options : &defaults));
}

weft_status weft_sort_by_key(weft_context *ctx, weft_array keys, weft_array values, int axis,
                             weft_array keys_out, weft_array values_out,
                             const weft_sort_options *options)
{
    sort_problem p = {.keys = {.in = keys, .out = keys_out},
                      .values = {.in = values, .out = values_out}};
    return WF_CALL(ctx, sort(ctx, &p, true, axis, options ? options : &defaults));
}

/* ---- The k-th element */

static weft_status find_columns(weft_context *ctx, select_problem *p, bool descending)
{
    TRY(wf_scratch(ctx, WEFT_I64, WEFT_SHAPE(p->keys.shape[0]), &p->columns));
    if (wf_accepts_select(ctx, p))
        return wf_dispatch_select(ctx, p);
    sort_problem whole = {.keys.in = p->keys};
    TRY(wf_scratch(ctx, p->keys.dtype, weft_shape_of(p->keys), &whole.keys.out));
    TRY(wf_scratch(ctx, WEFT_U32, weft_shape_of(p->keys), &whole.values.out));
    TRY(sort_rows(ctx, whole, 1, descending));
    return weft_copy(ctx, weft_index(whole.values.out, 1, p->k), p->columns);
}

static weft_status kth(weft_context *ctx, weft_array in, int axis, int64_t k, weft_array out,
                       const weft_sort_options *options)
{
    weft_array indices;
    TRY(wf_check_real(ctx, "in", &in));
    TRY(wf_check_output(ctx, "out", &out));
    TRY(wf_read_axis("in", &in, &axis));
    int64_t length = in.shape[axis];
    if (k < -length || k >= length)
        return wf_refuse("k is %" PRId64 ": axis %d of in has %" PRId64 " elements", k, axis,
                         length);
    weft_array first = weft_index(in, axis, 0);
    TRY(wf_check_same_shape("in without its axis", &first, "out", &out));
    TRY(read_options(ctx, options, &out, length, &indices));
    TRY(wf_check_result(ctx, in.dtype, "out", &out));
    if (wf_size(&out) == 0)
        return WEFT_OK;

    put_last(&in, axis);
    TRY(wf_stage_input(ctx, &in, in.dtype, NULL, WF_NEEDS_PACKED));
    make_matrix(&in, wf_size(&out), length);
    select_problem p = {.keys = in,
                        .k = k < 0 ? k + length : k,
                        .order = wf_ordering_of(in.dtype, options->descending)};
    TRY(find_columns(ctx, &p, options->descending));
    weft_array keys;
    TRY(wf_scratch(ctx, in.dtype, WEFT_SHAPE(in.shape[0], 1), &keys));
    TRY(weft_gather(ctx, in, weft_reshape(p.columns, weft_shape_of(keys)), 1, keys, NULL));
    if (options->indices)
        TRY(weft_copy(ctx, weft_reshape(p.columns, weft_shape_of(out)), indices));
    return weft_copy(ctx, weft_reshape(keys, weft_shape_of(out)), out);
}

weft_status weft_kth(weft_context *ctx, weft_array in, int axis, int64_t k, weft_array out,
                     const weft_sort_options *options)
{
    return WF_CALL(ctx, kth(ctx, in, axis, k, out, options ? options : &defaults));
}

/* ---- Merges */

static weft_status read_part(weft_context *ctx, const char *name, weft_array *part, int axis,
                             const weft_array *out)
{
    TRY(wf_check_real(ctx, name, part));
    int own_axis = axis - out->rank;
    TRY(wf_read_axis(name, part, &own_axis));
    weft_shape shape = weft_shape_of(*out);
    shape.dims[axis] = part->shape[own_axis];
    return wf_broadcast(name, part, "its part of out", shape);
}

static weft_status stage_part(weft_context *ctx, weft_array *part, const merge_problem *p)
{
    int64_t length = part->shape[part->rank - 1];
    if (length == 0) {
        *part = p->out; /* for its dtype and buffer: it is not read */
    } else {
        TRY(wf_stage_input(ctx, part, p->out.dtype, &p->out, WF_NEEDS_PACKED));
        if (wf_present(&p->indices))
            TRY(wf_stage_input(ctx, part, p->out.dtype, &p->indices, WF_NEEDS_PACKED));
    }
    make_matrix(part, p->out.shape[0], length);
    return WEFT_OK;
}

static weft_status merge(weft_context *ctx, merge_problem *p, int axis,
                         const weft_sort_options *options)
{
    TRY(wf_check_output(ctx, "out", &p->out));
    TRY(wf_check_real(ctx, "out", &p->out));
    TRY(wf_read_axis("out", &p->out, &axis));
    TRY(read_part(ctx, "a", &p->a, axis, &p->out));
    TRY(read_part(ctx, "b", &p->b, axis, &p->out));
    int64_t length = p->out.shape[axis];
    if (p->a.shape[axis] != length - p->b.shape[axis])
        return wf_refuse("a is %s, b is %s and out is %s: axis %d of out must be as long as both",
                         SHAPE_TEXT(&p->a), SHAPE_TEXT(&p->b), SHAPE_TEXT(&p->out), axis);
    TRY(read_options(ctx, options, &p->out, length, &p->indices));
    weft_dtype dtype = key_dtype(&p->a, &p->b, &p->out);
    TRY(wf_check_result(ctx, dtype, "out", &p->out));
    if (wf_size(&p->out) == 0)
        return WEFT_OK;

    int64_t rows = wf_size(&p->out) / length;
    weft_array *arrays[] = {&p->a, &p->b, &p->out, &p->indices};
    for (int i = 0; i < WF_COUNT(arrays); i++)
        put_last(arrays[i], axis);
    TRY(wf_stage_output(ctx, &p->out, dtype, WF_NEEDS_PACKED));
    if (options->indices)
        TRY(wf_stage_output(ctx, &p->indices, wf_index_dtype(&p->indices), WF_NEEDS_PACKED));
    make_matrix(&p->out, rows, length);
    make_matrix(&p->indices, rows, length);
    TRY(stage_part(ctx, &p->a, p));
    TRY(stage_part(ctx, &p->b, p));
    p->order = wf_ordering_of(dtype, options->descending);
    return wf_dispatch_merge(ctx, p);
}

weft_status weft_merge(weft_context *ctx, weft_array a, weft_array b, int axis, weft_array out,
                       const weft_sort_options *options)
{
    merge_problem p = {.a = a, .b = b, .out = out};
    return WF_CALL(ctx, merge(ctx, &p, axis, options ? options : &defaults));
}
