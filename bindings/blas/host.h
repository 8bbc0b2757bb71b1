/* The host's own BLAS, which gets every call that is not worth the trip to the device. */
#ifndef WEFT_BLAS_HOST_H
#define WEFT_BLAS_HOST_H

#include "bindings/blas/call.h"

/* The host's function; NULL if it has none, or if Weft is to run every call itself. */
dropin_function *blas_find(blas_symbol *symbol);

static inline dropin_function *blas_direct(blas_symbol *symbol)
{
    return symbol->direct;
}

/* blas_find for a call that is about to be made, which the trace then shows. */
dropin_function *blas_forward(blas_symbol *symbol) __attribute__((cold));

#endif
