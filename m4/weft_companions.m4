# WEFT_COMPANIONS: what the tests, examples and benchmarks use. libweft links none of it.

# WEFT_MODULE(NAME, name, MODULES): sets NAME_CFLAGS, NAME_LIBS, HAVE_NAME and weft_name.
AC_DEFUN([WEFT_MODULE], [
  PKG_CHECK_MODULES([$1], [$3],
    [weft_$2=yes; AC_DEFINE([HAVE_$1], [1], [pkg-config finds $3.])], [weft_$2=no])
  AM_CONDITIONAL([HAVE_$1], [test $weft_$2 = yes])
])

AC_DEFUN([WEFT_COMPANIONS], [
  WEFT_MODULE([CHECK], [check], [check])
  WEFT_MODULE([PNG], [png], [libpng])
  WEFT_MODULE([FFTW], [fftw], [fftw3 fftw3f fftw3l])
  WEFT_MODULE([LAPACKE], [lapacke], [lapacke])

  AC_ARG_VAR([PYTHON], [a Python with NumPy, SciPy and pytest, for the tests])
  AC_MSG_CHECKING([for a Python with SciPy and pytest])
  for weft_python in $PYTHON python3 /usr/bin/python3 ""; do
    PYTHON=$weft_python
    test -n "$PYTHON" && $PYTHON -c 'import scipy, pytest' 2>/dev/null && break
  done
  AC_MSG_RESULT([${PYTHON:-no}])

  AC_ARG_WITH([cuda], [AS_HELP_STRING([--with-cuda=DIR],
    [time NVIDIA's libraries in the benchmarks @<:@default: /usr/local/cuda if it is there@:>@])])
  AS_CASE([$with_cuda], [yes|""], [weft_cuda=/usr/local/cuda], [weft_cuda=$with_cuda])
  AS_IF([test -x "$weft_cuda/bin/nvcc"], [
    NVCC=$weft_cuda/bin/nvcc
    CUDA_CFLAGS="-isystem $weft_cuda/include"
    CUDA_LIBS="-L$weft_cuda/lib64 -Wl,-rpath,$weft_cuda/lib64 -lcudart"
    AC_DEFINE([HAVE_CUDA], [1], [The benchmarks can time NVIDIA's libraries.])
  ], [
    AS_CASE([$with_cuda], [no|""], [], [AC_MSG_ERROR([there is no $weft_cuda/bin/nvcc])])
    weft_cuda=no
  ])
  AC_SUBST([NVCC])
  AC_SUBST([CUDA_CFLAGS])
  AC_SUBST([CUDA_LIBS])
  AM_CONDITIONAL([HAVE_CUDA], [test "$weft_cuda" != no])
])
