#include "cl/shim/types.cl"

DEVICE real magnitude(T a)
{
    return fabs(real_part(a)) + fabs(imag_part(a));
}

/* a / b, scaled so that no square overflows. */
DEVICE T quotient(T a, T b)
{
#if IS_COMPLEX
    real size = magnitude(b);
    T unit = b / size;
    return multiply(a / size, conjugate(unit)) / (unit.x * unit.x + unit.y * unit.y);
#else
    return a / b;
#endif
}
