/* The subcommands of `weft`. Each returns the program's exit status. */
#ifndef WEFT_CLI_COMMANDS_H
#define WEFT_CLI_COMMANDS_H

#include <stdbool.h>
#include <weft.h>

enum { MOST_JOBS = 16 };

typedef struct {
    const char *device;   /* NULL: the default */
    const char *provider; /* NULL: the default order */
    const char *family;   /* NULL: all */
    bool all, quiet, small;
    int part, parts;
    int jobs;       /* 0: as many as suit the machine */
    int word_count; /* of the arguments that are no options */
    char **words;
} command_line;

int run_devices(const command_line *line);
int run_check(const command_line *line);
int run_bench(const command_line *line);
int run_tune(const command_line *line);
/* These have options of their own. */
int run_kernels(int argc, char **argv);
int run_solve(int argc, char **argv);

/* Whether the name holds one of the filters, or there are none. */
bool is_wanted(const command_line *line, const char *name);

/* Opens the device and prints its name, or prints why not and returns NULL. */
weft_context *open_device(const command_line *line, weft_device_info *device);

#endif
