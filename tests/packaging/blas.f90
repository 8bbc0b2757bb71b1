! A program that knows only BLAS.
program blas
  implicit none
  double precision, external :: ddot

  if (nint(ddot(2, [1d0, 2d0], 1, [3d0, 4d0], 1)) /= 11) error stop "ddot"
end program
