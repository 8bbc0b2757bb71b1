! Sparse matrices, their preconditioners, and the solvers.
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

    integer(c_int) function weft_sparse_update(ctx, a, values) &
        bind(c, name="weft_f_sparse_update")
      import
      type(weft_context), intent(in) :: ctx
      type(weft_sparse), intent(in) :: a
      type(*), dimension(..), intent(in), target :: values
    end function

    integer(c_int) function weft_sparse_diagonal(ctx, a, out) &
        bind(c, name="weft_f_sparse_diagonal")
      import
      type(weft_context), intent(in) :: ctx
      type(weft_sparse), intent(in) :: a
      type(*), dimension(..), target :: out
    end function

    integer(c_int) function weft_sparse_product(ctx, a, b, out) &
        bind(c, name="weft_f_sparse_product")
      import
      type(weft_context), intent(in) :: ctx
      type(weft_sparse), intent(in) :: a, b
      type(weft_sparse), intent(inout) :: out
    end function

    integer(c_int) function weft_sparse_add(ctx, alpha, a, beta, b, out) &
        bind(c, name="weft_f_sparse_add")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: alpha, beta
      type(weft_sparse), intent(in) :: a, b
      type(weft_sparse), intent(inout) :: out
    end function

    integer(c_int) function weft_sparse_scale(ctx, left, a, right, out, conjugate) &
        bind(c, name="weft_f_sparse_scale")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), target :: left, right
      type(weft_sparse), intent(in) :: a
      type(weft_sparse), intent(inout) :: out
      type(*), dimension(..), intent(in), optional, target :: conjugate
    end function

    integer(c_int) function weft_sparse_transpose(ctx, a, out, conjugate) &
        bind(c, name="weft_f_sparse_transpose")
      import
      type(weft_context), intent(in) :: ctx
      type(weft_sparse), intent(in) :: a
      type(weft_sparse), intent(inout) :: out
      type(*), dimension(..), intent(in), optional, target :: conjugate
    end function

    integer(c_int) function weft_sparse_solve(ctx, a, b, x) &
        bind(c, name="weft_f_sparse_solve")
      import
      type(weft_context), intent(in) :: ctx
      type(weft_sparse), intent(in) :: a
      type(*), dimension(..), intent(in), target :: b
      type(*), dimension(..), target :: x
    end function

    integer(c_int) function weft_preconditioner_create(ctx, a, kind, out, block_rows, near_null) &
        bind(c, name="weft_f_preconditioner_create")
      import
      type(weft_context), intent(in) :: ctx
      type(weft_sparse), intent(in) :: a
      integer(c_int), intent(in) :: kind
      type(weft_preconditioner_handle), intent(inout) :: out
      type(*), dimension(..), intent(in), optional, target :: block_rows, near_null
    end function

    integer(c_int) function weft_preconditioner_update(ctx, m, a) &
        bind(c, name="weft_f_preconditioner_update")
      import
      type(weft_context), intent(in) :: ctx
      type(weft_preconditioner_handle), intent(in) :: m
      type(weft_sparse), intent(in) :: a
    end function

    integer(c_int) function weft_preconditioner_apply(ctx, m, b, x) &
        bind(c, name="weft_f_preconditioner_apply")
      import
      type(weft_context), intent(in) :: ctx
      type(weft_preconditioner_handle), intent(in) :: m
      type(*), dimension(..), intent(in), target :: b
      type(*), dimension(..), target :: x
    end function

    integer(c_int) function weft_preconditioner_free(ctx, m) &
        bind(c, name="weft_f_preconditioner_free")
      import
      type(weft_context), intent(in) :: ctx
      type(weft_preconditioner_handle), intent(in) :: m
    end function

    ! a is a weft_sparse or a dense matrix, and may be left out where `apply` is given. Every
    ! callback gets `user`.
    integer(c_int) function weft_krylov(ctx, a, b, x, report, method, preconditioner, block_rows, &
        restart, tolerance, absolute_tolerance, max_iterations, guess, diagonal, apply, &
        precondition, progress, sum, user, prepared) bind(c, name="weft_f_krylov")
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
      type(weft_preconditioner_handle), intent(in), optional :: prepared
    end function

    ! a and mass are as weft_krylov's a, with `apply` and `apply_mass` to stand in for them.
    integer(c_int) function weft_lobpcg(ctx, a, values, vectors, report, largest, mass, &
        preconditioner, prepared, tolerance, max_iterations, guess, apply, apply_mass, &
        precondition, user) &
        bind(c, name="weft_f_lobpcg")
      import
      type(weft_context), intent(in) :: ctx
      type(*), dimension(..), intent(in), optional, target :: a, largest, mass, tolerance, &
          max_iterations, guess
      type(*), dimension(..), target :: values, vectors
      type(weft_krylov_report), intent(out), optional :: report
      integer(c_int), intent(in), optional :: preconditioner
      type(weft_preconditioner_handle), intent(in), optional :: prepared
      procedure(weft_apply), optional :: apply, apply_mass, precondition
      type(c_ptr), intent(in), optional :: user
    end function
  end interface
end module
