/* The exported symbols. Each routine has four spellings: LAPACK's own, the suffix of builds with
 * 64-bit integers, and both of those after the prefix that NumPy's and SciPy's wheels have. */
#include "bindings/lapack/call.h"

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): these make declarations and initialisers */
#define FIELD(name) name
#define PARAMETER(name) void *given_##name
#define ARGUMENT(name) given_##name

#define ROUTINE(word, signature, which, ...)                                                       \
    static const lapack_signature JOIN(TYPED(word), _signature) = {                                \
        QUOTE(TYPED(word)), &lapack_##which, DTYPE, .order = (const field[]){signature(FIELD), INFO}, __VA_ARGS__}; \
    SYMBOL(JOIN(TYPED(word), _), word, signature, false)                                           \
    SYMBOL(JOIN(TYPED(word), _64_), word, signature, true)                                         \
    SYMBOL(JOIN(scipy_, JOIN(TYPED(word), _)), word, signature, false)                             \
    SYMBOL(JOIN(scipy_, JOIN(TYPED(word), _64_)), word, signature, true)

#define SYMBOL(name, word, signature, wide)                                                        \
    static lapack_symbol JOIN(name, symbol) = {QUOTE(name), &JOIN(TYPED(word), _signature), .is_wide = wide}; \
    void name(signature(PARAMETER), void *info)                                                    \
    {                                                                                              \
        lapack_enter(&JOIN(name, symbol), (void *[]){signature(ARGUMENT), info});                  \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

/* What only the complex routines have, and only the real ones. */
#define IF_COMPLEX(...) JOIN(IF_, IS_COMPLEX)(__VA_ARGS__)
#define IF_REAL(...) JOIN(UNLESS_, IS_COMPLEX)(__VA_ARGS__)
#define IF_0(...)
#define IF_1(...) , __VA_ARGS__
#define UNLESS_0(...) , __VA_ARGS__
#define UNLESS_1(...)

#define MATRIX(E, name) E(name), E(LD##name)
#define WHOLE(E) E(M), E(N), MATRIX(E, A)
#define SYSTEM(E) E(N), E(NRHS), MATRIX(E, A)
#define SPACE(E) E(WORK), E(LWORK)
#define SPACES(E) SPACE(E) IF_COMPLEX(E(RWORK))
#define COUNTED_SPACES(E) SPACE(E) IF_COMPLEX(E(RWORK), E(LRWORK)), E(IWORK), E(LIWORK)
#define SUBSET(E) E(VL), E(VU), E(IL), E(IU), E(UNUSED), E(COUNT), E(W), MATRIX(E, U)
#define SPECTRUM(E) E(W) IF_REAL(E(WI))

#define GETRF(E) WHOLE(E), E(IPIV)
#define GESV(E) SYSTEM(E), E(IPIV), MATRIX(E, B)
#define GETRS(E) E(TRANS), GESV(E)
#define GETRI(E) E(N), MATRIX(E, A), E(IPIV), SPACE(E)
#define POTRF(E) E(UPLO), E(N), MATRIX(E, A)
#define POSV(E) E(UPLO), SYSTEM(E), MATRIX(E, B)
#define TRTRS(E) E(UPLO), E(TRANS), E(DIAG), SYSTEM(E), MATRIX(E, B)
#define SYTRF(E) E(UPLO), GETRI(E)
#define SYSV(E) E(UPLO), GESV(E), SPACE(E)

#define GEQRF(E) WHOLE(E), E(TAU), SPACE(E)
#define GEQP3(E) WHOLE(E), E(IPIV), E(TAU), SPACES(E)
#define REFLECTORS(E) E(M), E(N), E(K), MATRIX(E, A), E(TAU)
#define ORGQR(E) REFLECTORS(E), SPACE(E)
#define ORMQR(E) E(SIDE), E(TRANS), REFLECTORS(E), MATRIX(E, B), SPACE(E)
#define GELS(E) E(TRANS), E(M), SYSTEM(E), MATRIX(E, B), SPACE(E)
#define GELSD(E) E(M), SYSTEM(E), MATRIX(E, B), E(W), E(RCOND), E(COUNT), SPACES(E), E(IWORK)
#define GESVD(E) E(JOBU), E(JOBV), WHOLE(E), E(W), MATRIX(E, U), MATRIX(E, V), SPACES(E)
#define GESDD(E) E(JOBU), WHOLE(E), E(W), MATRIX(E, U), MATRIX(E, V), SPACES(E), E(IWORK)

#define SYEV(E) E(JOBU), POTRF(E), E(W), SPACES(E)
#define SYEVD(E) E(JOBU), POTRF(E), E(W), COUNTED_SPACES(E)
#define SYEVR(E) E(JOBU), E(RANGE), POTRF(E), SUBSET(E), E(ISUPPZ), COUNTED_SPACES(E)
#define SYEVX(E) E(JOBU), E(RANGE), POTRF(E), SUBSET(E), SPACES(E), E(IWORK), E(IFAIL)
#define SYGV(E) E(ITYPE), E(JOBU), POTRF(E), MATRIX(E, B), E(W), SPACES(E)
#define SYGVD(E) E(ITYPE), E(JOBU), POTRF(E), MATRIX(E, B), E(W), COUNTED_SPACES(E)
#define SYGVX(E) E(ITYPE), E(JOBU), E(RANGE), POTRF(E), MATRIX(E, B), SUBSET(E), SPACES(E), E(IWORK), E(IFAIL)
#define GEEV(E) E(JOBU), E(JOBV), E(N), MATRIX(E, A), SPECTRUM(E), MATRIX(E, U), MATRIX(E, V), SPACES(E)
#define GEES(E) E(JOBU), E(SORT), E(UNUSED), E(N), MATRIX(E, A), E(COUNT), SPECTRUM(E), MATRIX(E, U), SPACES(E), E(IWORK)
/* clang-format on */

#define TEMPLATE "bindings/lapack/symbols.inc"
#include "bindings/dropin/types.h"
