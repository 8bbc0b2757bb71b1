/* BLAS's error handlers, which a program may replace with its own, and its other helpers. */
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "bindings/blas/call.h"

/* Netlib's CBLAS sets this when the positions that it reports are those of the transposed call, for
 * a handler to undo. Ours are the caller's own. */
int RowMajorStrg;
int CBLAS_CallFromC;

__attribute__((weak)) void xerbla_(const char *name, const int *position, size_t length)
{
    fprintf(stderr, "libweftblas: argument %d of %.*s is not valid\n", *position,
            (int)strnlen(name, length), name);
}

static void print_complaint(int position, const char *name, const char *format, ...)
{
    if (position > 0)
        fprintf(stderr, "libweftblas: argument %d of %s is not valid\n", position, name);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
}

void cblas_xerbla(int position, const char *name, const char *format, ...)
    __attribute__((weak, alias("print_complaint")));

bool blas_has_cblas_handler(void)
{
    /* Through memory, or the compiler would take the alias at its word. */
    __typeof__(&cblas_xerbla) volatile in_force = cblas_xerbla;
    return in_force != print_complaint;
}

void xerbla_array_(const char *name, const int *length, const int *position)
{
    xerbla_(name, position, (size_t)*length);
}

int lsame_(const char *a, const char *b)
{
    return (*a | 0x20) == (*b | 0x20);
}

void blas_refuse(const blas_call *call, int position)
{
    if (!call->fortran) {
        RowMajorStrg = 0;
        cblas_xerbla(position, call->name, "");
        return;
    }
    char name[8];
    snprintf(name, sizeof name, "%-6s", call->name + strlen("cblas_"));
    for (char *c = name; *c; c++)
        *c = (char)(islower((unsigned char)*c) ? *c - 'a' + 'A' : *c);
    xerbla_(name, &(int){position - 1}, strlen(name));
}

void blas_fail(const char *name, const char *why)
{
    cblas_xerbla(0, name, "libweftblas: %s failed: %s\n", name, why);
}

void blas_check(const char *name, weft_status status)
{
    if (status != WEFT_OK)
        blas_fail(name, weft_last_error());
}
