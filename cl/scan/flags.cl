/* Flags of one byte each, as bits. */

/* Bit i is set where byte i of the word is not zero. */
DEVICE uint bits_of_word(uint word)
{
    uint tops = (word | ((word & 0x7f7f7f7f) + 0x7f7f7f7f)) & 0x80808080;
    return tops * 0x00204081 >> 28;
}

/* The same for 16 flags at an address that is a multiple of 16. */
DEVICE uint load_16_flags(global const uchar *flags)
{
    uint4 words = *(global const uint4 *)flags;
    return bits_of_word(words.x) | bits_of_word(words.y) << 4 | bits_of_word(words.z) << 8 |
           bits_of_word(words.w) << 12;
}
