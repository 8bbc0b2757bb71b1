/* A pointer to global memory that converts to one of any type, as C's void * does. */
#ifdef __CUDACC__
struct any_pointer {
    char *address;
    template <typename To> __device__ operator To *() const
    {
        return (To *)address;
    }
};
#define ANY_POINTER(address) (any_pointer{address})
#else
#define ANY_POINTER(address) ((global void *)(address))
#endif
