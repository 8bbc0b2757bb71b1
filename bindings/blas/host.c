#include "bindings/blas/host.h"

#include <string.h>

/* Threads that come here together all find the same function. */
dropin_function *blas_find(blas_symbol *symbol)
{
    if (symbol->sought)
        return symbol->found;
    dropin_read_settings();
    dropin_function *function =
        dropin_settings.threshold > 0 ? dropin_look_up(symbol->spelling, "libblas.so.3") : NULL;
    bool checks =
        strncmp(symbol->spelling, "cblas_", strlen("cblas_")) == 0 && blas_has_cblas_handler();
    symbol->found = function;
    symbol->direct = dropin_settings.traces || checks ? NULL : function;
    symbol->sought = true;
    return function;
}

dropin_function *blas_forward(blas_symbol *symbol)
{
    dropin_function *function = blas_find(symbol);
    if (function)
        dropin_trace_host(symbol->spelling);
    return function;
}
