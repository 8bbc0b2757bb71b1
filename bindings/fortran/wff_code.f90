! The user's own code, which is C and counts from 0.
module wff_code
  use wff_types
  implicit none

  interface
    ! `names` lists the arguments that follow it, with the outputs after an arrow: weft_map(ctx, "y
    ! += a * x;", "a, x -> y", 2.0, x, y). In the code, i follows Fortran's element order, and i0 is
    ! the index along the last dimension.
    integer(c_int) function weft_map(ctx, code, names, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, &
        a11, a12, a13, a14, a15, a16, preamble, fast_math) bind(c, name="weft_f_map")
      import
      type(weft_context), intent(in) :: ctx
      character(*, c_char), intent(in) :: code, names
      type(*), dimension(..), optional, target :: a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, &
          a12, a13, a14, a15, a16
      character(*, c_char), intent(in), optional :: preamble
      type(*), dimension(..), intent(in), optional, target :: fast_math
    end function

    integer(c_int) function weft_map_reduce(ctx, code, names, a1, a2, a3, a4, a5, a6, a7, a8, a9, &
        a10, a11, a12, a13, a14, a15, a16, dims, op, combine, identity, preamble, fast_math) &
        bind(c, name="weft_f_map_reduce")
      import
      type(weft_context), intent(in) :: ctx
      character(*, c_char), intent(in) :: code, names
      type(*), dimension(..), optional, target :: a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, &
          a12, a13, a14, a15, a16
      type(*), dimension(..), intent(in), optional, target :: dims, fast_math
      integer(c_int), intent(in), optional :: op
      character(*, c_char), intent(in), optional :: combine, identity, preamble
    end function

    integer(c_int) function weft_map_scan(ctx, code, names, a1, a2, a3, a4, a5, a6, a7, a8, a9, &
        a10, a11, a12, a13, a14, a15, a16, dim, op, combine, identity, exclusive, reverse, &
        preamble, fast_math) bind(c, name="weft_f_map_scan")
      import
      type(weft_context), intent(in) :: ctx
      character(*, c_char), intent(in) :: code, names
      type(*), dimension(..), optional, target :: a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, &
          a12, a13, a14, a15, a16
      type(*), dimension(..), intent(in), optional, target :: dim, exclusive, reverse, fast_math
      integer(c_int), intent(in), optional :: op
      character(*, c_char), intent(in), optional :: combine, identity, preamble
    end function

    integer(c_int) function weft_map_sort(ctx, precedes, names, a1, a2, a3, a4, a5, a6, a7, a8, &
        a9, a10, a11, a12, a13, a14, a15, a16, dim, indices, preamble, fast_math) &
        bind(c, name="weft_f_map_sort")
      import
      type(weft_context), intent(in) :: ctx
      character(*, c_char), intent(in) :: precedes, names
      type(*), dimension(..), optional, target :: a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, &
          a12, a13, a14, a15, a16, indices
      type(*), dimension(..), intent(in), optional, target :: dim, fast_math
      character(*, c_char), intent(in), optional :: preamble
    end function

    ! A kernel's indices are in the order of the dimensions. An output that is a weft_array with no
    ! memory yet is allocated.
    integer(c_int) function weft_nd(ctx, source, names, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, &
        a11, a12, a13, a14, a15, a16, preamble, fast_math) bind(c, name="weft_f_nd")
      import
      type(weft_context), intent(in) :: ctx
      character(*, c_char), intent(in) :: source, names
      type(*), dimension(..), optional, target :: a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, &
          a12, a13, a14, a15, a16
      character(*, c_char), intent(in), optional :: preamble
      type(*), dimension(..), intent(in), optional, target :: fast_math
    end function

    ! grid and block are x, [x, y] or [x, y, z]. The kernel sees arrays in Fortran's element order,
    ! a scalar as a number, and a derived type as a struct. `variables` names the last arguments:
    ! "u, v". With an empty source, the file `path` is read. include_dirs has the form "a:b", and
    ! defines "N=4 FAST".
    integer(c_int) function weft_launch(ctx, source, kernel, grid, block, a1, a2, a3, a4, a5, a6, &
        a7, a8, a9, a10, a11, a12, a13, a14, a15, a16, language, fast_math, shared_bytes, &
        variables, path, include_dirs, defines) bind(c, name="weft_f_launch")
      import
      type(weft_context), intent(in) :: ctx
      character(*, c_char), intent(in) :: source, kernel
      type(*), dimension(..), intent(in), target :: grid, block
      type(*), dimension(..), optional, target :: a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, &
          a12, a13, a14, a15, a16
      integer(c_int), intent(in), optional :: language
      type(*), dimension(..), intent(in), optional, target :: fast_math, shared_bytes
      character(*, c_char), intent(in), optional :: variables, path, include_dirs, defines
    end function

    integer(c_int) function weft_build_kernel(ctx, source, kernel, language, fast_math, path, &
        include_dirs, defines) bind(c, name="weft_f_build_kernel")
      import
      type(weft_context), intent(in) :: ctx
      character(*, c_char), intent(in) :: source, kernel
      integer(c_int), intent(in), optional :: language
      type(*), dimension(..), intent(in), optional, target :: fast_math
      character(*, c_char), intent(in), optional :: path, include_dirs, defines
    end function
  end interface
end module
