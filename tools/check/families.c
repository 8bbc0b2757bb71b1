#include "tools/check/families.h"

#include <string.h>

void check_families(test_case *t)
{
    static const struct {
        const char *family;
        void (*run)(test_case *t);
    } parts[] = {
        {"copy", check_copy},
        {"linalg", check_gemm},
        {"linalg", check_blas},
        {"linalg", check_linalg},
        {"linalg", check_range},
        {"eig", check_eig},
        {"tensor", check_tensor},
        {"fft", check_fft},
        {"scan", check_scan},
        {"primitives", check_primitives},
        {"sort", check_sort},
        {"move", check_move},
        {"sparse", check_sparse},
        {"solvers", check_solvers},
        {"interpolate", check_interpolate},
        {"stencil", check_stencil},
        {"map", check_map},
        {"nd", check_nd},
        {"launch", check_launch},
        {"program", check_program},
    };
    for (int i = 0; i < COUNT(parts); i++)
        if (!t->family || strcmp(t->family, parts[i].family) == 0)
            parts[i].run(t);
}
