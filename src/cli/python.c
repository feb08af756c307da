// `plot` and `thresholds` live in the Python package.
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/commands.h"

// With -m, a missing package would be a bare "No module named rlreach".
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

Status hand_over_to_python(char **program_words, Error *error) {
    size_t count = 0;
    while (program_words[count])
        count++;
    char **words = calloc(count + 3, sizeof *words), beside[PATH_MAX];
    if (!words)
        return OUT_OF_MEMORY(error);
    words[0] = (char *)find_python(program_words[0], beside);
    words[1] = "-c";
    words[2] = start;
    memcpy(words + 3, program_words + 1, count * sizeof *words);
    execvp(words[0], words);
    Status status = FAIL(error, "%s needs Python, but %s would not start: %s", program_words[1],
                         words[0], strerror(errno));
    free(words);
    return status;
}
