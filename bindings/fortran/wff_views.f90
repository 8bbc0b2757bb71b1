! Views, which own nothing.
module wff_views
  use wff_types
  implicit none

  interface
    ! As the intrinsic size; 0 for an invalid view, or a dimension that it lacks.
    pure integer(c_int64_t) function weft_size(a, dim) bind(c, name="weft_f_size")
      import
      type(weft_array), intent(in) :: a
      type(*), dimension(..), intent(in), optional, target :: dim
    end function

    ! An ordinary array as a weft_array. Each of the views below also takes one.
    type(weft_array) function weft_host(a) bind(c, name="weft_f_host")
      import
      type(*), dimension(..), intent(in), target :: a
    end function

    ! first:last:stride in one dimension. Unlike C's weft_slice, it is not clipped to the array.
    type(weft_array) function weft_section(a, dim, first, last, stride) &
        bind(c, name="weft_f_section")
      import
      type(*), dimension(..), intent(in), target :: a, dim, first, last
      type(*), dimension(..), intent(in), optional, target :: stride
    end function

    ! One index in a dimension, which is dropped.
    type(weft_array) function weft_index(a, dim, index) bind(c, name="weft_f_index")
      import
      type(*), dimension(..), intent(in), target :: a, dim, index
    end function

    ! Swaps the first two dimensions.
    type(weft_array) function weft_transpose(a) bind(c, name="weft_f_transpose")
      import
      type(*), dimension(..), intent(in), target :: a
    end function

    ! Dimension i of the result is dimension dims(i) of a.
    type(weft_array) function weft_permute(a, dims) bind(c, name="weft_f_permute")
      import
      type(*), dimension(..), intent(in), target :: a, dims
    end function

    type(weft_array) function weft_reshape(a, shape) bind(c, name="weft_f_reshape")
      import
      type(*), dimension(..), intent(in), target :: a, shape
    end function

    ! Repeats dimensions of size 1, and adds new ones at the end.
    type(weft_array) function weft_broadcast(a, shape) bind(c, name="weft_f_broadcast")
      import
      type(*), dimension(..), intent(in), target :: a, shape
    end function

    ! Drops the two dimensions, and puts their diagonal first.
    type(weft_array) function weft_diagonal(a, dim1, dim2) bind(c, name="weft_f_diagonal")
      import
      type(*), dimension(..), intent(in), target :: a, dim1, dim2
    end function

    type(weft_array) function weft_conj(a) bind(c, name="weft_f_conj")
      import
      type(*), dimension(..), intent(in), target :: a
    end function

    type(weft_array) function weft_real_part(a) bind(c, name="weft_f_real_part")
      import
      type(*), dimension(..), intent(in), target :: a
    end function

    type(weft_array) function weft_imag_part(a) bind(c, name="weft_f_imag_part")
      import
      type(*), dimension(..), intent(in), target :: a
    end function

    ! Where the size of an element changes, so does the first dimension.
    type(weft_array) function weft_reinterpret(a, dtype) bind(c, name="weft_f_reinterpret")
      import
      type(*), dimension(..), intent(in), target :: a
      integer(c_int), intent(in) :: dtype
    end function
  end interface

contains

  pure function weft_shape_of(a) result(sizes)
    type(weft_array), intent(in) :: a
    integer(c_int64_t) :: sizes(a%rank)
    integer :: dim

    sizes = [(weft_size(a, dim), dim=1, a%rank)]
  end function
end module
