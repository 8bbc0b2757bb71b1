/* The host's own BLAS, which gets every call that is not worth the trip to the device. */
#ifndef WEFT_BLAS_HOST_H
#define WEFT_BLAS_HOST_H

#include <stdatomic.h>
#include <stdbool.h>

typedef void blas_function(void);

/* One exported symbol, and the host's function of that name. It is looked up at the first call,
 * since a program may load its BLAS long after libweftblas. */
typedef struct {
    const char *name;
    blas_function *_Atomic direct; /* set only where a call needs nothing done before it */
    blas_function *_Atomic found;
    atomic_bool sought;
} blas_symbol;

/* The host's function; NULL if it has none, or if Weft is to run every call itself. */
blas_function *blas_find(blas_symbol *symbol);

static inline blas_function *blas_direct(blas_symbol *symbol)
{
    return atomic_load_explicit(&symbol->direct, memory_order_acquire);
}

/* blas_find for a call that is about to be made, which the trace then shows. */
blas_function *blas_forward(blas_symbol *symbol) __attribute__((cold));

#endif
