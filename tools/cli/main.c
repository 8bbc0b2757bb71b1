/* The `weft` command. */
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/cli/commands.h"

enum { EXIT_USAGE = 2 };

static const char usage[] =
    "Usage: weft devices                        list the devices\n"
    "       weft check [OPTION]... [FILTER]...  test the operations on a device\n"
    "       weft bench [OPTION]... [FILTER]...  time the main operations on a device\n"
    "       weft tune [OPTION]... [FILTER]...   find a device's best tile sizes, for later runs\n"
    "       weft solve [OPTION]... A.mtx [b]    solve a sparse system; see weft solve --help\n"
    "       weft kernels [OPTION]... FILE.cu    say which CUDA kernels build; see weft kernels "
    "--help\n"
    "       weft --version\n"
    "\n"
    "A case runs if its name holds a FILTER.\n"
    "  -d, --device NAME      cpu, gpu, gpu:N, opencl, opencl:N, cuda, cuda:N or a UUID\n"
    "                         (default: $WEFT_DEVICE, else the best GPU, else cpu)\n"
    "  -p, --provider OP:NAME prefer a provider, such as gemm:clblast; check fails if it\n"
    "                         served no case\n"
    "  -q, --quiet            check: print failures only\n"
    "      --all              check: run every case, not a sample. A FILTER, --family,\n"
    "                         --part and --provider also choose among all the cases\n"
    "      --family NAME      check: run the cases of one family, such as fft or linalg\n"
    "      --part I/N         check: run the I-th of N shares, for processes side by side\n"
    "  -j, --jobs N           check: run N cases at a time, up to 16 (default: one a core)\n"
    "      --small            bench, tune: the sizes used for a CPU, on a GPU too\n";

bool is_wanted(const command_line *line, const char *name)
{
    bool wanted = line->word_count == 0;
    for (int i = 0; i < line->word_count; i++)
        wanted |= strstr(name, line->words[i]) != NULL;
    return wanted;
}

weft_context *open_device(const command_line *line, weft_device_info *device)
{
    weft_context *ctx = NULL;
    if (weft_open(line->device, &ctx) != WEFT_OK || weft_device_of(ctx, device) != WEFT_OK ||
        (line->provider && weft_prefer(ctx, line->provider) != WEFT_OK)) {
        fprintf(stderr, "%s\n", weft_last_error());
        weft_close(ctx);
        return NULL;
    }
    printf("%s: %s\n", device->id, device->name);
    return ctx;
}

static bool read_part(const char *text, command_line *line)
{
    char *end = NULL;
    long part = strtol(text, &end, 10);
    long parts = *end == '/' ? strtol(end + 1, &end, 10) : 0;
    line->part = (int)part - 1;
    line->parts = (int)parts;
    return !*end && part >= 1 && part <= parts && parts <= INT32_MAX;
}

static bool read_jobs(const char *text, command_line *line)
{
    char *end = NULL;
    long jobs = strtol(text, &end, 10);
    line->jobs = (int)jobs;
    return !*end && jobs >= 1 && jobs <= MOST_JOBS;
}

static int refuse(const char *what, const char *word)
{
    if (what)
        fprintf(stderr, "weft: %s: %s\n", what, word);
    fputs(usage, stderr);
    return EXIT_USAGE;
}

int main(int argc, char **argv)
{
    static const struct option options[] = {{"device", required_argument, NULL, 'd'},
                                            {"provider", required_argument, NULL, 'p'},
                                            {"part", required_argument, NULL, 'P'},
                                            {"quiet", no_argument, NULL, 'q'},
                                            {"small", no_argument, NULL, 's'},
                                            {"help", no_argument, NULL, 'h'},
                                            {"all", no_argument, NULL, 'a'},
                                            {"family", required_argument, NULL, 'f'},
                                            {"version", no_argument, NULL, 'V'},
                                            {"jobs", required_argument, NULL, 'j'},
                                            {NULL, 0, NULL, 0}};
    static const struct {
        const char *name;
        int (*run)(const command_line *line);
    } commands[] = {
        {"devices", run_devices}, {"check", run_check}, {"bench", run_bench}, {"tune", run_tune}};

    if (argc > 1 && strcmp(argv[1], "solve") == 0)
        return run_solve(argc, argv);
    if (argc > 1 && strcmp(argv[1], "kernels") == 0)
        return run_kernels(argc - 1, argv + 1);
    command_line line = {0};
    for (int option; (option = getopt_long(argc, argv, "d:p:j:qh", options, NULL)) != -1;) {
        if (option == 'h')
            return fputs(usage, stdout) < 0;
        if (option == 'V')
            return printf("weft %s\n", weft_version()) < 0;
        if (option == '?')
            return refuse(NULL, NULL);
        if (option == 'P' && !read_part(optarg, &line))
            return refuse("--part takes I/N, with I from 1 to N", optarg);
        if (option == 'j' && !read_jobs(optarg, &line))
            return refuse("--jobs takes a number from 1 to 16", optarg);
        line.device = option == 'd' ? optarg : line.device;
        line.provider = option == 'p' ? optarg : line.provider;
        line.family = option == 'f' ? optarg : line.family;
        line.all |= option == 'a';
        line.quiet |= option == 'q';
        line.small |= option == 's';
    }
    if (optind == argc)
        return refuse(NULL, NULL);
    line.words = argv + optind + 1;
    line.word_count = argc - optind - 1;
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++)
        if (strcmp(argv[optind], commands[i].name) == 0)
            return commands[i].run(&line);
    return refuse("no such command", argv[optind]);
}
