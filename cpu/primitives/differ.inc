static void TYPED(differ)(line a, line b, line out, int64_t count, bool negates)
{
    for (int64_t i = 0; i < count; i++) {
        const REAL *x = (const REAL *)((const T *)a.data + i * a.stride);
        const REAL *y = (const REAL *)((const T *)b.data + i * b.stride);
        bool differs = false;
        for (int part = 0; part <= IS_COMPLEX; part++)
            differs |= x[part] != y[part] && !(isnan((double)x[part]) && isnan((double)y[part]));
        out.data[i * out.stride] = (char)(differs != negates);
    }
}
