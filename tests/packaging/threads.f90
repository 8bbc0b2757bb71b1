! Threads with a context and a message each, in a program whose own names the module must not take.
program threads
  use weft
  implicit none
  integer, parameter :: c_int = 4, c_double = 8, c_ptr = 200, length_of = 1
  integer(c_int) :: i

  !$omp parallel do num_threads(4)
  do i = 1, 4
    call work(i)
  end do

contains

  subroutine work(number)
    integer(c_int), intent(in) :: number
    type(weft_context) :: ctx
    real(c_double) :: x(number), total
    integer :: round

    call weft_check(weft_open(ctx))
    do round = 1, c_ptr
      x = round
      call weft_check(weft_reduce(ctx, x, total, dims=1))
      call weft_set_error(repeat("x", number * length_of))
      if (nint(total) /= number * round .or. weft_last_error() /= repeat("x", number)) error stop "threads"
    end do
    call weft_close(ctx)
  end subroutine
end program
