/* The symbols of levels 2 and 3. A signature lists each argument's kind and field, from which both
 * interfaces' parameters and the blas_call follow. */
#include "bindings/blas/host.h"

/* CBLAS's number for a Fortran letter, in either case; 0 for one that the argument does not take.
 */
static inline int option(field which, char letter)
{
    static const char letters[][3] = {[SIDE] = {'l', 'r'},
                                      [UPLO] = {'u', 'l'},
                                      [TRANSA] = {'n', 't', 'c'},
                                      [TRANSB] = {'n', 't', 'c'},
                                      [DIAG] = {'n', 'u'}};
    static const int firsts[] = {
        [SIDE] = LEFT, [UPLO] = UPPER, [TRANSA] = NO_TRANS, [TRANSB] = NO_TRANS, [DIAG] = NON_UNIT};
    const char *known = letters[which];
    int small = letter | 0x20, first = firsts[which];
    return small == known[0]   ? first
           : small == known[1] ? first + 1
           : small == known[2] ? first + 2
                               : 0;
}

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): these make declarations and initialisers */
#define FORTRAN_PARAMETER(kind, name) FORTRAN_##kind *given_##name
#define FORTRAN_OPTION const char
#define FORTRAN_INT const int
#define FORTRAN_SCALAR const T
#define FORTRAN_REAL_SCALAR const REAL
#define FORTRAN_ARRAY void

#define FORTRAN_FIELD(kind, name) FROM_FORTRAN_##kind(name)
#define FROM_FORTRAN_OPTION(name) .numbers[name] = option(name, *given_##name)
#define FROM_FORTRAN_INT(name) .numbers[name] = *given_##name
#define FROM_FORTRAN_SCALAR(name) .scalars[name] = *given_##name
#define FROM_FORTRAN_REAL_SCALAR FROM_FORTRAN_SCALAR
#define FROM_FORTRAN_ARRAY(name) .arrays[name] = given_##name

/* CBLAS passes a real scalar by value, and a complex one by address. */
#define CBLAS_PARAMETER(kind, name) CBLAS_##kind given_##name
#define CBLAS_OPTION int
#define CBLAS_INT int
#define CBLAS_SCALAR JOIN(SCALAR_TYPE_, IS_COMPLEX)
#define SCALAR_TYPE_0 T
#define SCALAR_TYPE_1 const T *
#define CBLAS_REAL_SCALAR REAL
#define CBLAS_ARRAY void *

#define CBLAS_FIELD(kind, name) FROM_CBLAS_##kind(name)
#define FROM_CBLAS_OPTION(name) .numbers[name] = given_##name
#define FROM_CBLAS_INT FROM_CBLAS_OPTION
#define FROM_CBLAS_SCALAR(name) JOIN(FROM_SCALAR_, IS_COMPLEX)(name)
#define FROM_SCALAR_0(name) .scalars[name] = given_##name
#define FROM_SCALAR_1 FROM_FORTRAN_SCALAR
#define FROM_CBLAS_REAL_SCALAR FROM_SCALAR_0
#define FROM_CBLAS_ARRAY FROM_FORTRAN_ARRAY

#define FIELD(kind, name) name
#define ARGUMENT(kind, name) given_##name

/* Fortran passes the length of each option after the other arguments. No routine has over four. */
#define WITH_LENGTHS(...) __VA_ARGS__, size_t, size_t, size_t, size_t
#define LENGTHS 1, 1, 1, 1

#define ROUTINE(word, signature, which, ...)                                                       \
    static const field TYPED(JOIN(word, _order))[] = {LAYOUT, signature(FIELD), FIELDS};           \
    SYMBOL(FORTRAN(TYPED(word)), which, (signature(FORTRAN_PARAMETER)), (signature(ARGUMENT)),     \
           (WITH_LENGTHS(signature(FORTRAN_PARAMETER))), (signature(ARGUMENT), LENGTHS),           \
           CALL(word, __VA_ARGS__), .fortran = true, .numbers[LAYOUT] = COLUMN_MAJOR,              \
           signature(FORTRAN_FIELD))                                                               \
    SYMBOL(CBLAS(TYPED(word)), which, (int layout, signature(CBLAS_PARAMETER)),                    \
           (layout, signature(ARGUMENT)), (int, signature(CBLAS_PARAMETER)),                       \
           (layout, signature(ARGUMENT)), CALL(word, __VA_ARGS__), .numbers[LAYOUT] = layout,      \
           signature(CBLAS_FIELD))

/* Of the blas_call in the exported function, the compiler keeps only the sizes. */
#define SYMBOL(name, which, parameters, arguments, host_parameters, host_arguments, ...)           \
    static blas_symbol JOIN(name, _symbol) = {.spelling = QUOTE(name)};                     \
    __attribute__((noinline)) static void JOIN(name, _slowly) parameters                           \
    {                                                                                              \
        dropin_function *host = blas_run(&(which), &(blas_call){__VA_ARGS__}, &JOIN(name, _symbol)); \
        if (host)                                                                                  \
            ((void (*) host_parameters)host) host_arguments;                                       \
    }                                                                                              \
    void name parameters                                                                           \
    {                                                                                              \
        dropin_function *host = blas_direct(&JOIN(name, _symbol));                                   \
        if (host && blas_is_small(which##_level, (blas_call){__VA_ARGS__}.numbers))                \
            ((void (*) host_parameters)host) host_arguments;                                       \
        else                                                                                       \
            JOIN(name, _slowly) arguments;                                                         \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
#define CALL(word, ...)                                                                            \
    .name = QUOTE(CBLAS(TYPED(word))), .dtype = DTYPE, .order = TYPED(JOIN(word, _order)), __VA_ARGS__

#define MATRIX(E, name) E(ARRAY, name), E(INT, LD##name)
#define VECTOR(E, name) E(ARRAY, name), E(INT, INC##name)
#define X_BETA_Y(E) VECTOR(E, X), E(SCALAR, BETA), VECTOR(E, Y)
#define UPLO_N(E) E(OPTION, UPLO), E(INT, N)
#define M_N(E) E(INT, M), E(INT, N)
#define TRIANGLE(E) E(OPTION, UPLO), E(OPTION, TRANSA), E(OPTION, DIAG)
#define RANK_K(E) E(OPTION, UPLO), E(OPTION, TRANSA), E(INT, N), E(INT, K)
#define ALPHA_A_B(E) E(SCALAR, ALPHA), MATRIX(E, A), MATRIX(E, B)

#define GEMV(E) E(OPTION, TRANSA), M_N(E), E(SCALAR, ALPHA), MATRIX(E, A), X_BETA_Y(E)
#define GBMV(E) E(OPTION, TRANSA), M_N(E), E(INT, KL), E(INT, KU), E(SCALAR, ALPHA), MATRIX(E, A), X_BETA_Y(E)
#define SYMV(E) UPLO_N(E), E(SCALAR, ALPHA), MATRIX(E, A), X_BETA_Y(E)
#define SBMV(E) UPLO_N(E), E(INT, K), E(SCALAR, ALPHA), MATRIX(E, A), X_BETA_Y(E)
#define SPMV(E) UPLO_N(E), E(SCALAR, ALPHA), E(ARRAY, A), X_BETA_Y(E)
#define TRMV(E) TRIANGLE(E), E(INT, N), MATRIX(E, A), VECTOR(E, X)
#define TBMV(E) TRIANGLE(E), E(INT, N), E(INT, K), MATRIX(E, A), VECTOR(E, X)
#define TPMV(E) TRIANGLE(E), E(INT, N), E(ARRAY, A), VECTOR(E, X)
#define GER(E) M_N(E), E(SCALAR, ALPHA), VECTOR(E, X), VECTOR(E, Y), MATRIX(E, A)
#define SPR(E) UPLO_N(E), E(REAL_SCALAR, ALPHA), VECTOR(E, X), E(ARRAY, A)
#define SYR(E) SPR(E), E(INT, LDA)
#define SPR2(E) UPLO_N(E), E(SCALAR, ALPHA), VECTOR(E, X), VECTOR(E, Y), E(ARRAY, A)
#define SYR2(E) SPR2(E), E(INT, LDA)

#define GEMM(E) E(OPTION, TRANSA), E(OPTION, TRANSB), M_N(E), E(INT, K), ALPHA_A_B(E), E(SCALAR, BETA), MATRIX(E, C)
#define SYMM(E) E(OPTION, SIDE), E(OPTION, UPLO), M_N(E), ALPHA_A_B(E), E(SCALAR, BETA), MATRIX(E, C)
#define TRMM(E) E(OPTION, SIDE), TRIANGLE(E), M_N(E), ALPHA_A_B(E)
#define SYRK(E) RANK_K(E), E(SCALAR, ALPHA), MATRIX(E, A), E(SCALAR, BETA), MATRIX(E, C)
#define HERK(E) RANK_K(E), E(REAL_SCALAR, ALPHA), MATRIX(E, A), E(REAL_SCALAR, BETA), MATRIX(E, C)
#define SYR2K(E) RANK_K(E), ALPHA_A_B(E), E(SCALAR, BETA), MATRIX(E, C)
#define HER2K(E) RANK_K(E), ALPHA_A_B(E), E(REAL_SCALAR, BETA), MATRIX(E, C)
/* clang-format on */

#define TEMPLATE "bindings/blas/symbols.inc"
#include "bindings/dropin/types.h"
