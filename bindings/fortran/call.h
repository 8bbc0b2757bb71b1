/* The C side of the Fortran module. Each weft_f_NAME converts its arguments, calls weft_NAME, and
 * undoes the conversions. An array's axes are reversed, so a(i, j, k) is a[k][j][i] here: Fortran's
 * element order is then C order, its trailing dimensions are the batch, and dimension d is axis -d.
 *
 * A conversion that fails takes the context out of the call and gives an invalid array, axis or
 * text, so the library refuses the call. Flags and numbers have no invalid value: convert them in a
 * statement before RUN. */
#ifndef WEFT_FORTRAN_CALL_H
#define WEFT_FORTRAN_CALL_H

#include <ISO_Fortran_binding.h>
#include <stdbool.h>
#include <weft.h>

#define WF_CALLER NULL /* wff_end adds the name of the call */
#include "lib/core/dtype.h"
#include "lib/core/status.h"

/* Dummy arguments of assumed type and rank, and strings. An absent one is NULL. */
typedef const CFI_cdesc_t *any;
typedef any input, output, optional, optional_output, text, optional_text;
/* An optional enumerator. */
typedef const int *choice;
/* type(weft_context) */
typedef weft_context *const *context;

/* A call's list of arrays, of which those at the end are absent. */
enum { WFF_LIST_LENGTH = 16 };
#define LIST_PARAMETERS                                                                            \
    any a1, any a2, any a3, any a4, any a5, any a6, any a7, any a8, any a9, any a10, any a11,      \
        any a12, any a13, any a14, any a15, any a16
#define LIST ((any[]){a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15, a16})

/* ---- call.c: a call in progress */

/* How the library sees a(i, j, k): as [k][j][i], as [k][i][j] or as [i][j][k]. */
typedef enum { WFF_BACKWARDS, WFF_ROWS_FIRST, WFF_AS_WRITTEN } wff_order;

typedef struct wff_temporary wff_temporary;
typedef struct {
    const char *function;
    weft_context *owner, *ctx; /* ctx is NULL once a conversion has failed */
    weft_status status;
    char message[256];
    wff_temporary *temporaries;
    /* For the shapes in the library's messages. */
    wff_order order; /* of most arguments */
    int array_count;
    struct {
        const char *name;
        any array;
    } arrays[WFF_LIST_LENGTH];
} wff_call;

#define BEGIN(ctx) (&(wff_call){.function = __func__, .owner = *(ctx), .ctx = *(ctx)})
#define RUN(function, ...) wff_end(call, function(call->ctx, __VA_ARGS__))

/* Keeps the call's first failure, with the thread's last error. True for WEFT_OK. */
bool wff_accepts(wff_call *call, weft_status status);
#define wff_refuse(call, ...) wff_accepts(call, wf_refuse(__VA_ARGS__))

/* Zeroed memory that lasts to the end of the call, or NULL. `finish`, if given, then gets it, with
 * the status so far, and returns the call's status. */
typedef weft_status wff_finish(wff_call *call, void *memory, weft_status status);
void *wff_allocate(wff_call *call, size_t bytes, wff_finish *finish);

weft_status wff_end(wff_call *call, weft_status status);

/* ---- messages.c */

/* Puts the shapes in the thread's last error into Fortran's order. */
void wff_reorder_shapes(const wff_call *call);

/* ---- descriptors.c: arrays */

typedef enum {
    WFF_BAD_TYPE,
    WFF_NO_MEMORY,
    WFF_ASSUMED_SIZE,
    WFF_ODD_STRIDE,
    WFF_NOT_INTEGER,
    WFF_BAD_DIM,
    WFF_BAD_INDEX
} wff_flaw;
/* An invalid view, whose flaw the call that takes it reports. */
weft_array wff_flawed(wff_flaw flaw, int64_t number, int64_t limit);

bool wff_is_logical(any a);
/* 0 where Weft has none. */
weft_dtype wff_dtype(any a);
/* Whether `a` is a scalar of a derived type of this size. */
bool wff_is_struct(any a, size_t bytes);
/* An ordinary array or section, or a weft_array, where it lies. */
weft_array wff_view(any a);
/* A view for a call, of a copy where need be. Of an input, a number is a constant. */
weft_array wff_array(wff_call *call, const char *name, any a, bool is_output);
/* With rows first, as the library has its matrices. A vector stays as it is. */
weft_array wff_matrix(wff_call *call, weft_array a);
/* Right-hand sides or solutions `which` of a x = b. They are vectors by weft/linalg.h's rule. */
weft_array wff_sides(wff_call *call, weft_array which, any a, any b, any x);
/* With its axes in the order of Fortran's dimensions. */
weft_array wff_reversed(wff_call *call, weft_array a);

#define IN(a) wff_array(call, #a, a, false)
#define OUT(a) wff_array(call, #a, a, true)
#define MATRIX(a) wff_matrix(call, IN(a))
#define MATRIX_OUT(a) wff_matrix(call, OUT(a))
/* A pointer for an options struct, valid to the end of the block. */
#define OPTIONAL(convert, a) ((a) ? (weft_array[]){convert(a)} : NULL)

/* ---- indices.c: arrays of indices, which count from 1 */

/* A copy that counts from 0. In WEFT_U64, what was under 1 is out of every range. */
weft_array wff_indices(wff_call *call, const char *name, any a, weft_dtype dtype);
/* Where the library writes them. With `is_partial`, it need not write them all. */
weft_array wff_indices_out(wff_call *call, const char *name, any a, bool is_partial);

#define INDICES_OUT(a) wff_indices_out(call, #a, a, false)
#define SOME_INDICES_OUT(a) wff_indices_out(call, #a, a, true)

/* ---- values.c: flags, numbers, lists of them, and strings. An absent one is 0 or NULL. */

/* An integer or a vector of them as it is written; the rank is -1 for anything else. */
weft_shape wff_read_integers(any a);
weft_shape wff_backwards(weft_shape list);

bool wff_flag(wff_call *call, const char *name, any a);
int64_t wff_integer(wff_call *call, const char *name, any a, int64_t largest);
double wff_real(wff_call *call, const char *name, any a);
weft_shape wff_integers(wff_call *call, const char *name, any a);
/* One value for all of `rank` dimensions, or one for each, into an array for the axes. */
void wff_per_axis(wff_call *call, const char *name, any a, int rank, int32_t *values);
void wff_reals_per_axis(wff_call *call, const char *name, any a, int rank, double *values);
/* Of an absent dim, the first dimension's. */
int wff_axis(wff_call *call, any dim);
/* Returns their count. The first dimension listed is the last axis listed. */
int wff_axes(wff_call *call, any dims, int32_t *axes);
/* Without its trailing blanks. */
char *wff_text(wff_call *call, any a);
/* How many of a LIST are present. */
int wff_count(wff_call *call, const any *list);

#define FLAG(a) wff_flag(call, #a, a)
#define INT(a) ((int32_t)wff_integer(call, #a, a, INT32_MAX))
#define LONG(a) wff_integer(call, #a, a, INT64_MAX)
#define REAL(a) wff_real(call, #a, a)
#define INTEGERS(a) wff_integers(call, #a, a)
#define AXIS(dim) wff_axis(call, dim)
#define TEXT(a) wff_text(call, a)
#define CHOICE(a) ((a) ? *(a) : 0)

#endif
