! Transforms, stencils and interpolation.
module test_grids
  use checks
  implicit none
  private
  public :: transforms, stencils

contains

  function fourier(n) result(matrix)
    integer, intent(in) :: n
    complex(dp) :: matrix(n, n)
    integer :: j, k

    matrix = reshape([((exp(cmplx(0, -2 * pi * mod(j * k, n) / n, dp)), j=0, n - 1), k=0, n - 1)], [n, n])
  end function

  subroutine transforms
    real(dp) :: a(6, 4), b(6, 4), c(7, 4), angles(6, 6), f(5)
    complex(dp) :: full(6, 4), rows(4, 4), columns(6, 3)
    integer :: j, k

    a = sample(6, 4)
    full = matmul(matmul(fourier(6), a), fourier(4))
    call ok(weft_fft(ctx, a, rows))
    call near([abs(rows - full(:4, :))], "a real FFT halves the first dimension")
    call ok(weft_fft(ctx, a, columns, dims=[2, 1], norm=WEFT_NORM_FORWARD))
    call near([abs(columns - full(:, :3) / 24)], "or the first that is listed")
    call ok(weft_fft(ctx, full, full, dims=2, inverse=.true.))
    call near([abs(full - matmul(fourier(6), a))], "an inverse FFT")

    angles = reshape([((pi * k * (2 * j + 1) / 12, k=0, 5), j=0, 5)], shape(angles))
    call ok(weft_dct(ctx, 2, a, b, dims=1))
    call near([b - 2 * matmul(cos(angles), a)], "DCT")
    call ok(weft_dst(ctx, 2, a, b, dims=1))
    call near([b - 2 * matmul(sin(angles + spread(angles(2, :), 1, 6)), a)], "DST")
    call ok(weft_convolve(ctx, a, reshape([1d0, 2d0], [2, 1]), c, dims=1))
    call near([c(:6, :) - a - 2 * eoshift(a, -1)], "convolve")
    call ok(weft_correlate(ctx, a, reshape([1d0, 2d0], [1, 2]), b(:, :3), mode=WEFT_CONVOLVE_VALID))
    call near([b(:, :3) - a(:, :3) - 2 * a(:, 2:)], "correlate")
    call ok(weft_fftshift(ctx, a(:5, :), b(:5, :), dims=1, inverse=.true.))
    call near([b(:5, :) - cshift(a(:5, :), 2)], "fftshift")
    call ok(weft_fftfreq(ctx, 5, 0.1d0, f))
    call near(f - [0, 2, 4, -4, -2], "fftfreq")
    call ok(weft_rfftfreq(ctx, 8, 0.5, f))
    call near(4 * f - [0, 1, 2, 3, 4], "rfftfreq")
    call expect(weft_next_fast_len(23) == 24 .and. weft_next_fast_len(25, real=.true.) == 28 .and. &
                weft_next_fast_len(2.5) == -1, "next_fast_len")
  end subroutine

  subroutine stencils
    real(dp) :: a(6, 4), b(6, 4), c(6, 4), fields(6, 4, 2), weights(3, 1), star(3, 3), points(2, 2), values(2)

    a = sample(6, 4)
    weights(:, 1) = [1, 0, 2]
    call ok(weft_stencil(ctx, weights, a, b, boundary=[WEFT_BOUNDARY_WRAP, WEFT_BOUNDARY_CLAMP], self=3))
    call near([b - cshift(a, -1) - 2 * cshift(a, 1) - 3 * a], "a boundary for each dimension")
    c = b
    call ok(weft_stencil(ctx, weights, a, b, origin=[-1, 0], outside=5, scale=a, keep=-1, source=a(:, 1)))
    call near([b - a * (a + 2 * eoshift(a, 2, 5d0)) + c - spread(a(:, 1), 2, 4)], "an origin and fields")
    call ok(weft_stencil(ctx, [0d0, 0d0, 1d0], a, b, WEFT_BOUNDARY_WRAP, penultimate=c, steps=3))
    call near([b - cshift(a, 3), c - cshift(a, 2)], "steps")
    fields = reshape(sample(24, 2), shape(fields))
    call ok(weft_stencil(ctx, weights, a, b, per_point=fields))
    call near([b - fields(:, :, 1) * eoshift(a, -1) - 2 * fields(:, :, 2) * eoshift(a, 1)], "weights that vary")
    call ok(weft_derivative_weights(ctx, 1, 0.5, 0, weights(:, 1)))
    call near(weights(:, 1) - [-1, 0, 1], "a derivative's weights")
    call ok(weft_laplacian_weights(ctx, [1.0, 0.5], star))
    call near([star] - [0, 4, 0, 1, -10, 1, 0, 4, 0], "the Laplacian's weights")

    points = reshape([5d0, 2d0, 6.5d0, 3d0], shape(points))
    call ok(weft_interpolate(ctx, a, points, values, boundary=[WEFT_BOUNDARY_WRAP, WEFT_BOUNDARY_CLAMP]))
    call near(values - [a(5, 2), (a(6, 3) + a(1, 3)) / 2], "interpolation counts from 1")
    call ok(weft_interpolate(ctx, a, points, values, WEFT_INTERPOLATION_CUBIC, origin=[4, 0], spacing=[0.5, 1.0]))
    call near(values - [a(3, 3), a(6, 4)], "an origin and a spacing")
  end subroutine
end module
