/* The calls of wff_program.f90. */
#include <string.h>

#include "bindings/fortran/call.h"

weft_status weft_f_record(context ctx)
{
    return weft_record(*ctx);
}

weft_status weft_f_step_number(context ctx, weft_array *number)
{
    return weft_step_number(*ctx, number);
}

weft_status weft_f_record_end(context ctx, weft_program **program)
{
    return weft_record_end(*ctx, program);
}

weft_status weft_f_run(context ctx, weft_program *const *program, input steps, LIST_PARAMETERS)
{
    wff_call *call = BEGIN(ctx);
    const any *list = LIST;
    weft_binding bindings[WFF_LIST_LENGTH / 2];
    int given = wff_count(call, list);
    if (given % 2)
        wff_refuse(
            call,
            "the bindings come in pairs: an array as it was recorded, and what takes its place");
    for (int i = 0; i + 1 < given; i += 2)
        bindings[i / 2] =
            (weft_binding){wff_array(call, "recorded", list[i], false),
                           wff_array(call, "now", list[i + 1], list[i + 1]->rank > 0)};
    int64_t count = LONG(steps);
    return RUN(weft_run, *program, count, &(weft_run_options){given / 2, .bindings = bindings});
}

weft_status weft_f_program_unbind(context ctx, weft_program *const *program,
                                  const weft_array *recorded)
{
    return weft_program_unbind(*ctx, *program, *recorded);
}

weft_status weft_f_program_text(context ctx, weft_program *const *program, any out)
{
    const char *whole = "";
    weft_status status = weft_program_text(*ctx, *program, &whole);
    memset(out->base_addr, ' ', out->elem_len);
    memcpy(out->base_addr, whole, strnlen(whole, out->elem_len));
    return status;
}

weft_status weft_f_program_free(context ctx, weft_program **program)
{
    weft_status status = weft_program_free(*ctx, *program);
    *program = status == WEFT_OK ? NULL : *program;
    return status;
}
