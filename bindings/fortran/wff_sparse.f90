! Sparse matrices, and Krylov solvers.
module wff_sparse
  use wff_types
  implicit none

  ! The callbacks of weft_krylov. Those that take a context return a status.
  abstract interface
    ! Sets out = A in.
    integer(c_int) function weft_apply(ctx, user, in, out) bind(c)
      import
      type(weft_context), intent(in) :: ctx
      type(c_ptr), value :: user
      type(weft_array), intent(in) :: in, out
    end function

    ! A result that is not 0 stops the solve.
    integer(c_int) function weft_progress(user, iteration, residual) bind(c)
      import
      type(c_ptr), value :: user
      integer(c_int64_t), intent(in) :: iteration
      real(c_double), intent(in) :: residual
    end function

    ! Replaces the values by their sums over all processes.
    integer(c_int) function weft_sum(ctx, user, values) bind(c)
      import
      type(weft_context), intent(in) :: ctx
      type(c_ptr), value :: user
      type(weft_array), intent(in) :: values
    end function
  end interface

  interface
    ! shape is [rows, columns].
    integer(c_int) function weft_sparse_from_csr(ctx, shape, starts, indices, values, out, dtype) &
        bind(c, name="weft_f_sparse_from_csr")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: shape, starts, indices, values
      type(weft_sparse), intent(inout) :: out
      integer(c_int), intent(in), optional :: dtype
    end function

    integer(c_int) function weft_sparse_from_triplets(ctx, shape, rows, columns, values, out, &
        dtype) bind(c, name="weft_f_sparse_from_triplets")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: shape, rows, columns, values
      type(weft_sparse), intent(inout) :: out
      integer(c_int), intent(in), optional :: dtype
    end function

    integer(c_int) function weft_sparse_load(ctx, path, out, dtype) &
        bind(c, name="weft_f_sparse_load")
      import
      type(weft_context), intent(in) :: ctx
      character(*, c_char), intent(in) :: path
      type(weft_sparse), intent(inout) :: out
      integer(c_int), intent(in), optional :: dtype
    end function

    integer(c_int) function weft_sparse_free(ctx, a) bind(c, name="weft_f_sparse_free")
      import
      type(weft_context), intent(in) :: ctx
      type(weft_sparse), intent(in) :: a
    end function

    integer(c_int) function weft_sparse_to_csr(ctx, a, starts, indices, values, transpose) &
        bind(c, name="weft_f_sparse_to_csr")
      import
      type(weft_context), intent(in) :: ctx
      type(weft_sparse), intent(in) :: a
      type(*), dimension(..), target :: starts, indices, values
      type(*), dimension(..), intent(in), optional, target :: transpose
    end function

    integer(c_int) function weft_sparse_save(ctx, a, path) bind(c, name="weft_f_sparse_save")
      import
      type(weft_context), intent(in) :: ctx
      type(weft_sparse), intent(in) :: a
      character(*, c_char), intent(in) :: path
    end function

    integer(c_int) function weft_sparse_multiply(ctx, alpha, a, x, beta, y, transpose, conjugate) &
        bind(c, name="weft_f_sparse_multiply")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: alpha, x, beta
      type(weft_sparse), intent(in) :: a
      type(*), dimension(..), target :: y
      type(*), dimension(..), intent(in), optional, target :: transpose, conjugate
    end function

    ! a is a weft_sparse or a dense matrix, and may be left out where `apply` is given. Every
    ! callback gets `user`.
    integer(c_int) function weft_krylov(ctx, a, b, x, report, method, preconditioner, block_rows, &
        restart, tolerance, absolute_tolerance, max_iterations, guess, diagonal, apply, &
        precondition, progress, sum, user) bind(c, name="weft_f_krylov")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), optional, target :: a, block_rows, restart, tolerance, &
          absolute_tolerance, max_iterations, guess, diagonal
      type(*), dimension(..), intent(in), target :: b
      type(*), dimension(..), target :: x
      type(weft_krylov_report), intent(out), optional :: report
      integer(c_int), intent(in), optional :: method, preconditioner
      procedure(weft_apply), optional :: apply, precondition
      procedure(weft_progress), optional :: progress
      procedure(weft_sum), optional :: sum
      type(c_ptr), intent(in), optional :: user
    end function
  end interface
end module
