! Weft for Fortran 2018. docs/fortran.md has the conventions, and the C headers the meaning of each
! call. Where an argument is type(*), it takes an ordinary array or section of any rank, a
! weft_array or a scalar; a flag is a logical. Outputs have no intent, so that a view made in place
! can be one.
module weft
  use, intrinsic :: iso_c_binding
  implicit none

  type, bind(c) :: weft_context
    type(c_ptr) :: handle = c_null_ptr ! C's weft_context *
  end type

  ! A view, with its dimensions in reverse order. Ask weft_size for them.
  type, bind(c) :: weft_array
    integer(c_int32_t) :: dtype = 0, rank = 0
    integer(c_int64_t) :: opaque(38) = 0
  end type

  type, bind(c) :: weft_sparse
    integer(c_int32_t) :: dtype = 0, unused = 0
    integer(c_int64_t) :: rows = 0, columns = 0, entries = 0, opaque(4) = 0
  end type

  type, bind(c) :: weft_krylov_report
    integer(c_int32_t) :: outcome, unused
    integer(c_int64_t) :: iterations
    real(c_double) :: residual
    integer(c_int64_t) :: reserved(4)
  end type

  type, bind(c) :: weft_arg
    character(kind=c_char) :: name(72)
    type(weft_array) :: array
    integer(c_int32_t) :: output
  end type

  enum, bind(c)
    enumerator :: WEFT_OK = 0, WEFT_ERROR_ARGUMENT, WEFT_ERROR_MEMORY, WEFT_ERROR_NO_DEVICE
    enumerator :: WEFT_ERROR_DEVICE, WEFT_ERROR_UNSUPPORTED, WEFT_ERROR_COMPILE, WEFT_ERROR_FILE
    enumerator :: WEFT_ERROR_FORMAT, WEFT_ERROR_SINGULAR, WEFT_ERROR_NO_CONVERGENCE
  end enum
  enum, bind(c)
    enumerator :: WEFT_F32 = 1, WEFT_F64, WEFT_C64, WEFT_C128, WEFT_I32, WEFT_I64, WEFT_U8
    enumerator :: WEFT_U32, WEFT_U64, WEFT_F16
  end enum
  enum, bind(c)
    enumerator :: WEFT_OP_SUM = 0, WEFT_OP_PRODUCT, WEFT_OP_MIN, WEFT_OP_MAX, WEFT_OP_ARGMIN
    enumerator :: WEFT_OP_ARGMAX, WEFT_OP_ANY, WEFT_OP_ALL
  end enum
  enum, bind(c)
    enumerator :: WEFT_NORM_BACKWARD = 0, WEFT_NORM_ORTHO, WEFT_NORM_FORWARD
  end enum
  enum, bind(c)
    enumerator :: WEFT_BOUNDARY_CONSTANT = 0, WEFT_BOUNDARY_WRAP, WEFT_BOUNDARY_CLAMP
    enumerator :: WEFT_BOUNDARY_REFLECT, WEFT_BOUNDARY_MIRROR, WEFT_BOUNDARY_PADDED
  end enum
  enum, bind(c)
    enumerator :: WEFT_KRYLOV_GMRES = 0, WEFT_KRYLOV_CG, WEFT_KRYLOV_BICGSTAB
  end enum
  enum, bind(c)
    enumerator :: WEFT_PRECONDITIONER_NONE = 0, WEFT_PRECONDITIONER_JACOBI
    enumerator :: WEFT_PRECONDITIONER_BLOCK_JACOBI
  end enum
  enum, bind(c)
    enumerator :: WEFT_OUTCOME_CONVERGED = 0, WEFT_OUTCOME_ITERATION_LIMIT, WEFT_OUTCOME_STAGNATED
    enumerator :: WEFT_OUTCOME_BREAKDOWN, WEFT_OUTCOME_NOT_FINITE, WEFT_OUTCOME_STOPPED
  end enum

  interface
    ! Without a device: $WEFT_DEVICE, else the best GPU, else "cpu".
    integer(c_int) function weft_open(ctx, device) bind(c, name="weft_f_open")
      import
      type(weft_context), intent(out) :: ctx
      character(*, c_char), intent(in), optional :: device
    end function

    subroutine weft_close(ctx) bind(c, name="weft_f_close")
      import
      type(weft_context), intent(inout) :: ctx
    end subroutine

    integer(c_int) function weft_sync(ctx) bind(c, name="weft_f_sync")
      import
      type(weft_context), intent(in) :: ctx
    end function

    ! A device array in column-major order.
    integer(c_int) function weft_alloc(ctx, dtype, sizes, out) bind(c, name="weft_f_alloc")
      import
      type(weft_context), intent(in) :: ctx
      integer(c_int), intent(in) :: dtype
      type(*), dimension(..), intent(in), target :: sizes
      type(weft_array), intent(out) :: out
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

    integer(c_int) function weft_random(ctx, seed, out, normal) bind(c, name="weft_f_random")
      import
      type(weft_context), intent(in) :: ctx
      integer(c_int), intent(in) :: seed
      type(*), dimension(..), target :: out
      type(*), dimension(..), intent(in), optional, target :: normal
    end function

    ! A file's a[i, j] is a(i + 1, j + 1).
    integer(c_int) function weft_load(ctx, path, out) bind(c, name="weft_f_load")
      import
      type(weft_context), intent(in) :: ctx
      character(*, c_char), intent(in) :: path
      type(weft_array), intent(out) :: out
    end function

    integer(c_int) function weft_save(ctx, a, path) bind(c, name="weft_f_save")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: a
      character(*, c_char), intent(in) :: path
    end function

    integer(c_int64_t) function weft_size(a, dim) bind(c, name="weft_f_size")
      import
      type(*), dimension(..), intent(in), target :: a
      integer(c_int), intent(in), optional :: dim
    end function

    ! first:last:stride in one dimension.
    type(weft_array) function weft_section(a, dim, first, last, stride) &
        bind(c, name="weft_f_section")
      import
      type(*), dimension(..), intent(in), target :: a
      integer(c_int), intent(in) :: dim, first, last
      integer(c_int), intent(in), optional :: stride
    end function

    ! One index in a dimension, which is dropped.
    type(weft_array) function weft_index(a, dim, index) bind(c, name="weft_f_index")
      import
      type(*), dimension(..), intent(in), target :: a
      integer(c_int), intent(in) :: dim, index
    end function

    ! Swaps the first two dimensions.
    type(weft_array) function weft_transpose(a) bind(c, name="weft_f_transpose")
      import
      type(*), dimension(..), intent(in), target :: a
    end function

    type(weft_array) function weft_conj(a) bind(c, name="weft_f_conj")
      import
      type(*), dimension(..), intent(in), target :: a
    end function

    type(weft_array) function weft_reshape(a, sizes) bind(c, name="weft_f_reshape")
      import
      type(*), dimension(..), intent(in), target :: a, sizes
    end function

    ! c = alpha * matmul(a, b) + beta * c
    integer(c_int) function weft_gemm(ctx, alpha, a, b, beta, c) bind(c, name="weft_f_gemm")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: alpha, a, b, beta
      type(*), dimension(..), target :: c
    end function

    ! Each term's letters are in Fortran's order: 'ik,kj->ij'.
    integer(c_int) function weft_einsum(ctx, subscripts, out, a, b, c, d) &
        bind(c, name="weft_f_einsum")
      import
      type(weft_context), intent(in) :: ctx
      character(*, c_char), intent(in) :: subscripts
      type(*), dimension(..), target :: out
      type(*), dimension(..), intent(in), target :: a
      type(*), dimension(..), intent(in), optional, target :: b, c, d
    end function

    integer(c_int) function weft_axpy(ctx, alpha, x, y) bind(c, name="weft_f_axpy")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: alpha, x
      type(*), dimension(..), target :: y
    end function

    ! Along the first dimension, with no conjugation.
    integer(c_int) function weft_dot(ctx, x, y, out) bind(c, name="weft_f_dot")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: x, y
      type(*), dimension(..), target :: out
    end function

    integer(c_int) function weft_nrm2(ctx, x, out) bind(c, name="weft_f_nrm2")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: x
      type(*), dimension(..), target :: out
    end function

    integer(c_int) function weft_solve(ctx, a, b, x, positive_definite, info) &
        bind(c, name="weft_f_solve")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: a, b
      type(*), dimension(..), target :: x
      type(*), dimension(..), intent(in), optional, target :: positive_definite
      type(*), dimension(..), optional, target :: info
    end function

    integer(c_int) function weft_lstsq(ctx, a, b, x, rcond) bind(c, name="weft_f_lstsq")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: a, b
      type(*), dimension(..), target :: x
      real(c_double), intent(in), optional :: rcond
    end function

    integer(c_int) function weft_inverse(ctx, a, inverse, info) bind(c, name="weft_f_inverse")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: a
      type(*), dimension(..), target :: inverse
      type(*), dimension(..), optional, target :: info
    end function

    ! As LAPACK's getrf.
    integer(c_int) function weft_lu(ctx, a, lu, pivots, info) bind(c, name="weft_f_lu")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: a
      type(*), dimension(..), target :: lu, pivots
      type(*), dimension(..), optional, target :: info
    end function

    integer(c_int) function weft_lu_solve(ctx, lu, pivots, b, x) bind(c, name="weft_f_lu_solve")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: lu, pivots, b
      type(*), dimension(..), target :: x
    end function

    integer(c_int) function weft_cholesky(ctx, a, l, info) bind(c, name="weft_f_cholesky")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: a
      type(*), dimension(..), target :: l
      type(*), dimension(..), optional, target :: info
    end function

    integer(c_int) function weft_cholesky_solve(ctx, l, b, x) bind(c, name="weft_f_cholesky_solve")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: l, b
      type(*), dimension(..), target :: x
    end function

    integer(c_int) function weft_eigh(ctx, a, values, vectors) bind(c, name="weft_f_eigh")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: a
      type(*), dimension(..), target :: values
      type(*), dimension(..), optional, target :: vectors
    end function

    integer(c_int) function weft_svd(ctx, a, s, u, vh) bind(c, name="weft_f_svd")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: a
      type(*), dimension(..), target :: s
      type(*), dimension(..), optional, target :: u, vh
    end function

    ! Along the first dimension.
    integer(c_int) function weft_tridiagonal_solve(ctx, lower, diagonal, upper, b, x) &
        bind(c, name="weft_f_tridiagonal_solve")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: lower, diagonal, upper, b
      type(*), dimension(..), target :: x
    end function

    integer(c_int) function weft_sparse_from_triplets(ctx, m, n, rows, columns, values, out) &
        bind(c, name="weft_f_sparse_from_triplets")
      import
      type(weft_context), intent(in) :: ctx
      integer(c_int), intent(in) :: m, n
      type(*), dimension(..), intent(in), target :: rows, columns, values
      type(weft_sparse), intent(out) :: out
    end function

    integer(c_int) function weft_sparse_from_csr(ctx, m, n, starts, columns, values, out) &
        bind(c, name="weft_f_sparse_from_csr")
      import
      type(weft_context), intent(in) :: ctx
      integer(c_int), intent(in) :: m, n
      type(*), dimension(..), intent(in), target :: starts, columns, values
      type(weft_sparse), intent(out) :: out
    end function

    integer(c_int) function weft_sparse_load(ctx, path, out) bind(c, name="weft_f_sparse_load")
      import
      type(weft_context), intent(in) :: ctx
      character(*, c_char), intent(in) :: path
      type(weft_sparse), intent(out) :: out
    end function

    integer(c_int) function weft_sparse_free(ctx, a) bind(c, name="weft_f_sparse_free")
      import
      type(weft_context), intent(in) :: ctx
      type(weft_sparse), intent(in) :: a
    end function

    integer(c_int) function weft_sparse_multiply(ctx, alpha, a, x, beta, y, transpose) &
        bind(c, name="weft_f_sparse_multiply")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: alpha, x, beta
      type(weft_sparse), intent(in) :: a
      type(*), dimension(..), target :: y
      type(*), dimension(..), intent(in), optional, target :: transpose
    end function

    integer(c_int) function weft_krylov(ctx, a, b, x, method, preconditioner, tolerance, &
        max_iterations, guess, report) bind(c, name="weft_f_krylov")
      import
      type(weft_context), intent(in) :: ctx
      type(weft_sparse), intent(in) :: a
      type(*), dimension(..), intent(in), target :: b
      type(*), dimension(..), target :: x
      integer(c_int), intent(in), optional :: method, preconditioner, max_iterations
      real(c_double), intent(in), optional :: tolerance
      type(*), dimension(..), intent(in), optional, target :: guess
      type(weft_krylov_report), intent(out), optional :: report
    end function

    ! A real transform halves the first dimension listed. Without dims: all of them.
    integer(c_int) function weft_fft(ctx, in, out, dims, inverse, norm) bind(c, name="weft_f_fft")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: in
      type(*), dimension(..), target :: out
      type(*), dimension(..), intent(in), optional, target :: dims, inverse
      integer(c_int), intent(in), optional :: norm
    end function

    integer(c_int) function weft_dct(ctx, type, in, out, dims, inverse, norm) &
        bind(c, name="weft_f_dct")
      import
      type(weft_context), intent(in) :: ctx
      integer(c_int), intent(in) :: type
      type(*), dimension(..), intent(in), target :: in
      type(*), dimension(..), target :: out
      type(*), dimension(..), intent(in), optional, target :: dims, inverse
      integer(c_int), intent(in), optional :: norm
    end function

    ! Here and in weft_sort, dim is 1 unless given.
    integer(c_int) function weft_scan(ctx, in, out, dim, op, exclusive, reverse, segments) &
        bind(c, name="weft_f_scan")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: in
      type(*), dimension(..), target :: out
      integer(c_int), intent(in), optional :: dim, op
      type(*), dimension(..), intent(in), optional, target :: exclusive, reverse, segments
    end function

    integer(c_int) function weft_reduce(ctx, in, out, dims, op) bind(c, name="weft_f_reduce")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: in
      type(*), dimension(..), target :: out
      type(*), dimension(..), intent(in), optional, target :: dims
      integer(c_int), intent(in), optional :: op
    end function

    integer(c_int) function weft_sort(ctx, in, out, dim, descending, indices) &
        bind(c, name="weft_f_sort")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: in
      type(*), dimension(..), target :: out
      integer(c_int), intent(in), optional :: dim
      type(*), dimension(..), intent(in), optional, target :: descending
      type(*), dimension(..), optional, target :: indices
    end function

    ! pack(in, mask)
    integer(c_int) function weft_compact(ctx, in, mask, out, count) bind(c, name="weft_f_compact")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: in, mask
      type(*), dimension(..), target :: out, count
    end function

    ! The weights go with the first dimensions. boundary is one mode, or one for each of those.
    integer(c_int) function weft_stencil(ctx, weights, in, out, boundary, outside, scale, &
        self, keep, source, steps) bind(c, name="weft_f_stencil")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: weights, in
      type(*), dimension(..), target :: out
      type(*), dimension(..), intent(in), optional, target :: &
        boundary, outside, scale, self, keep, source
      integer(c_int), intent(in), optional :: steps
    end function

    ! Arguments of weft_map and weft_nd. An ordinary array must be a target.
    type(weft_arg) function weft_input(name, a) bind(c, name="weft_f_input")
      import
      character(*, c_char), intent(in) :: name
      type(*), dimension(..), intent(in), target :: a
    end function

    type(weft_arg) function weft_output(name, a) bind(c, name="weft_f_output")
      import
      character(*, c_char), intent(in) :: name
      type(*), dimension(..), target :: a
    end function

    integer(c_int) function weft_map(ctx, code, args) bind(c, name="weft_f_map")
      import
      type(weft_context), intent(in) :: ctx
      character(*, c_char), intent(in) :: code
      type(weft_arg), intent(in) :: args(:)
    end function

    integer(c_int) function weft_nd(ctx, source, args) bind(c, name="weft_f_nd")
      import
      type(weft_context), intent(in) :: ctx
      character(*, c_char), intent(in) :: source
      type(weft_arg), intent(in) :: args(:)
    end function
  end interface

contains

  ! Why this thread's latest failed call failed. Its axes count as in C: from 0, last one first.
  function weft_last_error() result(message)
    character(:), allocatable :: message
    interface
      type(c_ptr) function last_error() bind(c, name="weft_last_error")
        import
      end function
      integer(c_size_t) function length_of(text) bind(c, name="strlen")
        import
        type(c_ptr), value :: text
      end function
    end interface
    character(kind=c_char), pointer :: letters(:)

    call c_f_pointer(last_error(), letters, [length_of(last_error())])
    message = transfer(letters, repeat(" ", size(letters)))
  end function

  ! Stops the program with that message, unless the status is WEFT_OK.
  subroutine weft_check(status)
    integer(c_int), intent(in) :: status

    if (status /= WEFT_OK) error stop weft_last_error()
  end subroutine
end module
