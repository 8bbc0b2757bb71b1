/* C's own complex product looks for infinities, which keeps a loop from being vectorized. */
WF_INLINE T TYPED(product_of)(T a, T b)
{
#if IS_COMPLEX
    return TYPED(from_parts)(creal(a) * creal(b) - cimag(a) * cimag(b),
                             creal(a) * cimag(b) + cimag(a) * creal(b));
#else
    return a * b;
#endif
}
