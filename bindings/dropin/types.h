/* Includes TEMPLATE for each of BLAS's four types, with T, its REAL, DTYPE, REAL_DTYPE, IS_COMPLEX,
 * and the letters of the names: PREFIX, and REAL_PREFIX. No include guard. */
#ifndef JOIN
#define JOIN(a, b) JOIN_WORDS(a, b)
#define JOIN_WORDS(a, b) a##b
#define QUOTE(word) QUOTE_WORD(word)
#define QUOTE_WORD(word) #word
#define FORTRAN(name) JOIN(name, _)
#define CBLAS(name) JOIN(cblas_, name)
#define TYPED(name) JOIN(PREFIX, name)
#endif

#define REAL float
#define REAL_DTYPE WEFT_F32
#define REAL_PREFIX s
#define COMPLEX_DTYPE WEFT_C64
#define COMPLEX_PREFIX c
#include "bindings/dropin/precision.inc"

#define REAL double
#define REAL_DTYPE WEFT_F64
#define REAL_PREFIX d
#define COMPLEX_DTYPE WEFT_C128
#define COMPLEX_PREFIX z
#include "bindings/dropin/precision.inc"
