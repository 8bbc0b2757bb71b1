/* V holds the VALUE_BYTES bytes that travel with a key; there may be none. A kernel that is given
 * no values to read takes the keys' columns. */
#if VALUE_BYTES == 16
typedef uint4 V;
#elif VALUE_BYTES == 8
typedef ulong V;
#elif VALUE_BYTES == 4
typedef uint V;
#elif VALUE_BYTES == 2
typedef ushort V;
#else
typedef uchar V;
#endif

#if VALUE_BYTES == 16
#define column_as_value(column) make_uint4(0, 0, 0, 0) /* no index is this wide */
#else
#define column_as_value(column) ((V)(column))
#endif
