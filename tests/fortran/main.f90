! The Fortran module against Fortran's own intrinsics, on $WEFT_DEVICE.
!
!   cases FOLDER [PART,PART...]
program test_fortran
  use checks
  use test_arguments
  use test_arrays
  use test_code
  use test_dense
  use test_grids
  use test_lists
  use test_sparse
  implicit none
  character(256) :: parts

  call get_command_argument(1, folder)
  call get_command_argument(2, parts)
  call weft_check(weft_open(ctx))
  call run("sections", sections)
  call run("components", components)
  call run("kinds", kinds)
  call run("mistakes", mistakes)
  call run("views", views)
  call run("memory", memory)
  call run("inquiry", inquiry)
  call run("vectors", vectors)
  call run("products", products)
  call run("systems", systems)
  call run("decompositions", decompositions)
  call run("general matrices", general_matrices)
  call run("transforms", transforms)
  call run("stencils", stencils)
  call run("scans", scans)
  call run("sorts", sorts)
  call run("indices", indices)
  call run("fills", fills)
  call run("sparse", sparse)
  call run("krylov", krylov)
  call run("maps", maps)
  call run("programs", programs)
  call run("launches", launches)
  call weft_close(ctx)
  print "(i0, a, i0, a)", passed, " passed, ", failed, " failed"
  if (failed > 0 .or. passed == 0) stop 1

contains

  subroutine run(name, part)
    character(*), intent(in) :: name
    interface
      subroutine part
      end subroutine
    end interface

    if (parts == "" .or. index(parts, name) > 0) call part
  end subroutine
end program
