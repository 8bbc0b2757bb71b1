/* What the rows of both backends share. */
#include "lib/sort/problem.h"

#include "lib/core/call.h"

wf_ordering wf_ordering_of(weft_dtype dtype, bool descending)
{
    static const uint64_t infinities[WF_DTYPE_LIMIT] = {
        [WEFT_F16] = 0x7c00, [WEFT_F32] = 0x7f800000, [WEFT_F64] = 0x7ff0000000000000};
    uint64_t all = UINT64_MAX >> (64 - 8 * weft_dtype_size(dtype));
    uint64_t sign = wf_is_signed_integer(dtype) ? all / 2 + 1 : 0;
    return (wf_ordering){.flip = descending ? sign ^ all : sign, .infinity = infinities[dtype]};
}

static void swap_targets(wf_sorted *s)
{
    weft_array out = s->out;
    s->out = s->spare;
    s->spare = out;
}

static bool reads_its_target(const wf_sorted *s)
{
    return wf_present(&s->in) && wf_same_view(&s->in, &s->out);
}

weft_status wf_start_passes(weft_context *ctx, sort_problem *p, int passes, bool in_place)
{
    wf_sorted *both[] = {&p->keys, &p->values};
    int count = wf_present(&p->values.out) ? 2 : 1;
    for (int i = 0; i < count; i++) {
        wf_sorted *s = both[i];
        if (!wf_present(&s->spare) && (passes > 1 || (!in_place && reads_its_target(s))))
            TRY(wf_scratch(ctx, s->out.dtype, weft_shape_of(s->out), &s->spare));
        if (passes % 2 == 0)
            swap_targets(s);
    }
    for (int i = 0; i < count; i++)
        if (!in_place && reads_its_target(both[i])) {
            TRY(weft_copy(ctx, both[i]->in, both[i]->spare));
            both[i]->in = both[i]->spare;
        }
    return WEFT_OK;
}

void wf_next_pass(sort_problem *p)
{
    p->keys.in = p->keys.out;
    p->values.in = p->values.out;
    swap_targets(&p->keys);
    swap_targets(&p->values);
}
