/* A tape's complex functions, which are those of compiled texts. */
#include "cpu/map/tape_run.h"

#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wshadow"
#include "cpu/text/dialect.inc"

static weft_c128 apply(tape_complex_op function, weft_c128 a, weft_c128 b)
{
    switch (function) {
    case TAPE_CADD:
        return weft_cadd(a, b);
    case TAPE_CSUB:
        return weft_csub(a, b);
    case TAPE_CMUL:
        return weft_cmul(a, b);
    case TAPE_CDIV:
        return weft_cdiv(a, b);
    case TAPE_CEXP:
        return weft_cexp(a);
    case TAPE_CLOG:
        return weft_clog(a);
    default:
        return weft_csqrt(a);
    }
}

void wf_run_complex_instruction(const tape_instruction *in, tape_register *registers, int lanes)
{
    const tape_register *a = &registers[in->a], *b = &registers[in->b];
    for (int j = 0; j < lanes; j++) {
        weft_c128 z = apply(in->function, weft_make_c128(a[0].d[j], a[1].d[j]),
                            weft_make_c128(b[0].d[j], b[1].d[j]));
        registers[in->to].d[j] = z.re;
        registers[in->to + 1].d[j] = z.im;
    }
}
