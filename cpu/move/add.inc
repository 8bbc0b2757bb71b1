static void TYPED(add)(char *sums, const int64_t *places, line terms, int64_t count)
{
#if IS_INTEGER
    typedef uint64_t wide; /* which wraps */
#else
    typedef T wide;
#endif
    for (int64_t i = 0; i < count; i++)
        if (places[i] != NOWHERE) {
            T *sum = (T *)sums + places[i];
            *sum = (T)((wide)*sum + (wide)((const T *)terms.data)[i * terms.stride]);
        }
}
