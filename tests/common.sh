# shellcheck shell=bash
# Sourced by each tests/*.test, which `make check` runs in the build directory. Every step prints
# "N passed, N failed"; a script fails if any of its steps does.
#
#   DEVICES        the devices to test: $WEFT_TEST_DEVICES, else "cpu opencl", or "cpu" alone in a
#                  build without OpenCL. A missing device is a failure.
#   run CMD...     a program that prints its own count
#   verify CMD...  a command that counts as one test
#   run_python F   a script of tests/ that compares $WEFT_LIBRARY with NumPy and SciPy
#   uses DEVICE    whether DEVICES holds it
set -u

srcdir=${srcdir:-.}
DEVICES=${WEFT_TEST_DEVICES:-cpu${WITH_OPENCL:+ opencl}}
export WEFT_DATA=${WEFT_DATA:-$srcdir/../shared/data}
export WEFT_LIBRARY=$PWD/.libs/libweft.so
export POCL_CACHE_DIR=${POCL_CACHE_DIR:-$PWD/test-cache}
# PoCL has a cache of its own, and compiles each kernel once more to give out a binary.
export WEFT_CACHE_DIR='' WEFT_TUNING_FILE=''
# Scripts run side by side, where threads that spin would starve each other.
export OPENBLAS_NUM_THREADS=1 OMP_WAIT_POLICY=passive PYTHONDONTWRITEBYTECODE=1

scratch=$(mktemp -d)
failures=0
trap 'status=$?; times; rm -rf "$scratch"; exit $((status != 0 || failures > 0))' EXIT

uses() {
    [[ " $DEVICES " == *" $1 "* ]]
}

run() {
    local start=$SECONDS
    echo "== ${WEFT_DEVICE:+WEFT_DEVICE=$WEFT_DEVICE }${WEFT_EMULATE:+WEFT_EMULATE=$WEFT_EMULATE }$*"
    "$@" 2>&1 | tee "$scratch/.output"
    if ((PIPESTATUS[0] != 0)); then
        failures=$((failures + 1))
        # A crash, or a leak found at exit, is not in the program's own count.
        grep -Eq '^[0-9]+ passed, [1-9][0-9]* failed$' "$scratch/.output" || echo "0 passed, 1 failed"
    fi
    echo "($((SECONDS - start)) s)"
}

counted() {
    "$@" && echo "1 passed, 0 failed"
}

verify() {
    run counted "$@"
}

# says PATTERN COMMAND...: its output, both streams, matches.
says() {
    local output
    output=$("${@:2}" 2>&1)
    [[ $output =~ $1 ]] || { echo "$output" && false; }
}

fails_saying() {
    ! "${@:2}" >/dev/null 2>&1 && says "$@"
}

run_python() {
    if [[ -z ${PYTHON:-} || ! -e $WEFT_LIBRARY || -n ${WEFT_SANITIZED:-} ]]; then
        echo "skip  $1: it needs SciPy, and a shared libweft without sanitizers"
    else
        run "$PYTHON" "$srcdir/tests/$1" "${@:2}"
    fi
}

# Puts a CUDA driver whose kernels do nothing into $scratch, for LD_LIBRARY_PATH.
build_fake_cuda() {
    "${CC:-cc}" -shared -fPIC -o "$scratch/libcuda.so.1" "$srcdir/tests/fake_cuda.c"
    ln -s libcuda.so.1 "$scratch/libnvrtc.so"
}
