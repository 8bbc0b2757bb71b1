/* Stands before the element function of a built-in operation, as close.inc stands after it.
 * lib/program/element.c defines the types WF_FROM and WF_TO, and some facts about each. */

/* Sets `to` from `from`, by weft_copy's rules. */
#if WF_TO_IS_COMPLEX && WF_FROM_IS_COMPLEX
#define WF_CONVERT(to, from) ((to).re = (WF_TO_PART)(from).re, (to).im = (WF_TO_PART)(from).im)
#elif WF_TO_IS_COMPLEX
#define WF_CONVERT(to, from) ((to).re = (WF_TO_PART)(from), (to).im = 0)
#elif WF_TO_IS_BOOL && WF_FROM_IS_COMPLEX
#define WF_CONVERT(to, from) ((to) = (from).re != 0 || (from).im != 0)
#elif WF_TO_IS_BOOL
#define WF_CONVERT(to, from) ((to) = (from) != 0)
#elif WF_TO_IS_WHOLE && !WF_FROM_IS_WHOLE
#define WF_CONVERT(to, from)                                                                       \
    ((to) = (from) != (from)                   ? (WF_TO)0                                          \
            : (from) >= (WF_FROM)WF_TO_HIGHEST ? (WF_TO)WF_TO_HIGHEST                              \
            : (from) <= (WF_FROM)WF_TO_LOWEST  ? (WF_TO)WF_TO_LOWEST                               \
                                               : (WF_TO)(from))
#else
#define WF_CONVERT(to, from) ((to) = (WF_TO)(from))
#endif
