/* The macros that an OpenCL compiler knows beforehand. Weft preprocesses a source itself, so its
 * conditions must see them too. */
#include <string.h>

#include "lib/launch/translate.h"

typedef struct {
    const char *name, *value;
} definition;

static const definition of_integers[] = {{"CHAR_BIT", "8"},
                                         {"CHAR_MAX", "127"},
                                         {"CHAR_MIN", "(-128)"},
                                         {"SCHAR_MAX", "127"},
                                         {"SCHAR_MIN", "(-128)"},
                                         {"UCHAR_MAX", "255"},
                                         {"SHRT_MAX", "32767"},
                                         {"SHRT_MIN", "(-32768)"},
                                         {"USHRT_MAX", "65535"},
                                         {"INT_MAX", "2147483647"},
                                         {"INT_MIN", "(-2147483647 - 1)"},
                                         {"UINT_MAX", "4294967295U"},
                                         {"LONG_MAX", "9223372036854775807L"},
                                         {"LONG_MIN", "(-9223372036854775807L - 1)"},
                                         {"ULONG_MAX", "18446744073709551615UL"},
                                         {NULL, NULL}};

static const definition of_mathematics[] = {
    {"M_E", "2.7182818284590452354"},         {"M_LOG2E", "1.4426950408889634074"},
    {"M_LOG10E", "0.43429448190325182765"},   {"M_LN2", "0.69314718055994530942"},
    {"M_LN10", "2.30258509299404568402"},     {"M_PI", "3.14159265358979323846"},
    {"M_PI_2", "1.57079632679489661923"},     {"M_PI_4", "0.78539816339744830962"},
    {"M_1_PI", "0.31830988618379067154"},     {"M_2_PI", "0.63661977236758134308"},
    {"M_2_SQRTPI", "1.12837916709551257390"}, {"M_SQRT2", "1.41421356237309504880"},
    {"M_SQRT1_2", "0.70710678118654752440"},  {NULL, NULL}};

static const definition of_opencl[] = {{"__OPENCL_VERSION__", "120"},
                                       {"__OPENCL_C_VERSION__", "120"},
                                       {"CL_VERSION_1_0", "100"},
                                       {"CL_VERSION_1_1", "110"},
                                       {"CL_VERSION_1_2", "120"},
                                       {"__ENDIAN_LITTLE__", "1"},
                                       {"FLT_DIG", "6"},
                                       {"FLT_MANT_DIG", "24"},
                                       {"FLT_MAX_10_EXP", "38"},
                                       {"FLT_MAX_EXP", "128"},
                                       {"FLT_MIN_10_EXP", "(-37)"},
                                       {"FLT_MIN_EXP", "(-125)"},
                                       {"FLT_RADIX", "2"},
                                       {NULL, NULL}};

static const definition of_fp64[] = {{"DBL_DIG", "15"},
                                     {"DBL_MANT_DIG", "53"},
                                     {"DBL_MAX_10_EXP", "308"},
                                     {"DBL_MAX_EXP", "1024"},
                                     {"DBL_MIN_10_EXP", "(-307)"},
                                     {"DBL_MIN_EXP", "(-1021)"},
                                     {NULL, NULL}};

static const char *define(reader *r, const char *text, const char *name, const char *value)
{
    return wf_read_text(r, "%s#define %s %s\n", text, name, value);
}

static const char *define_all(reader *r, const char *text, const definition *list)
{
    for (; list->name; list++)
        text = define(r, text, list->name, list->value);
    return text;
}

/* Names with spaces between. Without a value each stands for itself, and so reaches the compiler.
 */
static const char *define_names(reader *r, const char *text, const char *names, const char *value)
{
    for (names += strspn(names, " "); *names; names += strspn(names, " ")) {
        const char *name = wf_read_text(r, "%.*s", (int)strcspn(names, " "), names);
        text = define(r, text, name, value ? value : name);
        names += strlen(name);
    }
    return text;
}

const char *wf_macros_of_opencl(reader *r, wf_target target, bool fast_math)
{
    const char *text = define_all(r, define_all(r, "", of_opencl), of_integers);
    text = define_names(r, text,
                        "INFINITY NAN MAXFLOAT HUGE_VALF FLT_MAX FLT_MIN FLT_EPSILON FP_ILOGB0 "
                        "FP_ILOGBNAN CLK_LOCAL_MEM_FENCE CLK_GLOBAL_MEM_FENCE",
                        NULL);
    for (const definition *d = of_mathematics; d->name; d++)
        text = define_names(
            r, text, wf_read_text(r, "%s_F %s", d->name, target.has_fp64 ? d->name : ""), NULL);
    text = define_names(r, text, target.extensions ? target.extensions : "", "1");
    text = define_names(r, text, fast_math ? "__FAST_RELAXED_MATH__" : "", "1");
    if (!target.has_fp64)
        return wf_read_text(r, "%s#undef cl_khr_fp64\n", text);
    text = define_names(r, define_all(r, text, of_fp64), "cl_khr_fp64", "1");
    return define_names(r, text, "HUGE_VAL DBL_MAX DBL_MIN DBL_EPSILON", NULL);
}
