/* The symbols of level 1 for one type. */
#define X_ONLY(pass) int pass n, T *x, int pass incx
#define XY(pass) X_ONLY(pass), T *y, int pass incy
#define XY_GIVEN n, x, incx, y, incy
#define VECTORS(pass) ((vectors){DTYPE, pass n, x, pass incx, y, pass incy})
#if IS_COMPLEX
#define SCALAR(name) const T *name
#define VALUE(name) (*(name))
#define GIVES_REAL(word) JOIN(REAL_PREFIX, TYPED(word))
#define TAKES_REAL(word) TYPED(JOIN(REAL_PREFIX, word))
#else
#define SCALAR(name) T name
#define VALUE(name) (name)
#define GIVES_REAL TYPED
#define TAKES_REAL TYPED
#endif
#define OWN(word) JOIN(own_, TYPED(word))

static void OWN(rot)(vectors v, REAL c, REAL s)
{
    update(MIX, weft_host((REAL[]){c, s, -s, c}, REAL_DTYPE, WEFT_SHAPE(2, 2)), v);
}

static REAL OWN(measure)(reduction *how, X_ONLY())
{
    REAL result = 0;
    reduce(how, blas_vector(x, DTYPE, n, incx), REAL_DTYPE, &result);
    return result;
}

/* From 0, and -1 for no elements. */
static int64_t OWN(amax)(X_ONLY())
{
    int64_t place = -1;
    reduce(weft_iamax, blas_vector(x, DTYPE, incx > 0 ? n : 0, incx), WEFT_I64, &place);
    return place;
}

static T OWN(dot)(vectors v, bool conjugates)
{
    T sum = 0;
    dot(v, conjugates, DTYPE, &sum);
    return sum;
}

/* Netlib's scal multiplies by 0 as by any number, so a NaN stays. weft_scal and some hosts would
 * write zeros. */
static void OWN(times_zero)(T zero, X_ONLY())
{
    for (int64_t i = 0; i < n && incx > 0; i++)
        x[i * incx] *= zero;
}

/* clang-format off */
SYMBOL(void, CBLAS(TYPED(copy)), (XY()), (XY_GIVEN), update(COPY, weft_int(0), VECTORS()))
SYMBOL(void, FORTRAN(TYPED(copy)), (XY(*)), (XY_GIVEN), update(COPY, weft_int(0), VECTORS(*)))

SYMBOL(void, CBLAS(TYPED(swap)), (XY()), (XY_GIVEN), update(SWAP, weft_int(0), VECTORS()))
SYMBOL(void, FORTRAN(TYPED(swap)), (XY(*)), (XY_GIVEN), update(SWAP, weft_int(0), VECTORS(*)))

SYMBOL(void, CBLAS(TYPED(axpy)), (int n, SCALAR(alpha), T *x, int incx, T *y, int incy),
       (n, alpha, x, incx, y, incy), update(AXPY, blas_constant(VALUE(alpha)), VECTORS()))
SYMBOL(void, FORTRAN(TYPED(axpy)), (int *n, T *alpha, T *x, int *incx, T *y, int *incy),
       (n, alpha, x, incx, y, incy), update(AXPY, blas_constant(*alpha), VECTORS(*)))

SYMBOL_UNLESS(VALUE(alpha) == 0, OWN(times_zero)(VALUE(alpha), n, x, incx),
              void, CBLAS(TYPED(scal)), (int n, SCALAR(alpha), T *x, int incx),
              (n, alpha, x, incx), scale(blas_constant(VALUE(alpha)), DTYPE, n, x, incx))
SYMBOL_UNLESS(*alpha == 0, OWN(times_zero)(*alpha, *n, x, *incx),
              void, FORTRAN(TYPED(scal)), (int *n, T *alpha, T *x, int *incx),
              (n, alpha, x, incx), scale(blas_constant(*alpha), DTYPE, *n, x, *incx))

SYMBOL(void, CBLAS(TAKES_REAL(rot)), (XY(), REAL c, REAL s), (XY_GIVEN, c, s),
       OWN(rot)(VECTORS(), c, s))
SYMBOL(void, FORTRAN(TAKES_REAL(rot)), (XY(*), REAL *c, REAL *s), (XY_GIVEN, c, s),
       OWN(rot)(VECTORS(*), *c, *s))

SYMBOL(REAL, CBLAS(GIVES_REAL(nrm2)), (X_ONLY()), (n, x, incx), OWN(measure)(weft_nrm2, n, x, incx))
SYMBOL(REAL, FORTRAN(GIVES_REAL(nrm2)), (X_ONLY(*)), (n, x, incx),
       OWN(measure)(weft_nrm2, *n, x, *incx))

SYMBOL(REAL, CBLAS(GIVES_REAL(asum)), (X_ONLY()), (n, x, incx),
       OWN(measure)(weft_asum, incx > 0 ? n : 0, x, incx))
SYMBOL(REAL, FORTRAN(GIVES_REAL(asum)), (X_ONLY(*)), (n, x, incx),
       OWN(measure)(weft_asum, *incx > 0 ? *n : 0, x, *incx))

SYMBOL(size_t, CBLAS(JOIN(i, TYPED(amax))), (X_ONLY()), (n, x, incx),
       n > 0 && incx > 0 ? (size_t)OWN(amax)(n, x, incx) : 0)
SYMBOL(int, FORTRAN(JOIN(i, TYPED(amax))), (X_ONLY(*)), (n, x, incx),
       (int)OWN(amax)(*n, x, *incx) + 1)
/* clang-format on */

#if IS_COMPLEX

/* A real factor scales each part alone. Some hosts take a complex product, in which an infinite
 * part makes the other NaN. */
void CBLAS(TAKES_REAL(scal))(int n, REAL alpha, T *x, int incx)
{
    if (incx == 1 && n > 0 && n <= INT_MAX / 2)
        FORTRAN(JOIN(REAL_PREFIX, scal))(&(int){2 * n}, &alpha, (REAL *)x, &incx);
    else
        for (int64_t i = 0; i < n && incx > 0; i++)
            x[i * incx] *= alpha;
}

static void OWN(rotg)(T *a, T *b, REAL *c, T *s)
{
    weft_array first = weft_host(a, DTYPE, WEFT_SCALAR);
    blas_check("rotg", weft_rotg(blas_cpu(1), first, weft_host(b, DTYPE, WEFT_SCALAR),
                                 weft_host(c, REAL_DTYPE, WEFT_SCALAR),
                                 weft_host(s, DTYPE, WEFT_SCALAR), first, NULL));
}

/* clang-format off */
void FORTRAN(TAKES_REAL(scal))(int *n, REAL *alpha, T *x, int *incx)
{ CBLAS(TAKES_REAL(scal))(*n, *alpha, x, *incx); }

SYMBOL(void, CBLAS(TYPED(dotu_sub)), (XY(), T *sum), (XY_GIVEN, sum), dot(VECTORS(), false, DTYPE, sum))
SYMBOL(void, CBLAS(TYPED(dotc_sub)), (XY(), T *sum), (XY_GIVEN, sum), dot(VECTORS(), true, DTYPE, sum))
SYMBOL(T, FORTRAN(TYPED(dotu)), (XY(*)), (XY_GIVEN), OWN(dot)(VECTORS(*), false))
SYMBOL(T, FORTRAN(TYPED(dotc)), (XY(*)), (XY_GIVEN), OWN(dot)(VECTORS(*), true))

REAL CBLAS(JOIN(REAL_PREFIX, cabs1))(const T *z) { return (REAL)(fabs(creal(*z)) + fabs(cimag(*z))); }
REAL FORTRAN(JOIN(REAL_PREFIX, cabs1))(const T *z) { return CBLAS(JOIN(REAL_PREFIX, cabs1))(z); }
/* clang-format on */

#else

static void OWN(rotg)(T *a, T *b, T *c, T *s)
{
    givens g = blas_givens(*a, *b);
    *a = (T)g.r, *b = (T)g.z, *c = (T)g.c, *s = (T)g.s;
}

/* The flag says which elements of h are stored, by columns, and which are implied. */
static void OWN(rotm)(vectors v, const T *flagged)
{
    T flag = flagged[0];
    T h[] = {flag == 0 ? 1 : flagged[1], flag > 0 ? 1 : flagged[3], flag > 0 ? -1 : flagged[2],
             flag == 0 ? 1 : flagged[4]};
    if (flag != -2)
        update(MIX, weft_host(h, DTYPE, WEFT_SHAPE(2, 2)), v);
}

static void OWN(rotmg)(T *d1, T *d2, T *x1, T second, T *flagged)
{
    modified_givens g = blas_modified_givens(*d1, *d2, *x1, second);
    *d1 = (T)g.d[0], *d2 = (T)g.d[1], *x1 = (T)g.x, flagged[0] = (T)g.flag;
    for (int i = 0; i < 4; i++)
        if (g.flag == -1 || g.flag == (i % 3 == 0))
            flagged[1 + i] = (T)g.h[i % 2][i / 2];
}

/* clang-format off */
SYMBOL(T, CBLAS(TYPED(dot)), (XY()), (XY_GIVEN), OWN(dot)(VECTORS(), false))
SYMBOL(T, FORTRAN(TYPED(dot)), (XY(*)), (XY_GIVEN), OWN(dot)(VECTORS(*), false))

SYMBOL(void, CBLAS(TYPED(rotm)), (XY(), const T *h), (XY_GIVEN, h), OWN(rotm)(VECTORS(), h))
SYMBOL(void, FORTRAN(TYPED(rotm)), (XY(*), const T *h), (XY_GIVEN, h), OWN(rotm)(VECTORS(*), h))

SYMBOL(void, CBLAS(TYPED(rotmg)), (T *d1, T *d2, T *x1, T second, T *h), (d1, d2, x1, second, h),
       OWN(rotmg)(d1, d2, x1, second, h))
SYMBOL(void, FORTRAN(TYPED(rotmg)), (T *d1, T *d2, T *x1, const T *second, T *h),
       (d1, d2, x1, second, h), OWN(rotmg)(d1, d2, x1, *second, h))
/* clang-format on */

#endif

/* clang-format off */
SYMBOL(void, CBLAS(TYPED(rotg)), (T *a, T *b, REAL *c, T *s), (a, b, c, s), OWN(rotg)(a, b, c, s))
SYMBOL(void, FORTRAN(TYPED(rotg)), (T *a, T *b, REAL *c, T *s), (a, b, c, s), OWN(rotg)(a, b, c, s))
/* clang-format on */

#undef X_ONLY
#undef XY
#undef XY_GIVEN
#undef VECTORS
#undef SCALAR
#undef VALUE
#undef GIVES_REAL
#undef TAKES_REAL
#undef OWN
