/* What a routine of level 2 or 3 goes through unless it goes straight to the host: checks, quick
 * returns, the choice of a place, and unpacking. */
#include <stdlib.h>
#include <string.h>

#include "bindings/blas/host.h"

static bool is_valid(const blas_call *call, field which, const int least[FIELDS])
{
    static const int ranges[][2] = {[LAYOUT] = {ROW_MAJOR, COLUMN_MAJOR},
                                    [SIDE] = {LEFT, RIGHT},
                                    [UPLO] = {UPPER, LOWER},
                                    [TRANSA] = {NO_TRANS, CONJ_TRANS},
                                    [TRANSB] = {NO_TRANS, CONJ_TRANS},
                                    [DIAG] = {NON_UNIT, UNIT}};
    if (which >= ALPHA)
        return true;
    int value = call->numbers[which];
    if (which <= DIAG)
        return value >= ranges[which][0] && value <= ranges[which][1];
    return which >= INCX ? value != 0 : value >= least[which];
}

/* The position of the first bad argument, or 0. */
static int first_bad(const routine *which, const blas_call *call)
{
    int least[FIELDS] = {0};
    bool takes_trans = which->limits(call, least);
    for (int i = 0; call->order[i] != FIELDS; i++)
        if (!is_valid(call, call->order[i], least) || (call->order[i] == TRANSA && !takes_trans))
            return i + 1;
    return 0;
}

static bool changes_nothing(const routine *which, const blas_call *call)
{
    const int *n = call->numbers;
    bool no_terms = (blas_has(call, ALPHA) && call->scalars[ALPHA] == 0) ||
                    (which->level == 3 && blas_has(call, K) && n[K] == 0);
    bool keeps = blas_has(call, BETA) ? call->scalars[BETA] == 1 : !blas_has(call, DIAG);
    return n[N] == 0 || (blas_has(call, M) && n[M] == 0) || (no_terms && keeps);
}

static bool is_worth_the_device(const routine *which, const blas_call *call)
{
    const int *n = call->numbers;
    if (blas_is_small(which->level, n))
        return false;
    double work = blas_multiplications(which->level, n);
    double rows = n[M] ? n[M] : n[N], depth = work / rows / n[N];
    return dropin_is_worth_the_device(work, rows * n[N] + (rows + n[N]) * depth);
}

/* False if there is no device, or it failed. The call's arrays are then as they were. */
static bool run_on_device(const routine *which, const blas_call *call)
{
    weft_context *device = dropin_take_device();
    bool done = device && which->run(device, call) == WEFT_OK;
    dropin_let_go();
    return done;
}

/* Copies a triangle between its packed form and a square of the same layout. */
static void repack(const blas_call *call, char *square, bool unpacks)
{
    size_t n = (size_t)call->numbers[N];
    size_t size = (size_t)weft_dtype_size(call->dtype);
    bool lines_grow = (call->numbers[LAYOUT] == ROW_MAJOR) == (call->numbers[UPLO] == LOWER);
    char *packed = call->arrays[A];
    for (size_t line = 0; line < n; line++) {
        char *start = square + (line * n + (lines_grow ? 0 : line)) * size;
        size_t bytes = (lines_grow ? line + 1 : n - line) * size;
        memcpy(unpacks ? start : packed, unpacks ? packed : start, bytes);
        packed += bytes;
    }
}

/* On the device if it is worth that. Else, or if that fails, on the CPU, unless the host has the
 * routine: then the call is left to it, and the result is false. */
static bool serve(const routine *which, const blas_call *call, bool has_host)
{
    if (is_worth_the_device(which, call) && run_on_device(which, call))
        return true;
    if (!has_host)
        blas_check(call->name, which->run(blas_cpu(which->level), call));
    return !has_host;
}

static bool serve_packed(const routine *which, const blas_call *call, bool has_host)
{
    blas_call square = *call;
    size_t n = (size_t)call->numbers[N];
    square.numbers[LDA] = call->numbers[N];
    square.arrays[A] = calloc(n * n, (size_t)weft_dtype_size(call->dtype));
    if (!square.arrays[A]) {
        if (!has_host)
            blas_fail(call->name, "the host has no memory to unpack the matrix");
        return !has_host;
    }
    repack(call, square.arrays[A], true);
    bool served = serve(which, &square, has_host);
    if (served && which == &blas_update)
        repack(call, square.arrays[A], false);
    free(square.arrays[A]);
    return served;
}

dropin_function *blas_run(const routine *which, const blas_call *call, blas_symbol *symbol)
{
    bool has_host = blas_find(symbol) != NULL;
    int bad = first_bad(which, call);
    if (bad && (!has_host || (!call->fortran && blas_has_cblas_handler()))) {
        blas_refuse(call, bad);
        return NULL;
    }
    /* A host may take what Netlib refuses, and reports the rest in its own way. */
    if (has_host && (bad || changes_nothing(which, call) || !is_worth_the_device(which, call)))
        return blas_forward(symbol);
    if (changes_nothing(which, call))
        return NULL;
    bool served = (call->storage == PACKED ? serve_packed : serve)(which, call, has_host);
    return served ? NULL : blas_forward(symbol);
}
