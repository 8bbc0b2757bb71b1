/* The numbers of lib/linalg/problem.h that kernels read too. */
#ifndef WF_LINALG_SHARED_H
#define WF_LINALG_SHARED_H

/* The formulas of an elementwise_problem. ' conjugates. */
typedef int wf_formula;
#define WF_AXPBY 0    /* y = p x + q y, leaving out a term whose factor is 0; for integers too */
#define WF_SWAP 1     /* (x, y) = (y, x) */
#define WF_ROTATE 2   /* (x, y) = (p x + q y, p y - q' x) */
#define WF_MIX 3      /* (x, y) = (p x + q y, r x + s y) */
#define WF_PRODUCT 4  /* y = p x */
#define WF_QUOTIENT 5 /* y = x / p, or x where p is 0 */
#define WF_CUT_QUOTIENT 6 /* y = x / p where p > q r, and else 0; p, q and r are real */
#define WF_SIGNED 7       /* y = x, negated where p's real part is negative */
#define WF_LEANS 8 /* y = 1 where |x| > r sqrt(p q) and both p and q are over s, and else 0 */
#define WF_POWER_OF_TWO 9 /* y = the largest one up to x; 1 for 0, and p if x is not finite */
/* y = the power of two between 1 and |p| that brings a norm x nearest to q, if |p| < 1, or r */
#define WF_PART_OF_FACTOR 10
#define WF_GIVENS_COSINE 11 /* y = the c, s or r of weft_rotg for a = x and b = p */
#define WF_GIVENS_SINE 12
#define WF_GIVENS_RADIUS 13
#define WF_REFLECTOR_HEAD                                                                          \
    14 /* of the reflector for a column with head p, and a tail of norm q: beta, */
#define WF_REFLECTOR_TAU 15  /* tau, */
#define WF_REFLECTOR_TAIL 16 /* and the element that the tail's x becomes */

typedef enum { WF_NO_MIRROR, WF_MIRROR, WF_CONJUGATE_MIRROR } wf_mirror;

/* The phases of a secular_problem, and the rows of its workspaces. */
typedef enum {
    WF_SORT_POLES, /* negated, if rho is negative */
    WF_DEFLATE,    /* sets aside those whose weight is under `tolerance`, or can be rotated so */
    WF_FIND_ROOTS, /* of 1 + rho sum(weight^2 / (pole - x)), each as an offset from its nearer pole
                    */
    WF_REFIT,      /* the weights for which those roots are exact (Gu and Eisenstat, 1994) */
    WF_FORM_VECTORS, /* one in each row of `vectors`, and their `values` in place of the old */
    WF_ROTATE_BACK,
    WF_SECULAR_PHASES
} wf_secular_phase;

enum {
    WF_SORTED,
    WF_SORTED_Z,
    WF_POLES,
    WF_WEIGHTS,
    WF_ORIGINS,
    WF_OFFSETS,
    WF_REFITTED,
    WF_COSINES,
    WF_SINES,
    WF_SECULAR_REALS
};
enum { WF_SORTED_PLACES, WF_PLACES, WF_FIRSTS, WF_SECONDS, WF_COUNTS, WF_SECULAR_INTEGERS };

#endif
