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
#pragma GCC unroll 4
            for (int k = 0; k < 4; k++)
                memcpy(&v[k], from + ((j + k) * from_pitch + i) * bytes, sizeof(four));
            const four pairs[] = {{v[0][0], v[1][0], v[0][2], v[1][2]},
                                  {v[0][1], v[1][1], v[0][3], v[1][3]},
                                  {v[2][0], v[3][0], v[2][2], v[3][2]},
                                  {v[2][1], v[3][1], v[2][3], v[3][3]}};
#pragma GCC unroll 4
            for (int k = 0; k < 4; k++) {
                four a = pairs[k % 2], b = pairs[2 + k % 2];
                four line = {a[k & 2], a[(k & 2) + 1], b[k & 2], b[(k & 2) + 1]};
                memcpy(to + ((i + k) * to_pitch + j) * bytes, &line, sizeof line);
            }
        }
        for (; j < columns; j++)
            move_elements(to + (i * to_pitch + j) * bytes, to_pitch,
                          from + (j * from_pitch + i) * bytes, 1, 4, bytes);
    }
    return i;
}
