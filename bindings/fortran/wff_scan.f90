! Scans, reductions, and what is built on them. Without dim: the first; without dims: all.
module wff_scan
  use wff_types
  implicit none

  interface
    integer(c_int) function weft_scan(ctx, in, out, dim, op, exclusive, reverse, segments) &
        bind(c, name="weft_f_scan")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: in
      type(*), dimension(..), target :: out
      type(*), dimension(..), intent(in), optional, target :: dim, exclusive, reverse, segments
      integer(c_int), intent(in), optional :: op
    end function

    ! WEFT_OP_ARGMIN and WEFT_OP_ARGMAX count from 1, in element order over dims.
    integer(c_int) function weft_reduce(ctx, in, out, dims, op, correction) &
        bind(c, name="weft_f_reduce")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: in
      type(*), dimension(..), target :: out
      type(*), dimension(..), intent(in), optional, target :: dims, correction
      integer(c_int), intent(in), optional :: op
    end function

    integer(c_int) function weft_enumerate(ctx, flags, out, dim, reverse, segments) &
        bind(c, name="weft_f_enumerate")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: flags
      type(*), dimension(..), target :: out
      type(*), dimension(..), intent(in), optional, target :: dim, reverse, segments
    end function

    integer(c_int) function weft_distribute(ctx, in, out, dim, reverse, segments) &
        bind(c, name="weft_f_distribute")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: in
      type(*), dimension(..), target :: out
      type(*), dimension(..), intent(in), optional, target :: dim, reverse, segments
    end function

    integer(c_int) function weft_split(ctx, in, flags, out, dim, reverse, segments) &
        bind(c, name="weft_f_split")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: in, flags
      type(*), dimension(..), target :: out
      type(*), dimension(..), intent(in), optional, target :: dim, reverse, segments
    end function

    ! pack(in, flags)
    integer(c_int) function weft_compact(ctx, in, flags, out, count, indices) &
        bind(c, name="weft_f_compact")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: in, flags
      type(*), dimension(..), target :: out, count
      type(*), dimension(..), optional, target :: indices
    end function

    integer(c_int) function weft_partition(ctx, in, flags, out, count, indices) &
        bind(c, name="weft_f_partition")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: in, flags
      type(*), dimension(..), target :: out, count
      type(*), dimension(..), optional, target :: indices
    end function

    integer(c_int) function weft_unique(ctx, in, out, count, indices) bind(c, name="weft_f_unique")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: in
      type(*), dimension(..), target :: out, count
      type(*), dimension(..), optional, target :: indices
    end function

    integer(c_int) function weft_reduce_by_key(ctx, keys, values, keys_out, values_out, count, op) &
        bind(c, name="weft_f_reduce_by_key")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: keys, values
      type(*), dimension(..), target :: keys_out, values_out, count
      integer(c_int), intent(in), optional :: op
    end function

    integer(c_int) function weft_summed_area(ctx, in, out, dims) bind(c, name="weft_f_summed_area")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: in
      type(*), dimension(..), target :: out
      type(*), dimension(..), intent(in), optional, target :: dims
    end function

    integer(c_int) function weft_histogram(ctx, in, edges, counts) bind(c, name="weft_f_histogram")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: in, edges
      type(*), dimension(..), target :: counts
    end function
  end interface
end module
