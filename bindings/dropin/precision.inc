/* The real and the complex type of one precision, for bindings/dropin/types.h. */
#define T REAL
#define DTYPE REAL_DTYPE
#define PREFIX REAL_PREFIX
#define IS_COMPLEX 0
#include TEMPLATE
#undef T
#undef DTYPE
#undef PREFIX
#undef IS_COMPLEX

#define T REAL _Complex
#define DTYPE COMPLEX_DTYPE
#define PREFIX COMPLEX_PREFIX
#define IS_COMPLEX 1
#include TEMPLATE
#undef T
#undef DTYPE
#undef PREFIX
#undef IS_COMPLEX

#undef REAL
#undef REAL_DTYPE
#undef REAL_PREFIX
#undef COMPLEX_DTYPE
#undef COMPLEX_PREFIX
