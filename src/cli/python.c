// Starts Python for the commands that live in the Python package.
#include <stdlib.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/process.h"

// This does what `python -m rlreach` does, but says how to install a missing package.
static char start[] = "import importlib.util as util, runpy, sys\n"
                      "sys.path = [folder for folder in sys.path if folder]\n"
                      "if not util.find_spec('rlreach'):\n"
                      "    sys.exit(f'rlreach: this command needs the Python package, which "
                      "{sys.executable} lacks. '\n"
                      "             'In the checkout, run `make venv` or `pip install .`')\n"
                      "runpy.run_module('rlreach', run_name='__main__', alter_sys=True)\n";

static const char *find_python(const char *program, char room[PATH_BYTES]) {
    return read_environment("RLREACH_PYTHON", room) ? room : default_python(program, room);
}

Status hand_over_to_python(char **program_argv, Error *error) {
    size_t count = 0;
    while (program_argv[count])
        count++;
    char **argv = calloc(count + 3, sizeof *argv), room[PATH_BYTES];
    if (!argv)
        return OUT_OF_MEMORY(error);
    argv[0] = (char *)find_python(program_argv[0], room);
    argv[1] = "-c";
    argv[2] = start;
    memcpy(argv + 3, program_argv + 1, count * sizeof *argv);
    int failure = become_program(argv);
    Status status = FAIL(error, "%s needs Python, but %s would not start: %s", program_argv[1],
                         argv[0], strerror(failure));
    free(argv);
    return status;
}
