/* Transposes elements of T's size in squares of 4 by 4, which pass through registers. Only their
 * bits are moved. Gives the number of rows done, which leaves fewer than 4. */
WF_VECTORIZED static int64_t TYPED(turn)(char *to, int64_t to_pitch, const char *from,
                                         int64_t from_pitch, int64_t rows, int64_t columns)
{
    typedef T four __attribute__((vector_size(4 * sizeof(T))));
    const int64_t bytes = sizeof(T);
    int64_t i = 0;
    for (; i + 4 <= rows; i += 4) {
        int64_t j = 0;
        for (; j + 4 <= columns; j += 4) {
            four v[4];
            /* A processor does not follow this many streams by itself. Of each four columns, and
             * each four rows, one asks for the line that it will need next. */
            __builtin_prefetch(from + ((j + i / 4 % 4) * from_pitch + i) * bytes + 2 * LINE_BYTES);
            __builtin_prefetch(to + ((i + j / 4 % 4) * to_pitch + j) * bytes + 2 * LINE_BYTES, 1);
#pragma GCC unroll 4
            for (int k = 0; k < 4; k++)
                memcpy(&v[k], from + ((j + k) * from_pitch + i) * bytes, sizeof(four));
            const four pairs[] = {SHUFFLE(v[0], v[1], 0, 4, 2, 6), SHUFFLE(v[0], v[1], 1, 5, 3, 7),
                                  SHUFFLE(v[2], v[3], 0, 4, 2, 6), SHUFFLE(v[2], v[3], 1, 5, 3, 7)};
#pragma GCC unroll 4
            for (int k = 0; k < 4; k++) {
                four a = pairs[k % 2], b = pairs[2 + k % 2];
                four line = k < 2 ? SHUFFLE(a, b, 0, 1, 4, 5) : SHUFFLE(a, b, 2, 3, 6, 7);
                memcpy(to + ((i + k) * to_pitch + j) * bytes, &line, sizeof line);
            }
        }
        for (; j < columns; j++)
            for (int k = 0; k < 4; k++)
                memcpy(to + ((i + k) * to_pitch + j) * bytes,
                       from + (j * from_pitch + i + k) * bytes, sizeof(T));
    }
    return i;
}
