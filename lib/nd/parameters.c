/* The struct wf_parameters of an nd kernel, as text and as values. Each member fills whole 8-byte
 * words, so it lies alike for every compiler. */
#include "lib/nd/binding.h"

static int64_t weight_words(const nd_stencil *s)
{
    return wf_divide_up(wf_max(s->taps, 1) * weft_dtype_size(s->weights.dtype), sizeof(int64_t));
}

void wf_nd_declare_parameters(wf_code *code, const nd_binding *b)
{
    const nd_kernel *k = b->kernel;
    wf_code_add(code, "typedef struct {\n");
    for (int axis = 0; axis < k->axis_count; axis++)
        if (k->axes[axis].variable)
            wf_code_add(code, "    long size_%d;\n", axis);
    for (int i = 0; i < k->array_count; i++) {
        const nd_operand *o = &b->operands[i];
        wf_code_add(code, "    %s value_%d[%d];\n    long origin_%d;\n", wf_c_type(o->dtype), i,
                    (int)(ND_SLOT_BYTES / weft_dtype_size(wf_text_dtype(o->dtype))), i);
        if (!o->packed)
            wf_code_add(code, "    long strides_%d[%d];\n", i, o->view.rank);
    }
    for (int s = 0; s < k->stencil_count; s++) {
        weft_dtype dtype = b->stencils[s].weights.dtype;
        wf_code_add(code, "    %s weights_%d[%d];\n", wf_c_type(dtype), s,
                    (int)(weight_words(&b->stencils[s]) * 8 / weft_dtype_size(dtype)));
    }
    wf_code_add(code, "} wf_parameters;\n");
}

static int64_t count_words(const nd_binding *b)
{
    const nd_kernel *k = b->kernel;
    int64_t words = 0;
    for (int axis = 0; axis < k->axis_count; axis++)
        words += k->axes[axis].variable;
    for (const nd_operand *o = b->operands; o < b->operands + k->array_count; o++)
        words += ND_SLOT_BYTES / 8 + 1 + (o->packed ? 0 : o->view.rank);
    for (int s = 0; s < k->stencil_count; s++)
        words += weight_words(&b->stencils[s]);
    return words;
}

static void fill_weights(const nd_stencil *s, char *next)
{
    int64_t bytes = weft_dtype_size(s->weights.dtype);
    int64_t size = wf_size(&s->weights);
    for (int64_t i = 0; i < size; i++)
        if (wf_nd_is_tap(s, i))
            next = mempcpy(next, (const char *)wf_data(&s->weights) + i * bytes, (size_t)bytes);
}

weft_status wf_nd_fill_parameters(const nd_binding *b, int64_t *words, int64_t *bytes)
{
    const nd_kernel *k = b->kernel;
    *bytes = count_words(b) * 8;
    if (*bytes > ND_PARAMETER_BYTES)
        return wf_fail(WEFT_ERROR_UNSUPPORTED,
                       "the stencils' weights and the arrays' layouts take %d bytes, and a kernel "
                       "has room for %d; pass large weights as an array",
                       (int)*bytes, ND_PARAMETER_BYTES);
    memset(words, 0, (size_t)*bytes);
    for (int axis = 0; axis < k->axis_count; axis++)
        if (k->axes[axis].variable)
            *words++ = b->sizes[axis];
    for (int i = 0; i < k->array_count; i++) {
        const nd_operand *o = &b->operands[i];
        const weft_array *value = o->by_value ? &o->view : &k->arrays[i].fill;
        if (wf_present(value))
            wf_convert(wf_data(value), value->dtype, 1, wf_is_conjugated(value), words,
                       wf_text_dtype(o->dtype), 1, 1);
        words += ND_SLOT_BYTES / 8;
        *words++ = o->by_value ? 0 : wf_offset(&o->view);
        for (int axis = 0; axis < o->view.rank && !o->packed; axis++)
            *words++ = o->view.strides[axis];
    }
    for (const nd_stencil *s = b->stencils; s < b->stencils + k->stencil_count; s++) {
        fill_weights(s, (char *)words);
        words += weight_words(s);
    }
    return WEFT_OK;
}
