/* The calls of wff_sort.f90. */
#include <inttypes.h>

#include "bindings/fortran/call.h"

#define ORDER                                                                                      \
    {                                                                                              \
        .descending = FLAG(descending), .indices = OPTIONAL(INDICES_OUT, indices)                  \
    }

weft_status weft_f_sort(context ctx, input in, output out, optional dim, optional descending,
                        optional_output indices)
{
    wff_call *call = BEGIN(ctx);
    weft_sort_options options = ORDER;
    return RUN(weft_sort, IN(in), AXIS(dim), OUT(out), &options);
}

weft_status weft_f_sort_by_key(context ctx, input keys, input values, output keys_out,
                               output values_out, optional dim, optional descending,
                               optional_output indices)
{
    wff_call *call = BEGIN(ctx);
    weft_sort_options options = ORDER;
    return RUN(weft_sort_by_key, IN(keys), IN(values), AXIS(dim), OUT(keys_out), OUT(values_out),
               &options);
}

weft_status weft_f_merge(context ctx, input a, input b, output out, optional dim,
                         optional descending, optional_output indices)
{
    wff_call *call = BEGIN(ctx);
    weft_sort_options options = ORDER;
    return RUN(weft_merge, IN(a), IN(b), AXIS(dim), OUT(out), &options);
}

weft_status weft_f_kth(context ctx, input in, input k, output out, optional dim,
                       optional descending, optional_output indices)
{
    wff_call *call = BEGIN(ctx);
    weft_sort_options options = ORDER;
    int64_t place = LONG(k);
    if (place < 1)
        wff_refuse(call, "k (%" PRId64 ") must be at least 1", place);
    return RUN(weft_kth, IN(in), AXIS(dim), place < 1 ? 0 : place - 1, OUT(out), &options);
}

weft_status weft_f_search(context ctx, input sorted, input values, output out, optional descending,
                          optional right)
{
    wff_call *call = BEGIN(ctx);
    weft_search_options options = {.descending = FLAG(descending), .right = FLAG(right)};
    return RUN(weft_search, IN(sorted), IN(values), INDICES_OUT(out), &options);
}
