/* From a call's named arguments to an nd kernel's types and sizes. */
#include <inttypes.h>

#include "lib/nd/binding.h"
#include "lib/primitives/checks.h"

/* ---- Names */

static weft_status match_name(weft_arg *arg, nd_binding *b)
{
    const nd_kernel *k = b->kernel;
    int i = 0;
    int s = 0;
    while (i < k->array_count && !wf_is(k->arrays[i].name, arg->name))
        i++;
    while (s < k->stencil_count && !wf_is(k->stencils[s], arg->name))
        s++;
    bool is_array = i < k->array_count;
    if (!is_array && s == k->stencil_count)
        return wf_refuse("the source has no array or stencil \"%.70s\"", arg->name);
    if (is_array ? b->operands[i].arg != NULL : b->stencils[s].arg != NULL)
        return wf_refuse("%s is given twice", arg->name);
    if (arg->output && !(is_array && k->arrays[i].output))
        return wf_refuse("%s is marked as an output, but the source only reads it", arg->name);
    if (is_array)
        b->operands[i] = (nd_operand){.arg = arg, .name = arg->name, .view = arg->array};
    else
        b->stencils[s].arg = arg;
    return WEFT_OK;
}

static weft_status match_names(int count, weft_arg *args, nd_binding *b)
{
    const nd_kernel *k = b->kernel;
    for (int i = 0; i < k->array_count; i++)
        b->operands[i].arg = NULL;
    for (int s = 0; s < k->stencil_count; s++)
        b->stencils[s].arg = NULL;
    for (int i = 0; i < count; i++)
        TRY(match_name(&args[i], b));
    for (int i = 0; i < k->array_count; i++)
        if (!b->operands[i].arg)
            return wf_refuse("%.*s is not among the arguments%s", SPELLING(k->arrays[i].name),
                             k->arrays[i].output ? "; give it a zeroed array to have it allocated"
                                                 : "");
    for (int s = 0; s < k->stencil_count; s++)
        if (!b->stencils[s].arg)
            return wf_refuse("the stencil %.*s is not among the arguments",
                             SPELLING(k->stencils[s]));
    return WEFT_OK;
}

static bool is_zeroed(const weft_array *a)
{
    static const uint64_t zeros[WF_COUNT(a->opaque)];
    return a->dtype == 0 && a->rank == 0 && memcmp(a->opaque, zeros, sizeof zeros) == 0;
}

static weft_status read_view(weft_context *ctx, nd_binding *b, int i)
{
    const nd_array *a = &b->kernel->arrays[i];
    const nd_operand *o = &b->operands[i];
    if (a->output && is_zeroed(&o->view))
        return WEFT_OK;
    TRY(a->output ? wf_check_output(ctx, o->name, &o->view)
                  : wf_check_input(ctx, o->name, &o->view));
    if (o->view.rank != a->rank)
        return wf_refuse("%s is %s, but the signature gives it rank %d", o->name,
                         SHAPE_TEXT(&o->view), a->rank);
    for (const nd_operand *other = b->operands; a->output && other < o; other++)
        TRY(wf_check_apart(other->name, &other->view, o->name, &o->view));
    return WEFT_OK;
}

/* ---- Types */

/* Arrays bind a type parameter. Constants do so only where no array does, and then together. */
static weft_status bind_type(nd_binding *b, int type)
{
    const nd_kernel *k = b->kernel;
    const nd_operand *first = NULL;
    const weft_array *constants[WEFT_MAX_TEXT_ARGS];
    int constant_count = 0;
    for (const nd_operand *o = b->operands; o < b->operands + k->array_count; o++) {
        if (k->arrays[o - b->operands].type != type || !wf_present(&o->view))
            continue;
        if (wf_is_constant(&o->view))
            constants[constant_count++] = &o->view;
        else if (!first)
            first = o;
        else if (wf_bool_as_byte(o->view.dtype) != wf_bool_as_byte(first->view.dtype))
            return wf_refuse("%s is %s and %s is %s, but both are <%.*s>", first->name,
                             weft_dtype_name(first->view.dtype), o->name,
                             weft_dtype_name(o->view.dtype), SPELLING(k->types[type]));
    }
    if (!first && constant_count == 0)
        return wf_refuse("no argument says what <%.*s> is", SPELLING(k->types[type]));
    b->types[type] =
        first ? wf_bool_as_byte(first->view.dtype) : wf_promote(constant_count, constants);
    return WEFT_OK;
}

static bool is_in_range(weft_array constant, weft_dtype dtype)
{
    double value = 0;
    wf_convert(wf_data(&constant), constant.dtype, 1, false, &value, WEFT_F64, 1, 1);
    wf_cast_constant(&constant, dtype);
    return wf_constant_equals(&constant, value);
}

static weft_status read_type(const weft_context *ctx, nd_binding *b, int i)
{
    const nd_array *a = &b->kernel->arrays[i];
    nd_operand *o = &b->operands[i];
    weft_dtype given = o->view.dtype;
    o->dtype = a->type == ND_NONE ? a->dtype : b->types[a->type];
    bool fits = !wf_present(&o->view) || wf_bool_as_byte(given) == o->dtype;
    if (wf_is_constant(&o->view))
        fits = wf_is_complex(o->dtype) || wf_is_integer(given) ||
               (!wf_is_complex(given) && !wf_is_integer(o->dtype));
    if (!fits)
        return wf_refuse("%s is %s, but the signature makes it %s", o->name, weft_dtype_name(given),
                         weft_dtype_name(o->dtype));
    if (wf_is_constant(&o->view) && wf_is_integer(o->dtype) && !is_in_range(o->view, o->dtype))
        return wf_refuse("the constant %s is out of range for %s", o->name,
                         weft_dtype_name(o->dtype));
    return wf_check_supported(ctx, o->name, o->dtype);
}

/* ---- Stencils */

static bool is_zero(const char *element, weft_dtype dtype)
{
    double parts[2];
    wf_convert(element, dtype, 1, false, parts, WEFT_C128, 1, 1);
    return parts[0] == 0 && parts[1] == 0;
}

static weft_status read_stencil(weft_context *ctx, nd_stencil *s)
{
    const weft_array *given = &s->arg->array;
    TRY(wf_check_input(ctx, s->arg->name, given));
    weft_dtype dtype = wf_text_dtype(given->dtype);
    int64_t size = wf_size(given);
    TRY(wf_check_supported(ctx, s->arg->name, dtype));
    if (size < 1 || size > ND_MAX_WEIGHTS)
        return wf_refuse("the stencil %s is %s: it must have from 1 to %d weights", s->arg->name,
                         SHAPE_TEXT(given), ND_MAX_WEIGHTS);
    s->weights = *given;
    if (!wf_has(given, WF_ON_HOST) || !wf_is_packed(given) || wf_is_conjugated(given) ||
        given->dtype != (int32_t)dtype) {
        void *memory = NULL;
        TRY(wf_host_scratch(ctx, size * weft_dtype_size(dtype), &memory));
        s->weights = weft_host(memory, dtype, weft_shape_of(*given));
        TRY(weft_copy(ctx, *given, s->weights));
    }
    s->taps = 0;
    memset(s->pattern, 0, (size_t)wf_divide_up(size, 64) * sizeof *s->pattern);
    for (int64_t i = 0; i < size; i++)
        if (!is_zero((const char *)wf_data(&s->weights) + i * weft_dtype_size(dtype), dtype)) {
            s->pattern[i / 64] |= UINT64_C(1) << i % 64;
            s->taps++;
        }
    return WEFT_OK;
}

static weft_status find_halos(nd_binding *b, int i)
{
    const nd_array *a = &b->kernel->arrays[i];
    nd_operand *o = &b->operands[i];
    for (int axis = 0; axis < a->rank; axis++)
        o->low[axis] = o->high[axis] = (int)wf_max(a->extents[axis].halo, 0);
    for (int s = 0; s < b->kernel->stencil_count; s++) {
        const weft_array *w = &b->stencils[s].weights;
        if (a->stencils >> s & 1 && w->rank > a->rank)
            return wf_refuse("the stencil %s is %s, but loops over %s, of rank %d",
                             b->stencils[s].arg->name, SHAPE_TEXT(w), o->name, a->rank);
        for (int axis = (int)wf_max(a->rank - w->rank, 0); axis < a->rank; axis++) {
            int64_t span =
                a->extents[axis].stencils >> s & 1 ? w->shape[axis - a->rank + w->rank] : 1;
            o->low[axis] = (int)wf_max(o->low[axis], span / 2);
            o->high[axis] = (int)wf_max(o->high[axis], (span - 1) / 2);
        }
    }
    return WEFT_OK;
}

/* ---- Sizes */

static weft_status bind_sizes(nd_binding *b, int i, const char **sources)
{
    const nd_array *a = &b->kernel->arrays[i];
    const nd_operand *o = &b->operands[i];
    for (int axis = 0; axis < a->rank && wf_present(&o->view); axis++) {
        int number = a->extents[axis].axis;
        const wf_token *name = b->kernel->axes[number].name;
        int halo = o->low[axis] + o->high[axis];
        int64_t size = o->view.shape[axis] - halo;
        if (size < 0)
            return wf_refuse("%s is %s: along %.*s that is less than its halo of %d", o->name,
                             SHAPE_TEXT(&o->view), SPELLING(name), halo);
        if (b->sizes[number] == ND_NONE) {
            b->sizes[number] = size;
            sources[number] = o->name;
        } else if (b->sizes[number] != size) {
            return wf_refuse("%s is %s, but its axis %d (%.*s) must be %" PRId64 "%s, as %s says",
                             o->name, SHAPE_TEXT(&o->view), axis, SPELLING(name),
                             b->sizes[number] + halo, halo ? " with the halo" : "",
                             sources[number]);
        }
    }
    return WEFT_OK;
}

weft_shape wf_nd_shape(const nd_binding *b, int array)
{
    const nd_array *a = &b->kernel->arrays[array];
    const nd_operand *o = &b->operands[array];
    weft_shape shape = {.rank = a->rank};
    for (int axis = 0; axis < a->rank; axis++)
        shape.dims[axis] = b->sizes[a->extents[axis].axis] + o->low[axis] + o->high[axis];
    return shape;
}

static weft_status check_copy(const nd_binding *b, int i)
{
    const nd_operand *o = &b->operands[i];
    const nd_operand *from = &b->operands[wf_nd_array(b->kernel, b->kernel->arrays[i].copied)];
    weft_array source = from->view;
    if (wf_is_complex(from->dtype) && !wf_is_complex(o->dtype))
        return wf_refuse("%s starts as %s: complex to real is refused", o->name, from->name);
    return wf_broadcast(from->name, &source, o->name, wf_nd_shape(b, i));
}

static weft_status bind_all_sizes(nd_binding *b)
{
    const nd_kernel *k = b->kernel;
    const char *sources[ND_MAX_AXES];
    for (int axis = 0; axis < ND_MAX_AXES; axis++) {
        b->sizes[axis] = k->axes[axis].size;
        sources[axis] = "the signature";
    }
    for (int i = 0; i < k->array_count; i++)
        TRY(find_halos(b, i));
    /* The inputs first, so that a message blames the output. */
    for (int outputs = 0; outputs < 2; outputs++)
        for (int i = 0; i < k->array_count; i++)
            if (k->arrays[i].output == outputs)
                TRY(bind_sizes(b, i, sources));
    for (int axis = 0; axis < k->axis_count; axis++)
        if (b->sizes[axis] == ND_NONE)
            return wf_refuse("neither the signature nor an argument gives the size of axis %.*s",
                             SPELLING(k->axes[axis].name));
    for (int i = 0; i < k->array_count; i++)
        if (k->arrays[i].copied)
            TRY(check_copy(b, i));
    return WEFT_OK;
}

weft_status wf_nd_bind(weft_context *ctx, const nd_kernel *kernel, int count, weft_arg *args,
                       nd_binding *b)
{
    b->kernel = kernel;
    b->checking = ctx->settings.checking && wf_mode_of(ctx) == WF_EXECUTES;
    TRY(wf_check_arg_list(count, args));
    TRY(match_names(count, args, b));
    for (int i = 0; i < kernel->array_count; i++)
        TRY(read_view(ctx, b, i));
    for (int type = 0; type < kernel->type_count; type++)
        TRY(bind_type(b, type));
    for (int i = 0; i < kernel->array_count; i++)
        TRY(read_type(ctx, b, i));
    for (int s = 0; s < kernel->stencil_count; s++)
        TRY(read_stencil(ctx, &b->stencils[s]));
    return bind_all_sizes(b);
}
