# A user's project, built against an installed Weft.
cmake_minimum_required(VERSION 3.13)
project(uses_weft C CXX Fortran)
find_package(Weft 0.1 REQUIRED COMPONENTS fortran mpi)

add_executable(from_c scan.c)
add_executable(from_cxx program.cpp)
add_executable(from_fortran diffusion.f90)
add_executable(with_mpi mpi_poisson.c)
target_link_libraries(from_c Weft::weft)
target_link_libraries(from_cxx Weft::weft)
target_link_libraries(from_fortran Weft::fortran)
target_link_libraries(with_mpi Weft::mpi m)
