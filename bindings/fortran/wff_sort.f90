! Sorting, merging and searching. Without dim: the first.
module wff_sort
  use wff_types
  implicit none

  interface
    integer(c_int) function weft_sort(ctx, in, out, dim, descending, indices) &
        bind(c, name="weft_f_sort")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: in
      type(*), dimension(..), target :: out
      type(*), dimension(..), intent(in), optional, target :: dim, descending
      type(*), dimension(..), optional, target :: indices
    end function

    integer(c_int) function weft_sort_by_key(ctx, keys, values, keys_out, values_out, dim, &
        descending, indices) bind(c, name="weft_f_sort_by_key")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: keys, values
      type(*), dimension(..), target :: keys_out, values_out
      type(*), dimension(..), intent(in), optional, target :: dim, descending
      type(*), dimension(..), optional, target :: indices
    end function

    integer(c_int) function weft_merge(ctx, a, b, out, dim, descending, indices) &
        bind(c, name="weft_f_merge")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: a, b
      type(*), dimension(..), target :: out
      type(*), dimension(..), intent(in), optional, target :: dim, descending
      type(*), dimension(..), optional, target :: indices
    end function

    ! k = 1 gives the smallest, or with `descending` the largest.
    integer(c_int) function weft_kth(ctx, in, k, out, dim, descending, indices) &
        bind(c, name="weft_f_kth")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: in, k
      type(*), dimension(..), target :: out
      type(*), dimension(..), intent(in), optional, target :: dim, descending
      type(*), dimension(..), optional, target :: indices
    end function

    ! The index along the first dimension that each value would have if it were inserted.
    integer(c_int) function weft_search(ctx, sorted, values, out, descending, right) &
        bind(c, name="weft_f_search")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: sorted, values
      type(*), dimension(..), target :: out
      type(*), dimension(..), intent(in), optional, target :: descending, right
    end function
  end interface
end module
