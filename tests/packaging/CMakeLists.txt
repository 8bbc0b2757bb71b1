# A user's project in one LANGUAGE, built against an installed Weft.
cmake_minimum_required(VERSION 3.19)
project(uses_weft ${LANGUAGE})

find_package(Weft 0.0.1...<0.1 QUIET)
if(Weft_FOUND)
  message(FATAL_ERROR "a version beyond the range was taken")
endif()
# A project's dependencies may look for it again.
find_package(Weft 0.1 REQUIRED COMPONENTS fortran blas OPTIONAL_COMPONENTS mpi)
find_package(Weft REQUIRED)

function(add_program name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} ${ARGN})
endfunction()

if(LANGUAGE STREQUAL "C")
  add_program(from_c scan.c Weft::weft)
  add_program(with_mpi mpi_poisson.c Weft::mpi m)
elseif(LANGUAGE STREQUAL "CXX")
  add_program(from_cxx program.cpp Weft::weft Weft::mpi)
else()
  add_program(from_fortran diffusion.f90 Weft::fortran)
  add_program(with_blas blas.f90 Weft::lapack Weft::blas)
endif()
