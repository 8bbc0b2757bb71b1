/* The calls of wff_move.f90. */
#include "bindings/fortran/call.h"

#define INDICES wff_indices(call, "indices", indices, WEFT_U64)
#define SCATTER                                                                                    \
    {                                                                                              \
        .distinct = FLAG(distinct), .info = OPTIONAL(OUT, info)                                    \
    }

weft_status weft_f_gather(context ctx, input in, input indices, output out, optional dim,
                          optional_output info)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_gather, IN(in), INDICES, AXIS(dim), OUT(out),
               &(weft_gather_options){.info = OPTIONAL(OUT, info)});
}

weft_status weft_f_scatter(context ctx, input in, input indices, output out, optional dim,
                           optional distinct, optional_output info)
{
    wff_call *call = BEGIN(ctx);
    weft_scatter_options options = SCATTER;
    return RUN(weft_scatter, IN(in), INDICES, AXIS(dim), OUT(out), &options);
}

weft_status weft_f_scatter_add(context ctx, input in, input indices, output out, optional dim,
                               optional distinct, optional_output info)
{
    wff_call *call = BEGIN(ctx);
    weft_scatter_options options = SCATTER;
    return RUN(weft_scatter_add, IN(in), INDICES, AXIS(dim), OUT(out), &options);
}

weft_status weft_f_arange(context ctx, input start, input step, output out)
{
    wff_call *call = BEGIN(ctx);
    return RUN(weft_arange, IN(start), IN(step), OUT(out), NULL);
}

weft_status weft_f_linspace(context ctx, input start, input stop, output out, optional no_endpoint)
{
    wff_call *call = BEGIN(ctx);
    weft_linspace_options options = {.no_endpoint = FLAG(no_endpoint)};
    return RUN(weft_linspace, IN(start), IN(stop), OUT(out), &options);
}

weft_status weft_f_random(context ctx, input seed, output out, choice distribution, optional stream,
                          optional counter, optional offset, optional advance)
{
    wff_call *call = BEGIN(ctx);
    uint64_t key = (uint64_t)LONG(seed);
    weft_random_options options = {.distribution = CHOICE(distribution),
                                   .stream = (uint64_t)LONG(stream),
                                   .counter = (uint64_t)LONG(counter),
                                   .offset = LONG(offset),
                                   .advance = OPTIONAL(IN, advance)};
    return RUN(weft_random, key, OUT(out), &options);
}
