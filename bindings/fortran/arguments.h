/* Fortran's arguments as Weft's. An array's axes are reversed, so a(i, j, k) is a[k][j][i] here:
 * Fortran's element order is then C order, and its trailing dimensions are the batch. */
#ifndef WEFT_FORTRAN_ARGUMENTS_H
#define WEFT_FORTRAN_ARGUMENTS_H

#include <ISO_Fortran_binding.h>
#include <stdbool.h>
#include <weft.h>

/* Any dummy argument of assumed type and rank; NULL for an optional one that is absent. */
typedef const CFI_cdesc_t *any;
/* type(weft_context), by reference. */
typedef weft_context *const *context;

/* An ordinary array or section, or a weft_array. What has no dtype in Weft gives an invalid one. */
weft_array wff_array(any a);
/* The same, but a number is a constant. */
weft_array wff_input(any a);
/* Both with rows first, as the library has its matrices. A vector stays as it is. */
weft_array wff_matrix(any a);
/* The array with its axes in the other order. */
weft_array wff_reversed(weft_array a);

/* A pointer for an options struct, valid to the end of the block. */
#define OPTIONAL(convert, a) ((a) ? (weft_array[]){convert(a)} : NULL)

bool wff_flag(any logical);
static inline int wff_or(const int *given, int otherwise)
{
    return given ? *given : otherwise;
}

/* A dimension that `a` lacks gives an axis that it lacks too. */
int wff_axis(weft_array a, const int *dim);
/* A vector of dimensions, if present, into an options struct. */
weft_status wff_axes(weft_array a, any dims, int32_t *count, int32_t *axes);
/* A vector of sizes; a wrong one gives a shape that every call refuses. */
weft_shape wff_shape(any sizes);

/* A string without its trailing blanks, which the caller frees; or NULL. */
char *wff_string(any text);

/* Makes indices that a call has written count from 1. */
weft_status wff_from_one(context ctx, weft_status status, const weft_array *indices);

#endif
