/* Gives the function WF_NAME, for the type WF_T, to glibc's library of vector functions.
 *
 * The compiler is told that a function of our own has vector forms, which it calls in the loops
 * that it vectorises. Each of those, and the scalar one too, is the same function of the library.
 * So an element's bits do not depend on its place in an array, or on the number of threads. */
#define WF_STEM WF_JOIN(WF_JOIN(wf_, WF_NAME), WF_JOIN(_, WF_T))
#define WF_FORM(prefix) WF_JOIN(prefix, WF_STEM)
#define WF_WIDE WF_JOIN(wf_wide_, WF_T)
#define WF_NARROW WF_JOIN(wf_narrow_, WF_T)

WF_WIDE WF_FORM(library_)(WF_WIDE) __asm__("_ZGVdN" WF_LANES "v_" WF_QUOTE(WF_NAME) WF_ENDING);

#pragma GCC visibility push(hidden)
__attribute__((simd("notinbranch"), const, nothrow, leaf)) WF_T WF_STEM(WF_T);

WF_T WF_FORM(scalar_)(WF_T) __asm__(WF_QUOTE(WF_STEM));
WF_T WF_FORM(scalar_)(WF_T x)
{
    return WF_FORM(library_)(x - (WF_WIDE){0})[0];
}

WF_NARROW WF_FORM(sse_)(WF_NARROW) __asm__("_ZGVbN" WF_HALF_LANES "v_" WF_QUOTE(WF_STEM));
WF_NARROW WF_FORM(sse_)(WF_NARROW x)
{
    union {
        WF_NARROW halves[2];
        WF_WIDE whole;
    } both = {{x, x}};
    both.whole = WF_FORM(library_)(both.whole);
    return both.halves[0];
}

WF_WIDE WF_FORM(avx2_)(WF_WIDE) __asm__("_ZGVdN" WF_LANES "v_" WF_QUOTE(WF_STEM));
WF_WIDE WF_FORM(avx2_)(WF_WIDE x)
{
    return WF_FORM(library_)(x);
}

WF_WIDE WF_FORM(avx_)(WF_WIDE) __asm__("_ZGVcN" WF_LANES "v_" WF_QUOTE(WF_STEM))
    __attribute__((alias("_ZGVdN" WF_LANES "v_" WF_QUOTE(WF_STEM))));
#pragma GCC visibility pop

#undef WF_T
#undef WF_LANES
#undef WF_HALF_LANES
#undef WF_ENDING
