# WEFT_MPI: whether to build libweftmpi. Sets MPI_CFLAGS, MPI_LIBS, MPIEXEC, WITH_MPI and weft_mpi.
AC_DEFUN([WEFT_MPI], [
  AC_ARG_WITH([mpi], [AS_HELP_STRING([--without-mpi],
    [do not build libweftmpi @<:@default: build it if MPI is found@:>@])])
  AC_ARG_VAR([MPIEXEC], [the program that starts MPI's ranks, for the tests])
  weft_mpi=no
  AS_IF([test "x$with_mpi" != xno], [
    # With no module, the compiler may be a wrapper such as mpicc.
    for weft_module in mpi-c ompi-c mpich; do
      PKG_CHECK_EXISTS([$weft_module], [break])
    done
    PKG_CHECK_MODULES([MPI], [$weft_module], [], [:])
    weft_saved_cppflags=$CPPFLAGS
    weft_saved_libs=$LIBS
    CPPFLAGS="$CPPFLAGS $MPI_CFLAGS"
    LIBS="$MPI_LIBS $LIBS"
    AC_MSG_CHECKING([for MPI 3])
    AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <mpi.h>]], [[MPI_Comm node;
      return MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);]])],
      [weft_mpi=yes])
    AC_MSG_RESULT([$weft_mpi])
    CPPFLAGS=$weft_saved_cppflags
    LIBS=$weft_saved_libs
    AS_IF([test "x$with_mpi$weft_mpi" = xyesno],
      [AC_MSG_ERROR([MPI was not found: set MPI_CFLAGS and MPI_LIBS, or CC=mpicc])])
    AC_CHECK_PROGS([MPIEXEC], [mpirun mpiexec])
  ])
  AM_CONDITIONAL([WITH_MPI], [test $weft_mpi = yes])
])
