#include "cl/map/operands.h"

#include <string.h>

enum { PACK_BYTES = 16, WIDEST = 8 };

int wf_run_width(const operand_list *o, bool one_line)
{
    int last = o->list[0].rank - 1;
    int64_t bytes = 0;
    for (const weft_array *a = o->list; a < o->list + o->arrays; a++) {
        if (a->strides[last] == 0)
            continue;
        if (!wf_packs_align(a, last))
            return 1;
        bytes = wf_max(bytes, weft_dtype_size(a->dtype));
    }
    int width = bytes ? (int)wf_min(PACK_BYTES / bytes, WIDEST) : 1;
    return one_line || o->list[0].shape[last] % width == 0 ? width : 1;
}

void wf_define_operands(wf_variant *variant, const operand_list *o, int width)
{
    int64_t repeated = 0;
    for (int k = 0; k < o->arrays && width > 1; k++)
        repeated |= (int64_t)(o->list[k].strides[o->list[k].rank - 1] == 0) << k;
    wf_attach_code(variant, o->code);
    wf_define(variant, "STRIDED", o->strided);
    wf_define(variant, "WIDTH", width);
    wf_define(variant, "REPEATED", repeated);
}

void wf_pass_pointers(wf_launch *launch, const operand_list *o)
{
    for (int k = 0; k < o->arrays; k++)
        wf_pass_buffer(launch, &o->list[k]);
}

void wf_pass_operands(wf_launch *launch, const operand_list *o)
{
    int64_t slots[WEFT_MAX_TEXT_ARGS][2];
    for (int k = 0; k < o->count; k++) {
        const weft_array *a = &o->list[k];
        slots[k][0] = k < o->strided ? wf_offset(a) : 0;
        slots[k][1] = k < o->strided ? a->strides[a->rank - 1] : 0;
        if (k >= o->strided)
            memcpy(slots[k], wf_data(a), (size_t)weft_dtype_size(a->dtype));
    }
    wf_pass_bytes(launch, slots, (size_t)o->count * sizeof *slots);
}

void wf_pass_layout(wf_launch *launch, const operand_list *o, int first, int end)
{
    const weft_array *arrays[WEFT_MAX_TEXT_ARGS];
    for (int k = 0; k < o->strided; k++)
        arrays[k] = &o->list[k];
    wf_pass_index_map(launch, o->strided, arrays, first, end);
}
