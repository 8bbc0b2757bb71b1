# One non-recursive make. Each file in mk/ adds one family to the lists that start here.
ACLOCAL_AMFLAGS = -I m4

AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/include $(CHECK_CFLAGS) $(PNG_CFLAGS) $(FFTW_CFLAGS) \
	$(LAPACKE_CFLAGS) $(CUDA_CFLAGS)
AM_CFLAGS = $(WEFT_CFLAGS) $(OPENMP_CFLAGS)
LDADD = libweft.la

lib_LTLIBRARIES = libweft.la
libweft_la_SOURCES =
libweft_la_LDFLAGS = -version-info 0:0:0 -no-undefined \
	-Wl,--version-script=$(srcdir)/lib/libweft.map
EXTRA_libweft_la_DEPENDENCIES = lib/libweft.map
# The libraries on top of libweft find it in their own folder, also after a move.
BESIDE_LIBWEFT = '-Wl,-rpath,$$ORIGIN'

include_HEADERS = include/weft.h
weftincludedir = $(includedir)/weft
weftinclude_HEADERS =
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = weft.pc

noinst_LTLIBRARIES = libcases.la
libcases_la_SOURCES =

kernels = $(portable_texts)
host_texts = $(portable_texts)
portable_texts =
test_programs =
example_programs =
bench_programs =
CLEANFILES = $(bench_programs)
EXTRA_DIST = LICENSE NEWS README.md docs lib/libweft.map tools/embed.awk $(kernels) $(host_texts)

include mk/core.am
include mk/tools.am
include mk/dropin.am
include mk/eig.am
include mk/fft.am
include mk/fortran.am
include mk/gemm.am
include mk/interpolate.am
include mk/io.am
include mk/launch.am
include mk/linalg.am
include mk/move.am
include mk/primitives.am
include mk/map.am
include mk/nd.am
include mk/proof.am
include mk/program.am
include mk/scan.am
include mk/sort.am
include mk/solvers.am
include mk/sparse.am
include mk/stencil.am
include mk/tensor.am
include mk/mpi.am
include mk/python.am

noinst_PROGRAMS = $(example_programs)

# ---- Kernels are embedded as strings, and so is what the CPU backend compiles with users' texts.

nodist_libweft_la_SOURCES = cpu/sources.c lib/launch/headers.c
if WITH_OPENCL
nodist_libweft_la_SOURCES += cl/sources.c
endif
CLEANFILES += cl/sources.c cpu/sources.c

cpu/sources.c: $(host_texts) tools/embed.awk Makefile
	$(AM_V_GEN)$(MKDIR_P) cpu && (cd $(srcdir) && \
		$(AWK) -v table=wf_host_sources -f tools/embed.awk $(host_texts)) >$@.new && mv $@.new $@

cl/sources.c: $(kernels) tools/embed.awk Makefile
	$(AM_V_GEN)$(MKDIR_P) cl && (cd $(srcdir) && $(AWK) -f tools/embed.awk $(kernels)) >$@.new \
		&& mv $@.new $@

# ---- Python's and Fortran's declarations are made from the public headers.

declarations = tools/declarations/headers.awk tools/declarations/fortran.awk \
	tools/declarations/python.awk
EXTRA_DIST += $(declarations)
DECLARE = $(CPP) -dD -I$(srcdir)/include $(srcdir)/include/weft.h | \
	$(AWK) -f $(srcdir)/tools/declarations/headers.awk

# ---- make check runs tests/run for each folder of tests/, the slowest first.

families = tests/linalg tests/fft tests/whole tests/stencil tests/sort tests/blas tests/mpi \
	tests/program tests/opencl tests/portability tests/scan tests/tensor tests/map tests/nd tests/launch tests/primitives \
	tests/move tests/solvers tests/sparse tests/python tests/copy tests/core tests/cuda \
	tests/docs tests/fortran tests/interpolate tests/io tests/seismic tests/tuning tests/watch \
	tests/eig
TEST_LIBS = libtest.la libcases.la libweft.la $(CHECK_LIBS)
LOG_COMPILER = $(srcdir)/tests/run
EXTRA_DIST += tests/run $(srcdir)/tests/*.py $(srcdir)/tests/*/*.py $(srcdir)/tests/python/programs/*.py \
	tests/tuning/format-1
if HAVE_CHECK
check_LTLIBRARIES = libtest.la
libtest_la_SOURCES = tests/harness.c tests/harness.h tests/vectors.h
check_PROGRAMS = $(test_programs)
TESTS = $(families)
else
check-local:
	@echo 'make check needs Check (libcheck); without it, run ./weft check' && false
endif

# What the tests of $(FAMILY) run: the programs in its folder, and those that mk/ lists for it.
.PHONY: family
family: weft $(python_header) $(filter tests/$(FAMILY)/%,$(test_programs)) $(needs_$(FAMILY))

# ---- make bench

BENCH_LIBS = libbench.la libweft.la $(OPENCL_LIBS) $(CUDA_LIBS)
EXTRA_PROGRAMS = $(bench_programs)
EXTRA_LTLIBRARIES = libbench.la
libbench_la_SOURCES = bench/harness.c bench/harness.h bench/plain.c
if HAVE_CUDA
libbench_la_SOURCES += bench/cuda.c
endif
nodist_libbench_la_SOURCES = bench/sources.c
bench_kernels = bench/plain.cl bench/plain.cu $(cuda_examples)
EXTRA_DIST += $(bench_kernels)
CLEANFILES += libbench.la bench/sources.c

bench/sources.c: $(bench_kernels) tools/embed.awk
	$(AM_V_GEN)$(MKDIR_P) bench && (cd $(srcdir) && \
		$(AWK) -v table=bench_sources -f tools/embed.awk $(bench_kernels)) >$@.new && mv $@.new $@

.PHONY: bench
bench: $(bench_programs)
