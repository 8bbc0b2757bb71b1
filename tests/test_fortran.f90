! The Fortran module against Fortran's own intrinsics.
program test_fortran
  use weft
  implicit none
  integer, parameter :: dp = kind(1d0)
  type(weft_context) :: ctx
  integer :: passed = 0, failed = 0

  call weft_check(weft_open(ctx))
  call arrays
  call dense
  call grids
  call sparse
  call weft_close(ctx)
  print "(i0, a, i0, a)", passed, " passed, ", failed, " failed"
  if (failed > 0) stop 1

contains

  subroutine expect(holds, what)
    logical, intent(in) :: holds
    character(*), intent(in) :: what
    if (.not. holds) print *, "FAIL  ", what, " ", weft_last_error()
    passed = passed + merge(1, 0, holds)
    failed = failed + merge(0, 1, holds)
  end subroutine

  ! The values here are sums of under 30 terms, each under 30.
  logical function near(difference)
    real(dp), intent(in) :: difference(:)
    near = maxval(abs(difference)) < 900 * epsilon(1d0)
  end function

  subroutine arrays
    integer :: a(4, 5, 6), b(3, 5), c(2, 5, 6), i
    integer(2) :: short(2)
    character(200) :: path
    type(weft_array) :: device, loaded

    a = reshape([(i, i=1, 120)], shape(a))
    call weft_check(weft_alloc(ctx, WEFT_I32, shape(a), device))
    call weft_check(weft_copy(ctx, a, device))
    call expect(all([weft_size(device, 1), weft_size(device, 3), weft_size(device)] == [4, 6, 120]), "sizes")
    b = 0
    call weft_check(weft_copy(ctx, a(4:1:-2, :, 3), b(1:3:2, :)))
    call expect(all(b(1:3:2, :) == a(4:1:-2, :, 3)) .and. all(b(2, :) == 0), "sections")
    call weft_check(weft_copy(ctx, weft_section(device, 1, 4, 1, -3), c))
    call expect(all(c == a(4:1:-3, :, :)), "a section of a device array")
    call expect(weft_copy(ctx, weft_section(device, 1, 0, 1), c) == WEFT_ERROR_ARGUMENT, "index 0")
    call expect(weft_copy(ctx, weft_index(device, 4, 1), c) == WEFT_ERROR_ARGUMENT, "dimension 4")
    call expect(weft_copy(ctx, 0, short) == WEFT_ERROR_ARGUMENT, "a kind that Weft lacks")
    call expect(index(weft_last_error(), "weft_copy") == 1, "the message")

    call get_command_argument(1, path)
    call weft_check(weft_save(ctx, a(:2, :, :), path))
    call weft_check(weft_load(ctx, path, loaded))
    call weft_check(weft_copy(ctx, loaded, c))
    call expect(all(c == a(:2, :, :)), "files")
    call weft_check(weft_free(ctx, device))
  end subroutine

  subroutine dense
    real(dp) :: a(3, 3, 2), b(3, 4), c(3, 4, 2), x(3, 2), lu(3, 3), values(3), u(3, 3), vh(3, 4)
    integer :: pivots(3), info(2), k

    call random_number(a)
    call random_number(b)
    a(2, 1, :) = 9
    a(1, 2, :) = 7
    a(3, 3, :) = 8
    call weft_check(weft_gemm(ctx, 2, a, b, 0, c))
    call expect(near([(c(:, :, k) - 2 * matmul(a(:, :, k), b), k=1, 2)]), "a batch of products")
    call weft_check(weft_einsum(ctx, "ikn,kj->ijn", c, a, b))
    call expect(near([c(:, :, 2) - matmul(a(:, :, 2), b)]), "einsum")
    call weft_check(weft_solve(ctx, a, b(:, 1:2), x, info=info))
    call expect(near([(matmul(a(:, :, k), x(:, k)) - b(:, k), k=1, 2)]) .and. all(info == 0), "solve")
    call weft_check(weft_lu(ctx, a(:, :, 1), lu, pivots))
    call weft_check(weft_lu_solve(ctx, lu, pivots, b(:, 3:), x))
    call expect(pivots(1) == 2 .and. near([matmul(a(:, :, 1), x) - b(:, 3:)]), "LU")
    call weft_check(weft_svd(ctx, b, values, u, vh))
    call expect(near([matmul(u * spread(values, 1, 3), vh) - b]), "SVD")
    call expect(weft_solve(ctx, 0 * lu, values, values) == WEFT_ERROR_SINGULAR, "a singular matrix")
  end subroutine

  subroutine grids
    real(dp), target :: a(6, 4), b(6, 4)
    real(dp) :: kept(24), weights(3, 1)
    complex(dp) :: spectrum(4, 4)
    integer :: places(6, 4), rows(4), number, i

    call random_number(a)
    call weft_check(weft_fft(ctx, a, spectrum, dims=1))
    call expect(near([real(spectrum(1, :)) - sum(a, 1), real(spectrum(4, :)) - sum(a(1::2, :) - a(2::2, :), 1)]), "FFT")
    call expect(weft_fft(ctx, a, spectrum, dims=[3]) == WEFT_ERROR_ARGUMENT, "dimension 3")
    call weft_check(weft_scan(ctx, a, b, dim=2, exclusive=.true.))
    call expect(near(b(:, 4) - sum(a(:, :3), 2)), "scan")
    call weft_check(weft_reduce(ctx, a, rows, dims=[1], op=WEFT_OP_ARGMAX))
    call expect(all(rows == maxloc(a, 1)), "argmax")
    call weft_check(weft_sort(ctx, a, b, descending=.true., indices=places))
    call expect(all(places(1, :) == rows) .and. near(b(:, 2) - a(places(:, 2), 2)), "sort")
    call weft_check(weft_compact(ctx, a, a > 0.3, kept, number))
    call expect(number == count(a > 0.3) .and. near(kept(:number) - pack(a, a > 0.3)), "compact")
    weights(:, 1) = [1, 0, 2]
    call weft_check(weft_stencil(ctx, weights, a, b, boundary=[WEFT_BOUNDARY_WRAP, WEFT_BOUNDARY_CLAMP], self=3))
    call expect(near([b - cshift(a, -1) - 2 * cshift(a, 1) - 3 * a]), "stencil")
    call weft_check(weft_map(ctx, "y = s * x + i;", [weft_input("s", 2), weft_input("x", a), weft_output("y", b)]))
    call expect(near([b - 2 * a] - [(i, i=0, 23)]), "map")
    call weft_check(weft_nd(ctx, "(<T>[i,j] y) << [i,j] << (<T>[i,j] x): { y(i,j) = x(i,0); }", &
                            [weft_input("x", a), weft_output("y", b)]))
    call expect(near([b - spread(a(:, 1), 2, 4)]), "nd")
  end subroutine

  subroutine sparse
    real(dp) :: x(3), y(3)
    type(weft_sparse) :: a
    type(weft_krylov_report) :: report

    call weft_check(weft_sparse_from_triplets(ctx, 3, 3, [1, 2, 3, 1], [1, 2, 3, 3], [2d0, 3d0, 4d0, 1d0], a))
    call weft_check(weft_sparse_multiply(ctx, 1, a, [1d0, 2d0, 3d0], 0, y))
    call expect(near(y - [5, 6, 12]) .and. a%entries == 4, "a sparse product")
    call weft_check(weft_krylov(ctx, a, y, x, tolerance=1d-14, report=report))
    call expect(near(x - [1, 2, 3]) .and. report%outcome == WEFT_OUTCOME_CONVERGED, "GMRES")
    call weft_check(weft_sparse_free(ctx, a))
  end subroutine
end program
