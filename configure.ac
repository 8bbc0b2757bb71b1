AC_PREREQ([2.69])
AC_INIT([weft], [0.1.0])
AC_CONFIG_SRCDIR([include/weft.h])
AC_CONFIG_AUX_DIR([autotools])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_CPP
AC_PROG_AWK
AM_PROG_AR
WEFT_FORTRAN
LT_INIT
PKG_PROG_PKG_CONFIG

AC_SEARCH_LIBS([cos], [m])
AC_SEARCH_LIBS([dlopen], [dl])
AC_SEARCH_LIBS([pthread_once], [pthread])
AC_CHECK_HEADER([zlib.h], [], [AC_MSG_ERROR([zlib.h is missing: install zlib1g-dev or zlib-devel])])
AC_SEARCH_LIBS([crc32_z], [z], [], [AC_MSG_ERROR([Weft needs zlib 1.2.9 or later])])

WEFT_COMPILER
AC_OPENMP
WEFT_OPENCL
m4_ifdef([WEFT_CBLAS], [WEFT_CBLAS])
WEFT_MPI
WEFT_COMPANIONS

AC_CONFIG_FILES([Makefile weft.pc weftfortran.pc:bindings/fortran/weftfortran.pc.in
  weftblas.pc:bindings/blas/weftblas.pc.in weftlapack.pc:bindings/lapack/weftlapack.pc.in])
AC_CONFIG_FILES([weftmpi.pc:bindings/mpi/weftmpi.pc.in])
AC_OUTPUT

AS_IF([test -n "$OPENMP_CFLAGS"], [weft_openmp=yes], [weft_openmp="no (one thread)"])
cat <<SUMMARY

Weft $PACKAGE_VERSION
  Prefix:           $prefix
  Compiler:         $CC $CFLAGS
  OpenMP:           $weft_openmp
  OpenCL:           $weft_opencl
  CLBlast:          $weft_clblast
  clFFT:            $weft_clfft
  Fortran:          $weft_fortran
  CBLAS:            ${weft_cblas:-no}
  libweftmpi:       $weft_mpi
For the tests, examples and benchmarks only
  Check:            $weft_check
  FFTW:             $weft_fftw
  LAPACKE:          $weft_lapacke
  SciPy and pytest: ${PYTHON:-no}
  libpng:           $weft_png
  CUDA:             $weft_cuda
SUMMARY
