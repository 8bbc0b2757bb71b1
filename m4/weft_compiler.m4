# WEFT_COMPILER: sets WEFT_CFLAGS, and finds out whether one function can be built for several
# instruction sets.

# WEFT_TRY_FLAG(FLAG): appends FLAG to WEFT_CFLAGS if the compiler takes it.
AC_DEFUN([WEFT_TRY_FLAG], [
  AC_MSG_CHECKING([whether $CC takes $1])
  weft_saved_cflags=$CFLAGS
  CFLAGS="$CFLAGS -Werror $1"
  AC_COMPILE_IFELSE([AC_LANG_SOURCE([int weft;])],
    [WEFT_CFLAGS="$WEFT_CFLAGS $1"; AC_MSG_RESULT([yes])], [AC_MSG_RESULT([no])])
  CFLAGS=$weft_saved_cflags
])

AC_DEFUN([WEFT_COMPILER], [
  # Integer sums wrap, as NumPy's do.
  WEFT_CFLAGS="-std=gnu11 -Wall -Wextra -Wshadow -Wstrict-prototypes -fwrapv"
  # Complex products inline, with no call to recover infinities.
  WEFT_TRY_FLAG([-fcx-fortran-rules])
  # Loops of unknown length are vectorised at -O2 too.
  WEFT_TRY_FLAG([-fvect-cost-model=dynamic])
  # Views are passed by value, and the C library copies 312 bytes sooner than `rep movs` does.
  WEFT_TRY_FLAG([-mstringop-strategy=libcall])
  WEFT_TRY_FLAG([-fno-math-errno])
  WEFT_TRY_FLAG([-fno-semantic-interposition])
  WEFT_TRY_FLAG([-fopenmp-simd])
  WEFT_TRY_FLAG([-Wno-psabi])
  AS_IF([test "x$enable_openmp" = xno], [WEFT_CFLAGS="$WEFT_CFLAGS -Wno-unknown-pragmas -Wno-unused"])

  AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
  AS_IF([test "x$enable_werror" = xyes], [WEFT_CFLAGS="$WEFT_CFLAGS -Werror"])
  AC_SUBST([WEFT_CFLAGS])

  AC_ARG_ENABLE([clones],
    [AS_HELP_STRING([--disable-clones], [build the CPU's loops for the instruction set of CFLAGS alone])])
  AS_IF([test "x$enable_clones" != xno], [
    AC_CACHE_CHECK([for target_clones], [weft_cv_target_clones],
      [AC_LINK_IFELSE([AC_LANG_PROGRAM([[
         #ifdef __clang__
         #error clang takes these levels, but does not choose among them at run time
         #endif
         __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
         static int twice(int x) { return 2 * x; }]], [[return twice(0);]])],
        [weft_cv_target_clones=yes], [weft_cv_target_clones=no])])])
  AS_IF([test "x$weft_cv_target_clones" = xyes],
    [AC_DEFINE([HAVE_TARGET_CLONES], [1], [Functions can be built for several x86-64 levels.])])
])
