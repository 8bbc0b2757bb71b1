! Sparse matrices and Krylov solvers.
module test_sparse
  use, intrinsic :: iso_c_binding
  use checks
  implicit none
  private
  public :: sparse, krylov

  type, bind(c) :: tally
    integer(c_int) :: products = 0, preconditionings = 0, sums = 0, iterations = 0
  end type

contains

  subroutine sparse
    real(dp) :: dense(2, 3), x(3, 2), y(2, 2), values(3)
    complex(dp) :: z(3)
    integer :: starts(4), rows(3)
    type(weft_sparse) :: a, b

    dense = reshape([2, 0, 0, 3, 1, 0], shape(dense))
    x = sample(3, 2)
    call ok(weft_sparse_from_triplets(ctx, [2, 3], [1, 2, 1], [1, 2, 3], [2d0, 3d0, 1d0], a))
    call ok(weft_sparse_save(ctx, a, trim(folder) // "/a.mtx"))
    call ok(weft_sparse_load(ctx, trim(folder) // "/a.mtx", b))
    call ok(weft_sparse_multiply(ctx, 1, b, x, 0, y))
    call near([y - matmul(dense, x)], "a sparse product")
    call ok(weft_sparse_to_csr(ctx, a, starts, rows, values, transpose=.true.))
    call expect(all(starts == [1, 2, 3, 4]) .and. all(rows == [1, 2, 1]) .and. all(nint(values) == [2, 3, 1]), "columns")
    call ok(weft_sparse_free(ctx, a))
    call ok(weft_sparse_from_csr(ctx, [2, 3], [1, 3, 4], [1, 3, 2], [(0, 2), (0, 1), (0, 3)], a, WEFT_C128))
    call expect(a%dtype == WEFT_C128 .and. a%rows == 2 .and. a%columns == 3 .and. a%entries == 3, "the handle")
    call ok(weft_sparse_multiply(ctx, (0, 1), a, y(:, 1), 0, z, transpose=.true., conjugate=.true.))
    call near(abs(z - matmul(y(:, 1), dense)), "an adjoint product")
    call refused(weft_sparse_from_triplets(ctx, [2, 3], [0], [1], 1, b), "weft_sparse_from_triplets")
    call algebra
  end subroutine

  ! With d = diag(1, 2) and a = [1 2; 0 3], it solves with d a a' + a a'.
  subroutine algebra
    real(dp) :: diagonal(2), x(2, 1), values(1), vectors(2, 1)
    type(weft_sparse) :: a, transposed, square, scaled, total
    type(weft_preconditioner_handle) :: m
    type(weft_krylov_report) :: report

    call ok(weft_sparse_from_triplets(ctx, [2, 2], [2, 1, 1], [2, 1, 2], 0d0, a))
    call ok(weft_sparse_update(ctx, a, [3, 1, 2]))
    call ok(weft_sparse_transpose(ctx, a, transposed))
    call ok(weft_sparse_product(ctx, a, transposed, square))
    call ok(weft_sparse_scale(ctx, [1, 2], square, 1, scaled))
    call ok(weft_sparse_add(ctx, 1, scaled, 1, square, total))
    call ok(weft_sparse_diagonal(ctx, total, diagonal))
    call near([diagonal - [10, 27]], "sparse algebra")
    call ok(weft_sparse_solve(ctx, total, reshape([-2d0, -9d0], [2, 1]), x))
    call near([x(:, 1) - [1, -1]], "a direct solve")

    call ok(weft_preconditioner_create(ctx, square, WEFT_PRECONDITIONER_ILU, m))
    call ok(weft_preconditioner_update(ctx, m, total))
    call ok(weft_preconditioner_apply(ctx, m, [22d0, 45d0], diagonal))
    call near([diagonal - 1], "a preconditioner's handle")
    call ok(weft_krylov(ctx, total, [22d0, 45d0], diagonal, report, WEFT_KRYLOV_FGMRES, prepared=m))
    call expect(report%iterations == 1 .and. m%rows == 2, "a prepared solve")
    call ok(weft_preconditioner_free(ctx, m))
    call ok(weft_lobpcg(ctx, square, values, vectors, largest=.true.))
    call near([values - 7 - sqrt(40d0)], "an eigenvalue")
  end subroutine

  integer(c_int) function helmholtz(ctx, user, in, out) bind(c)
    type(weft_context), intent(in) :: ctx
    type(c_ptr), value :: user
    type(weft_array), intent(in) :: in, out
    type(tally), pointer :: calls

    call c_f_pointer(user, calls)
    calls%products = calls%products + 1
    helmholtz = weft_stencil(ctx, [-1d0, 4d0, -1d0], in, out)
  end function

  integer(c_int) function copy(ctx, user, in, out) bind(c)
    type(weft_context), intent(in) :: ctx
    type(c_ptr), value :: user
    type(weft_array), intent(in) :: in, out
    type(tally), pointer :: calls

    call c_f_pointer(user, calls)
    calls%preconditionings = calls%preconditionings + 1
    copy = weft_copy(ctx, in, out)
  end function

  integer(c_int) function sum_alone(ctx, user, values) bind(c)
    type(weft_context), intent(in) :: ctx
    type(c_ptr), value :: user
    type(weft_array), intent(in) :: values
    type(tally), pointer :: calls

    call c_f_pointer(user, calls)
    calls%sums = calls%sums + 1
    sum_alone = weft_copy(ctx, values, values)
  end function

  integer(c_int) function watch(user, iteration, residual) bind(c)
    type(c_ptr), value :: user
    integer(c_int64_t), intent(in) :: iteration
    real(c_double), intent(in) :: residual
    type(tally), pointer :: calls

    call c_f_pointer(user, calls)
    calls%iterations = int(iteration)
    watch = merge(0, 1, residual < 1)
  end function

  subroutine krylov
    real(dp) :: dense(3, 3), x(3), b(6, 2), u(6, 2)
    type(weft_sparse) :: a
    type(weft_krylov_report) :: report
    type(tally), target :: calls

    dense = sample(3, 3) + 3 * identity(3)
    call ok(weft_krylov(ctx, dense, [1d0, 2d0, 3d0], x, tolerance=1d-14))
    call near(matmul(dense, x) - [1, 2, 3], "GMRES with a dense matrix")
    call expect(weft_krylov(ctx, dense, [1d0, 2d0, 3d0], x, report, max_iterations=1, restart=2) == &
                WEFT_ERROR_NO_CONVERGENCE, "too few iterations")
    call expect(report%outcome == WEFT_OUTCOME_ITERATION_LIMIT .and. report%iterations == 1, "their report")
    call ok(weft_sparse_from_triplets(ctx, [3, 3], [1, 2, 3, 1], [1, 2, 3, 3], [2d0, 3d0, 4d0, 1d0], a))
    call ok(weft_krylov(ctx, a, [5d0, 6d0, 12d0], x, report, WEFT_KRYLOV_BICGSTAB, &
                        WEFT_PRECONDITIONER_BLOCK_JACOBI, block_rows=3, absolute_tolerance=1e-13, guess=1))
    call near([x - [1, 2, 3], report%iterations - 1d0], "an exact preconditioner")

    b = sample(6, 2)
    call ok(weft_krylov(ctx, b=b, x=u, apply=helmholtz, precondition=copy, progress=watch, sum=sum_alone, &
                        user=c_loc(calls), method=WEFT_KRYLOV_CG, tolerance=1d-14, report=report))
    call near([4 * u - eoshift(u, 1) - eoshift(u, -1) - b], "callbacks")
    call expect(min(calls%products, calls%preconditionings, calls%sums) >= report%iterations .and. &
                calls%iterations == report%iterations, "their calls")
    call ok(weft_krylov(ctx, b=b, x=u, apply=helmholtz, user=c_loc(calls), tolerance=1d-14, &
                        preconditioner=WEFT_PRECONDITIONER_JACOBI, diagonal=4))
    call near([4 * u - eoshift(u, 1) - eoshift(u, -1) - b], "a diagonal beside a callback")
  end subroutine
end module
