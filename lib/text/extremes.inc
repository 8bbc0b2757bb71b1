/* min, max and abs of any real types, for gcc and clang. Each argument is evaluated once. */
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
