# WEFT_FORTRAN: whether to build the Fortran module. It comes before LT_INIT.
AC_DEFUN([WEFT_FORTRAN], [
  AC_REQUIRE([AC_PROG_FC])
  AC_ARG_ENABLE([fortran], [AS_HELP_STRING([--disable-fortran],
    [do not build the Fortran module @<:@default: build it if a Fortran 2018 compiler is found@:>@])])
  weft_fortran=no
  AS_IF([test -n "$FC" && test "x$enable_fortran" != xno], [
    AC_LANG_PUSH([Fortran])
    AC_MSG_CHECKING([whether $FC passes descriptors to C])
    AC_COMPILE_IFELSE([[
      subroutine s(text, a) bind(c)
        character(*) :: text
        type(*), dimension(..), optional :: a
      end subroutine]], [weft_fortran=yes])
    AC_MSG_RESULT([$weft_fortran])
    AC_LANG_POP([Fortran])
    dnl Each compiler has its own descriptors. gcc would find gfortran's for any other, and clang none.
    AS_IF([test "x$GFC" = xyes && test -f "$($FC -print-file-name=include)/ISO_Fortran_binding.h"],
      [WEFT_FORTRAN_CPPFLAGS="-idirafter $($FC -print-file-name=include)"],
      [AC_CHECK_HEADER([ISO_Fortran_binding.h], [], [weft_fortran=no], [[
#include <ISO_Fortran_binding.h>
#ifdef CFI_type_kind_shift
#error "the header of gfortran"
#endif]])])
  ])
  AS_IF([test "x$enable_fortran$weft_fortran" = xyesno],
    [AC_MSG_ERROR([Fortran needs gfortran 12 or the like, and its ISO_Fortran_binding.h on CPPFLAGS])])
  AS_IF([test "x$enable_werror$GFC" = xyesyes], [WEFT_FCFLAGS="-std=f2018 -Wall -Wextra -Werror"])
  AC_SUBST([WEFT_FCFLAGS])
  AC_SUBST([WEFT_FORTRAN_CPPFLAGS])
  AM_CONDITIONAL([WITH_FORTRAN], [test $weft_fortran = yes])
])
