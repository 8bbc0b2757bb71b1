"""The FFT's other tiles and providers, and its examples."""

from commands import check, needs, on_opencl, run


def test_examples():
    run("examples/poisson")
    assert run("examples/fft").split() == "50 Hz: amplitude 1.00 440 Hz: amplitude 0.25".split()


@on_opencl
def test_pocl_s_own_tiles():
    check("smooth 256", "Rader 1009", "Bluestein 134", "to real 105", WEFT_EMULATE=None)


@on_opencl
def test_the_tiles_of_an_h100():
    check("smooth 4096", "Rader 1009", "passes 20480", WEFT_EMULATE="sm_90")
    check("smooth 4096", WEFT_EMULATE="generic")  # which exchanges its points by parts


@on_opencl
@needs("CLFFT")
def test_clfft():
    check("-p", "fft:clfft", "smooth 256", "smooth 48", "fft length")
    run("tests/fft/test_fft", WEFT_PROVIDER="fft:clfft")
    # It exits quietly. On this second run PoCL's compiler has no warnings to print.
    assert len(check("smooth 256", WEFT_PROVIDER="fft:clfft").splitlines()) == 2
