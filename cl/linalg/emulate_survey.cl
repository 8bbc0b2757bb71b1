/* The range of each line of an operand, for emulate_plan.cl. A group owns SURVEYED lines, and the
 * work-items that share one take its steps in turn, in the operand's own ORDER. */
#include "cl/linalg/packed_source.cl"

#define MEMBERS (ITEMS / SURVEYED)
#define AT_ONCE 8
#define FRACTION_BITS 20 /* of a level */
#define NOT_FINITE 1024  /* the exponent of an infinity or a NaN */
#define NO_EXPONENT (-1100)

/* Of the numbers that are not zero. A level is a lower bound on a base-2 logarithm. */
typedef struct {
    double squares; /* in units of 4^top */
    long levels;
    int top, lowest_level, count;
} tally;

DEVICE tally tally_of(double x)
{
    /* The upper word of a normal double is such a level, plus the exponent's bias. */
    int lift = fabs(x) < DBL_MIN ? 64 : 0;
    long bits = as_long(lift ? fabs(x) * 0x1p64 : fabs(x));
    int level = (int)(bits >> 32) - ((1023 + lift) << FRACTION_BITS);
    double mantissa = as_double((bits & ((1L << 52) - 1)) | 1023L << 52);
    tally one = {mantissa * mantissa, level, level >> FRACTION_BITS, level, 1};
    tally none = {0, 0, NO_EXPONENT, NOT_FINITE << FRACTION_BITS, 0};
    return x == 0 ? none : one;
}

/* 4^-drop, or more where that is next to nothing. */
DEVICE double weight_of(int drop)
{
    return as_double((long)(1023 - 2 * min(drop, 200)) << 52);
}

DEVICE tally joined(tally a, tally b)
{
    int top = max(a.top, b.top);
    tally both = {fma(a.squares, weight_of(top - a.top), b.squares * weight_of(top - b.top)),
                  a.levels + b.levels, top, min(a.lowest_level, b.lowest_level), a.count + b.count};
    return both;
}

DEVICE line_survey conclude(tally t, int depth)
{
    line_survey of_zeros = {0, 0, 0, 0, 0}, unbounded = {0, depth, INFINITY, INFINITY, INFINITY};
    if (t.count == 0 || t.top >= NOT_FINITE)
        return t.count == 0 ? of_zeros : unbounded;
    /* The margin covers the roundings of the sum of squares. */
    int over_top = (int)((as_long(t.squares * 1.0001) >> 52) - 1023) / 2 + 1;
    float drops = (float)((double)t.count * (t.top + 1) - t.levels * 0x1p-20);
    line_survey line = {t.top + over_top, depth - t.count, drops, drops / depth + (over_top - 1),
                        (float)(t.top + over_top - t.lowest_level * 0x1p-20)};
    return line;
}

KERNEL(ITEMS)
void survey_lines(ARRAY(const operand, source), global line_survey *surveys, source_maps maps)
{
    SHARED tally tallies[SURVEYED][MEMBERS];
    uint parts = (uint)((maps.block.lines[SIDE] + SURVEYED - 1) / SURVEYED);
    uint matrix = (uint)GROUP / parts;
    int own = ORDER == WF_ALONG_DEPTH ? ITEM / MEMBERS : ITEM % SURVEYED;
    int member = ORDER == WF_ALONG_DEPTH ? ITEM % MEMBERS : ITEM / SURVEYED;
    offset line = (uint)GROUP % parts * SURVEYED + own;
    global const operand *from = source_matrix(START(source), &maps, matrix);

    tally t = tally_of(0);
    NO_UNROLL
    for (offset step = member; step < (offset)maps.block.depth; step += AT_ONCE * MEMBERS) {
        double x[AT_ONCE];
        UNROLL_FOR_GPU
        for (int i = 0; i < AT_ONCE; i++)
            x[i] = source_number(from, &maps, line, step + i * MEMBERS);
        UNROLL_FOR_GPU
        for (int i = 0; i < AT_ONCE; i++)
            t = joined(t, tally_of(x[i]));
    }
    tallies[own][member] = t;
    sync_group();
    if (member == 0 && line < maps.block.lines[SIDE]) {
        NO_UNROLL
        for (int other = 1; other < MEMBERS; other++)
            t = joined(t, tallies[own][other]);
        surveys[matrix * maps.block.lines[SIDE] + line] = conclude(t, (int)maps.block.depth);
    }
}
