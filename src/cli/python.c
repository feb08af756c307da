// Starts Python for `plot` and `thresholds`, which live in the Python package.
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/commands.h"

// This does what `python -m rlreach` does, but says how to install a missing package.
static char start[] = "import importlib.util as util, runpy, sys\n"
                      "sys.path = [folder for folder in sys.path if folder]\n"
                      "if not util.find_spec('rlreach'):\n"
                      "    sys.exit(f'rlreach: this command needs the Python package, which "
                      "{sys.executable} lacks. '\n"
                      "             'In the checkout, run `make venv` or `pip install .`')\n"
                      "runpy.run_module('rlreach', run_name='__main__', alter_sys=True)\n";

// A checkout's program has its virtual environment beside it.
static const char *find_python(const char *program, char beside[PATH_MAX]) {
    const char *chosen = getenv("RLREACH_PYTHON");
    if (chosen && *chosen)
        return chosen;
    if (!realpath("/proc/self/exe", beside) && !realpath(program, beside))
        return "python3";
    *strrchr(beside, '/') = '\0';
    append(beside, PATH_MAX, "/venv/bin/python");
    return access(beside, X_OK) == 0 ? beside : "python3";
}

Status hand_over_to_python(char **program_argv, Error *error) {
    size_t count = 0;
    while (program_argv[count])
        count++;
    char **argv = calloc(count + 3, sizeof *argv), beside[PATH_MAX];
    if (!argv)
        return OUT_OF_MEMORY(error);
    argv[0] = (char *)find_python(program_argv[0], beside);
    argv[1] = "-c";
    argv[2] = start;
    memcpy(argv + 3, program_argv + 1, count * sizeof *argv);
    execvp(argv[0], argv);
    Status status = FAIL(error, "%s needs Python, but %s would not start: %s", program_argv[1],
                         argv[0], strerror(errno));
    free(argv);
    return status;
}
