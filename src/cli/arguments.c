#include "cli/arguments.h"

#include <getopt.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "config/schema.h"

static const struct option options[] = {
    {"output", required_argument, NULL, 'o'},  {"shard", required_argument, NULL, 's'},
    {"threads", required_argument, NULL, 't'}, {"force", no_argument, NULL, 'f'},
    {"dry-run", no_argument, NULL, 'd'},       {"quiet", no_argument, NULL, 'q'},
    {"json", no_argument, NULL, 'j'},          {0},
};

bool parse_int(const char *text, int *value) {
    double number;
    if (!text || !parse_plain_number(text, &number) || number != floor(number) ||
        fabs(number) > INT_MAX)
        return false;
    *value = (int)number;
    return true;
}

bool read_variable(const char *name, int *value) {
    return parse_int(getenv(name), value);
}

// C libraries differ in what getopt returns for a word such as --force=1.
static Status check_for_needless_value(const char *word, Error *error) {
    const char *equals = strncmp(word, "--", 2) == 0 ? strchr(word, '=') : NULL;
    for (const struct option *known = options; equals && known->name; known++)
        if (known->val == optopt && known->has_arg == no_argument &&
            strncmp(word + 2, known->name, (size_t)(equals - word - 2)) == 0)
            return REFUSE(error, NOWHERE, "--%s takes no value", known->name);
    return RLREACH_OK;
}

static Status refuse_option(char **argv, int option, Error *error) {
    for (const struct option *known = options; known->name; known++)
        if (known->val == option)
            return REFUSE(error, NOWHERE, "%s takes no --%s", argv[-1], known->name);
    // For a letter within a word such as -fx, optind has not moved yet, so the letter is named.
    char letter[] = {'-', (char)optopt, '\0'};
    return REFUSE(error, NOWHERE, "unknown option %.80s; see `rlreach %s --help`",
                  optopt ? letter : argv[optind - 2], argv[-1]);
}

static Status take_option(Arguments *arguments, int option, Error *error) {
    if (option == 't' && (!parse_int(optarg, &arguments->threads) || arguments->threads < 1))
        return REFUSE(error, NOWHERE, "--threads needs a whole number from 1, not `%.80s`", optarg);
    arguments->output = option == 'o' ? optarg : arguments->output;
    arguments->shard = option == 's' ? optarg : arguments->shard;
    arguments->force |= option == 'f';
    arguments->dry_run |= option == 'd';
    arguments->quiet |= option == 'q';
    arguments->json |= option == 'j';
    return RLREACH_OK;
}

Status parse_arguments(int count, char **argv, const char *allowed, Arguments *arguments,
                       Error *error) {
    *arguments = (Arguments){0};
    opterr = 0;
    // getopt skips the first word, so it is given the command's name, which lies at argv[-1].
    for (int option; (option = getopt_long(count + 1, argv - 1, ":o:fq", options, NULL)) != -1;) {
        if (option == ':' || option == '?')
            TRY(check_for_needless_value(argv[optind - 2], error));
        if (option == ':')
            return REFUSE(error, NOWHERE, "%s needs a value", argv[optind - 2]);
        if (!strchr(allowed, option))
            return refuse_option(argv, option, error);
        TRY(take_option(arguments, option, error));
    }
    arguments->operands = argv + optind - 1;
    arguments->operand_count = count + 1 - optind;
    return RLREACH_OK;
}

Status run_with_config(Status (*command)(rlreach_config *, const Arguments *, Error *), int count,
                       char **argv, const char *allowed, Error *error) {
    Arguments arguments;
    TRY(parse_arguments(count, argv, allowed, &arguments, error));
    rlreach_config *config = rlreach_config_new();
    Status status = config ? command(config, &arguments, error) : OUT_OF_MEMORY(error);
    rlreach_config_free(config);
    return status;
}

typedef struct {
    char text[128];
} Name;

static Name name_in(const char *word) {
    Name name = {""};
    APPEND(name.text, "%.*s", (int)strcspn(word, "="), word);
    return name;
}

static bool same_setting(const char *a, const char *b) {
    const InputInfo *first = input_named(a), *second = input_named(b);
    return first && second ? first->field == second->field : same_name(a, b);
}

Status apply_assignments(rlreach_config *config, int count, char *const argv[], Error *error) {
    for (int i = 0; i < count; i++) {
        const char *equals = strchr(argv[i], '=');
        if (!equals || equals == argv[i])
            return REFUSE(error, NOWHERE,
                          "`%.80s` is not name=value, with no spaces around the =", argv[i]);
        Name name = name_in(argv[i]);
        for (int earlier = 0; earlier < i; earlier++)
            if (same_setting(name_in(argv[earlier]).text, name.text))
                return REFUSE(error, NOWHERE, "`%s` is given twice: %.80s and %.80s", name.text,
                              argv[earlier], argv[i]);
        TRY(rlreach_config_set(config, name.text, equals + 1, error));
    }
    return RLREACH_OK;
}
