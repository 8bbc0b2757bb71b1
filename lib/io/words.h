/* Text files of numbers, a line at a time and whatever the locale. */
#ifndef WF_IO_WORDS_H
#define WF_IO_WORDS_H

#include <locale.h>

#include "lib/io/io.h"

enum { WF_LONGEST_LINE = 1024, WF_KEPT_WORDS = 6 };

typedef struct {
    wf_input *input;
    locale_t locale;
    int64_t line_number;
    int count; /* of the line's words; 0 at the end of the file */
    char *words[WF_KEPT_WORDS];
    char line[WF_LONGEST_LINE + 1];
} wf_words;

/* Reads the first line that holds anything, and takes no part of it for a comment. */
weft_status wf_first_words(wf_words *text, wf_input *input);
/* Reads the next line that holds anything before a comment, which starts at one of `marks`. */
weft_status wf_next_words(wf_words *text, const char *marks);

/* These take numbers as C and Fortran write them. An integer may be written as a real, such as 3.0
 * or 1e+16. `what` names it in a message. */
weft_status wf_parse_real(const wf_words *text, int word, double *value);
weft_status wf_parse_integer(const wf_words *text, int word, const char *what, int64_t low,
                             int64_t high, int64_t *value);
weft_status wf_parse_unsigned(const wf_words *text, int word, uint64_t *value);

/* Fails with the file's name and the line's number in front of the message. */
#define wf_damaged(text, ...) (wf_complain(text, __VA_ARGS__), WEFT_ERROR_FORMAT)
void wf_complain(const wf_words *text, const char *format, ...) WF_PRINTF(2);

/* C's own locale, which lasts as long as the process; 0 if there is no memory for it. */
locale_t wf_plain_locale(void);

#endif
