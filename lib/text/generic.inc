/* Functions of any real types, for gcc and clang. Each argument is evaluated once. */
#define min(a, b)                                                                                  \
    ({                                                                                             \
        __auto_type wf_a = +(a);                                                                   \
        __auto_type wf_b = +(b);                                                                   \
        wf_b < wf_a ? wf_b : wf_a;                                                                 \
    })
#define max(a, b)                                                                                  \
    ({                                                                                             \
        __auto_type wf_a = +(a);                                                                   \
        __auto_type wf_b = +(b);                                                                   \
        wf_a < wf_b ? wf_b : wf_a;                                                                 \
    })
#define abs(a)                                                                                     \
    ({                                                                                             \
        __auto_type wf_a = +(a);                                                                   \
        wf_a <= 0 ? 0 - wf_a : wf_a;                                                               \
    })

/* For lib/text/math.inc. A conditional converts to the type that its two sides have in common. */
#define WF_COMMON(chosen, others) wf_real(1 ? (chosen) : (others))
#define WF_BINARY(name, a, b)                                                                      \
    ({                                                                                             \
        __auto_type wf_a = (a);                                                                    \
        __auto_type wf_b = (b);                                                                    \
        name(WF_COMMON(wf_a, wf_b), WF_COMMON(wf_b, wf_a));                                        \
    })
#define WF_FMA(a, b, c)                                                                            \
    ({                                                                                             \
        __auto_type wf_a = (a);                                                                    \
        __auto_type wf_b = (b);                                                                    \
        __auto_type wf_c = (c);                                                                    \
        fma(WF_COMMON(wf_a, wf_b + wf_c), WF_COMMON(wf_b, wf_a + wf_c),                            \
            WF_COMMON(wf_c, wf_a + wf_b));                                                         \
    })

#define WF_LITERAL(type) (type)
