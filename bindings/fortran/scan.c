/* The calls of wff_scan.f90. */
#include "bindings/fortran/call.h"

weft_status weft_f_scan(context ctx, input in, output out, optional dim, choice op,
                        optional exclusive, optional reverse, optional segments)
{
    wff_call *call = BEGIN(ctx);
    weft_scan_options options = {.op = CHOICE(op),
                                 .exclusive = FLAG(exclusive),
                                 .reverse = FLAG(reverse),
                                 .segments = OPTIONAL(IN, segments)};
    return RUN(weft_scan, IN(in), AXIS(dim), OUT(out), &options);
}

weft_status weft_f_reduce(context ctx, input in, output out, optional dims, choice op,
                          optional correction)
{
    wff_call *call = BEGIN(ctx);
    weft_reduce_options options = {.op = CHOICE(op), .correction = REAL(correction)};
    options.count = wff_axes(call, dims, options.axes);
    bool gives_indices = options.op == WEFT_OP_ARGMIN || options.op == WEFT_OP_ARGMAX;
    return RUN(weft_reduce, IN(in), gives_indices ? INDICES_OUT(out) : OUT(out), &options);
}

#define SEGMENTS                                                                                   \
    {                                                                                              \
        .reverse = FLAG(reverse), .segments = OPTIONAL(IN, segments)                               \
    }

weft_status weft_f_enumerate(context ctx, input flags, output out, optional dim, optional reverse,
                             optional segments)
{
    wff_call *call = BEGIN(ctx);
    weft_segment_options options = SEGMENTS;
    return RUN(weft_enumerate, IN(flags), AXIS(dim), OUT(out), &options);
}

weft_status weft_f_distribute(context ctx, input in, output out, optional dim, optional reverse,
                              optional segments)
{
    wff_call *call = BEGIN(ctx);
    weft_segment_options options = SEGMENTS;
    return RUN(weft_distribute, IN(in), AXIS(dim), OUT(out), &options);
}

weft_status weft_f_split(context ctx, input in, input flags, output out, optional dim,
                         optional reverse, optional segments)
{
    wff_call *call = BEGIN(ctx);
    weft_segment_options options = SEGMENTS;
    return RUN(weft_split, IN(in), IN(flags), AXIS(dim), OUT(out), &options);
}

#define KEPT                                                                                       \
    &(weft_compact_options)                                                                        \
    {                                                                                              \
        .indices = OPTIONAL(SOME_INDICES_OUT, indices)                                             \
    }

weft_status weft_f_compact(context ctx, input in, input flags, output out, output count,
                           optional_output indices)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_compact, IN(in), IN(flags), OUT(out), OUT(count), KEPT);
}

weft_status weft_f_partition(context ctx, input in, input flags, output out, output count,
                             optional_output indices)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_partition, IN(in), IN(flags), OUT(out), OUT(count), KEPT);
}

weft_status weft_f_unique(context ctx, input in, output out, output count, optional_output indices)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_unique, IN(in), OUT(out), OUT(count), KEPT);
}

weft_status weft_f_reduce_by_key(context ctx, input keys, input values, output keys_out,
                                 output values_out, output count, choice op)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_reduce_by_key, IN(keys), IN(values), OUT(keys_out), OUT(values_out), OUT(count),
               &(weft_reduce_by_key_options){.op = CHOICE(op)});
}

weft_status weft_f_summed_area(context ctx, input in, output out, optional dims)
{
    wff_call *call = BEGIN(ctx);
    weft_summed_area_options options = {0};
    options.count = wff_axes(call, dims, options.axes);
    return RUN(weft_summed_area, IN(in), OUT(out), &options);
}

weft_status weft_f_histogram(context ctx, input in, input edges, output counts)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_histogram, IN(in), IN(edges), OUT(counts), NULL);
}
