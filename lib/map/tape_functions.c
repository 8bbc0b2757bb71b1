/* The functions that a tape can call. Those of floats are computed in double, and rounded. */
#include <math.h>

#include "lib/map/tape_parser.h"

static double is_nan(double x)
{
    return isnan(x) != 0;
}
static double is_infinite(double x)
{
    return isinf(x) != 0;
}
static double is_finite(double x)
{
    return isfinite(x) != 0;
}
static double has_sign(double x)
{
    return signbit(x) != 0;
}
static double scaled(double x, double power)
{
    return ldexp(x, (int)fmin(fmax(power, -0x1p20), 0x1p20));
}
static double next_float(double x, double toward)
{
    return nextafterf((float)x, (float)toward);
}

static double exponent_of(double x)
{
    int exponent = 0;
    (void)frexp(x, &exponent);
    return exponent;
}

static double mantissa_of(double x)
{
    int exponent = 0;
    return frexp(x, &exponent);
}

static const struct {
    const char *name;
    double (*function)(double);
} unaries[] = {
    {"acos", acos},       {"acosh", acosh},  {"asin", asin},         {"asinh", asinh},
    {"atan", atan},       {"atanh", atanh},  {"cbrt", cbrt},         {"ceil", ceil},
    {"cos", cos},         {"cosh", cosh},    {"erf", erf},           {"erfc", erfc},
    {"exp", exp},         {"exp2", exp2},    {"expm1", expm1},       {"fabs", fabs},
    {"floor", floor},     {"log", log},      {"log10", log10},       {"log1p", log1p},
    {"log2", log2},       {"rint", rint},    {"round", round},       {"sin", sin},
    {"sinh", sinh},       {"sqrt", sqrt},    {"tan", tan},           {"tanh", tanh},
    {"trunc", trunc},     {"isnan", is_nan}, {"isinf", is_infinite}, {"isfinite", is_finite},
    {"signbit", has_sign}};

static const struct {
    const char *name;
    double (*function)(double, double);
} binaries[] = {{"atan2", atan2}, {"copysign", copysign}, {"fmax", fmax},           {"fmin", fmin},
                {"fmod", fmod},   {"hypot", hypot},       {"nextafter", nextafter}, {"pow", pow}};

static const char *const complex_names[] = {
    [TAPE_CADD] = "weft_cadd",  [TAPE_CSUB] = "weft_csub", [TAPE_CMUL] = "weft_cmul",
    [TAPE_CDIV] = "weft_cdiv",  [TAPE_CEXP] = "weft_cexp", [TAPE_CLOG] = "weft_clog",
    [TAPE_CSQRT] = "weft_csqrt"};

static weft_dtype real_type(weft_dtype type)
{
    return type == WEFT_F32 ? WEFT_F32 : WEFT_F64;
}

static tape_value unary(tape_parser *p, double (*function)(double), tape_value x, weft_dtype result)
{
    x = wf_tape_convert(p, x, real_type(x.type));
    tape_instruction call = {TAPE_UNARY, .a = x.at, .unary = function};
    return wf_tape_convert(p, wf_tape_emit(p, WEFT_F64, call), result);
}

static tape_value binary(tape_parser *p, double (*function)(double, double), tape_value x,
                         tape_value y)
{
    weft_dtype type = real_type(wf_tape_common(x.type, y.type));
    x = wf_tape_convert(p, x, type);
    y = wf_tape_convert(p, y, type);
    function = function == nextafter && type == WEFT_F32 ? next_float : function;
    tape_instruction call = {TAPE_BINARY, .a = x.at, .b = y.at, .binary = function};
    return wf_tape_convert(p, wf_tape_emit(p, WEFT_F64, call), type);
}

static tape_value make_complex(tape_parser *p, weft_dtype type, tape_value re, tape_value im)
{
    re = wf_tape_convert(p, re, wf_real_dtype(type));
    im = wf_tape_convert(p, im, wf_real_dtype(type));
    tape_value z = wf_tape_reserve(p, type);
    wf_tape_append(p, (tape_instruction){TAPE_MOVE, .to = z.at, .a = re.at});
    wf_tape_append(p, (tape_instruction){TAPE_MOVE, .to = z.at + 1, .a = im.at});
    return z;
}

static tape_value call_complex(tape_parser *p, const wf_token *name, int count, tape_value z,
                               tape_value last)
{
    tape_value re = wf_tape_part(z, 0), im = wf_tape_part(z, 1);
    if (count == 1 && wf_is(name, "weft_cabs"))
        return binary(p, hypot, re, im);
    if (count == 1 && wf_is(name, "weft_cconj"))
        return make_complex(
            p, z.type, re, wf_tape_combine(p, TAPE_MULTIPLY, im, wf_tape_integer(p, WEFT_I32, -1)));
    if (count == 2 && wf_is(name, "weft_cscale")) {
        last = wf_tape_convert(p, last, re.type);
        re = wf_tape_combine(p, TAPE_MULTIPLY, re, last);
        return make_complex(p, z.type, re, wf_tape_combine(p, TAPE_MULTIPLY, im, last));
    }
    for (tape_complex_op k = TAPE_CADD; k <= TAPE_CSQRT; k++)
        if (wf_is(name, complex_names[k]) && count == 1 + (k <= TAPE_CDIV) && last.type == z.type) {
            tape_instruction call = {TAPE_COMPLEX, .a = z.at, .b = last.at, .function = k};
            tape_value exact = wf_tape_emit(p, WEFT_C128, call);
            return make_complex(p, z.type, wf_tape_part(exact, 0), wf_tape_part(exact, 1));
        }
    return wf_tape_fail(p);
}

static tape_value call_with_two(tape_parser *p, const wf_token *name, tape_value x, tape_value y)
{
    if (wf_is_among(name, " weft_make_c64 weft_make_c128 "))
        return make_complex(p, wf_is(name, "weft_make_c64") ? WEFT_C64 : WEFT_C128, x, y);
    if (wf_is(name, "ldexp"))
        return binary(p, scaled, x, wf_tape_convert(p, y, real_type(x.type)));
    if (wf_is(name, "frexp")) {
        tape_value mantissa = unary(p, mantissa_of, x, real_type(x.type));
        wf_tape_assign(p, y, unary(p, exponent_of, x, WEFT_I32));
        return mantissa;
    }
    for (int i = 0; i < WF_COUNT(binaries); i++)
        if (wf_is(name, binaries[i].name))
            return binary(p, binaries[i].function, x, y);
    return wf_tape_fail(p);
}

tape_value wf_tape_call(tape_parser *p, const wf_token *name, int count, const tape_value *args)
{
    if (wf_is_complex(args[0].type))
        return call_complex(p, name, count, args[0], args[count - 1]);
    if (count == 2)
        return call_with_two(p, name, args[0], args[1]);
    bool tests = wf_is_among(name, " isnan isinf isfinite signbit ");
    for (int i = 0; i < WF_COUNT(unaries); i++)
        if (wf_is(name, unaries[i].name))
            return unary(p, unaries[i].function, args[0],
                         tests ? WEFT_BOOL : real_type(args[0].type));
    return wf_tape_fail(p);
}
