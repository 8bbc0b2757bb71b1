! Memory, copies and files.
module wff_arrays
  use wff_types
  implicit none

  interface
    ! A device array in Fortran's element order.
    integer(c_int) function weft_alloc(ctx, dtype, shape, out) bind(c, name="weft_f_alloc")
      import
      type(weft_context), intent(in) :: ctx
      integer(c_int), intent(in) :: dtype
      type(*), dimension(..), intent(in), target :: shape
      type(weft_array), intent(inout) :: out
    end function

    ! Give `data` to c_f_pointer.
    integer(c_int) function weft_alloc_pinned(ctx, dtype, shape, out, data) &
        bind(c, name="weft_f_alloc_pinned")
      import
      type(weft_context), intent(in) :: ctx
      integer(c_int), intent(in) :: dtype
      type(*), dimension(..), intent(in), target :: shape
      type(weft_array), intent(inout) :: out
      type(c_ptr), intent(out) :: data
    end function

    integer(c_int) function weft_free(ctx, a) bind(c, name="weft_f_free")
      import
      type(weft_context), intent(in) :: ctx
      type(weft_array), intent(in) :: a
    end function

    integer(c_int) function weft_copy(ctx, src, dst) bind(c, name="weft_f_copy")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: src
      type(*), dimension(..), target :: dst
    end function

    integer(c_int) function weft_copy_async(ctx, src, dst) bind(c, name="weft_f_copy_async")
      import
      type(weft_context), intent(in) :: ctx
      type(weft_array), intent(in) :: src, dst
    end function

    integer(c_int) function weft_copy_beside(ctx, src, dst, fence) &
        bind(c, name="weft_f_copy_beside")
      import
      type(weft_context), intent(in) :: ctx
      type(weft_array), intent(in) :: src, dst
      integer(c_int64_t), intent(in) :: fence
    end function

    ! A file's a[i, j] is a(i + 1, j + 1), here and in weft_save.
    integer(c_int) function weft_load(ctx, path, out) bind(c, name="weft_f_load")
      import
      type(weft_context), intent(in) :: ctx
      character(*, c_char), intent(in) :: path
      type(weft_array), intent(inout) :: out
    end function

    integer(c_int) function weft_save(ctx, a, path) bind(c, name="weft_f_save")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: a
      character(*, c_char), intent(in) :: path
    end function
  end interface
end module
