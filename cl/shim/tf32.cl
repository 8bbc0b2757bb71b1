/* TF32 numbers: floats with 11 significant bits. */

DEVICE float tf32_head(float x)
{
    return as_float(as_uint(x) & 0xffffe000u);
}

DEVICE float tf32_nearest(float x)
{
    return isnan(x) ? NAN : tf32_head(as_float(as_uint(x) + 0x1000u));
}
