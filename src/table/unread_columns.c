#include "table/unread_columns.h"

#include <string.h>

#include "table/header_meaning.h"
#include "table/header_name.h"

#define SHORTEST_GUARDED_NAME 5 // shorter ones are one slip away from too many real words
#define MOST_NAMED 4            // look-alikes that a message lists before its `columns`

typedef struct {
    const Table *table;
    Meaning meanings[FIRST_MAP]; // of the inputs' own names, by field
    bool wanted[FIRST_MAP];
    bool holds_cars, holds_targets, holds_balls, holds_times;
    size_t found, unmatched;
    char named[256], columns[RLREACH_ERROR_SIZE];
} Search;

// Whether `a` is another way to give what `b` gives, so that nobody gives both.
static bool stands_for(Meaning a, Meaning b) {
    if (a.subject == OF_TARGET && a.quantity == POSITION && b.subject == OF_BALL)
        return true;
    if (a.subject == OF_BALL && b.subject == OF_TARGET)
        return true;
    return a.subject == b.subject &&
           ((a.quantity == ROTATION && b.quantity == QUATERNION) ||
            (a.quantity == QUATERNION && b.quantity == ROTATION) ||
            (a.quantity == SPEED && b.quantity == VELOCITY && b.part != PART_Z) ||
            (a.quantity == VELOCITY && a.part != PART_Z && b.quantity == SPEED));
}

static void mark_supplied(Search *search, Field field) {
    for (Field other = FIRST_INPUT; other < FIRST_MAP; other++)
        if (other == field || stands_for(search->meanings[field], search->meanings[other]))
            search->wanted[other] = false;
}

static void start_search(Search *search, const InputState states[]) {
    for (Field field = FIRST_INPUT; field < FIRST_MAP; field++) {
        search->meanings[field] = meaning_of(input_of(field)->name);
        search->wanted[field] = states[field] == INPUT_WANTED;
    }
    for (Field field = FIRST_INPUT; field < FIRST_MAP; field++)
        if (states[field] == INPUT_GIVEN)
            mark_supplied(search, field);

    const Table *table = search->table;
    for (size_t i = 0; i < table->column_count + table->unused_count; i++) {
        Meaning meaning = i < table->column_count
                              ? search->meanings[table->columns[i].input->field]
                              : meaning_of(table->unused[i - table->column_count]);
        search->holds_cars |= meaning.subject == OF_CAR;
        search->holds_targets |= meaning.subject == OF_TARGET;
        search->holds_balls |= meaning.subject == OF_BALL;
        search->holds_times |= meaning.quantity == TIME;
    }
}

static Status check_slip(const Search *search, const char *header, Error *error) {
    static const char *const real_words[] = {"seed", "jump", NULL};
    const GivenTable *given = search->table->given;
    HeaderName name = name_in_header(header);
    for (const InputInfo *input = input_infos; input->name; input++)
        if (search->wanted[input->field] && strlen(input->name) >= SHORTEST_GUARDED_NAME &&
            slips_between(name.text, input->name) == 1 && index_of_name(name.text, real_words) < 0)
            return REFUSE(error, ((Origin){given->path, 0}),
                          "the table %s has a column `%s`, and nothing supplies `%s`; mend the "
                          "header, or name the columns to read with `columns`",
                          given->name, name.text, input->name);
    return RLREACH_OK;
}

// At listed times a ball is a target.
static size_t list_ball_subjects(const Search *search, Subject subjects[2]) {
    subjects[0] = search->holds_times ? OF_TARGET : OF_BALL;
    subjects[1] = search->holds_times ? OF_BALL : OF_TARGET;
    return 2;
}

// Lists whose column it may be, the likeliest first, and returns how many there are.
static size_t list_subjects(const Search *search, Meaning meaning, Subject subjects[2]) {
    if (meaning.subject == OF_BALL)
        return list_ball_subjects(search, subjects);
    if (meaning.subject || meaning.quantity == TIME) {
        subjects[0] = meaning.subject;
        return 1;
    }
    if (search->holds_balls && !search->holds_cars)
        return list_ball_subjects(search, subjects);
    bool of_path = search->holds_times && (meaning.quantity == POSITION || search->holds_targets);
    bool target_first = of_path || search->wanted[F_TARGET_Z];
    subjects[0] = target_first && !search->holds_cars ? OF_TARGET : OF_CAR;
    subjects[1] = subjects[0] == OF_CAR ? OF_TARGET : OF_CAR;
    // Beside a car's other columns, a bare `x` is the target's only if there is no target yet.
    return search->holds_cars && !search->wanted[F_TARGET_Z] ? 1 : 2;
}

static Field field_that_means(const Search *search, Meaning meaning) {
    for (Field field = FIRST_INPUT; field < FIRST_MAP; field++) {
        Meaning own = search->meanings[field];
        if (own.subject == meaning.subject && own.quantity == meaning.quantity &&
            own.part == meaning.part)
            return field;
    }
    return NO_FIELD;
}

// No one input takes a column such as `rot_x` or `car_pos`, but it still shows what was meant. A
// word without a part is weaker evidence, so it counts only if the whole quantity is wanted.
static bool quantity_is_wanted(const Search *search, Meaning meaning) {
    Quantity quantity = meaning.quantity == QUATERNION ? ROTATION : meaning.quantity;
    size_t inputs = 0, wanted = 0;
    for (Field field = FIRST_INPUT; field < FIRST_MAP; field++) {
        Meaning own = search->meanings[field];
        bool is_part_of_it = own.subject == meaning.subject && own.quantity == quantity;
        inputs += is_part_of_it;
        wanted += is_part_of_it && search->wanted[field];
    }
    return wanted && (meaning.part || wanted == inputs);
}

// Quoted text is valid both in YAML and in Python, which is where most tables in memory come from.
static void append_name(Search *search, const char *name) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    const char *quote = search->table->given->in_memory || name[strspn(name, plain)] ? "\"" : "";
    APPEND(search->columns, "%s", quote);
    for (; *name; name++)
        APPEND(search->columns, strchr("\"\\", *name) ? "\\%c" : "%c", *name);
    APPEND(search->columns, "%s", quote);
}

static void suggest(Search *search, const InputInfo *input, const char *header) {
    APPEND(search->columns, "%s", *search->columns ? ", " : "");
    append_name(search, input->name);
    APPEND(search->columns, ": ");
    append_name(search, header);
}

static void note_look_alike(Search *search, const char *header, Field field, bool in_degrees) {
    if (search->found++ < MOST_NAMED)
        APPEND(search->named, "%s`%.50s`", *search->named ? ", " : "", header);
    search->unmatched += !field;
    if (!field)
        return;
    const InputInfo *input = input_of(field);
    suggest(search, in_degrees && input_in_degrees(input) ? input_in_degrees(input) : input,
            header);
    mark_supplied(search, field);
}

static void look_at(Search *search, const char *header) {
    Meaning meaning = meaning_of(header);
    Subject subjects[2];
    size_t count = meaning.quantity ? list_subjects(search, meaning, subjects) : 0;
    for (size_t i = 0; i < count; i++) {
        meaning.subject = subjects[i];
        Field field = field_that_means(search, meaning);
        if (field ? search->wanted[field] : quantity_is_wanted(search, meaning)) {
            note_look_alike(search, header, field, meaning.in_degrees);
            return;
        }
    }
}

static Status refuse_look_alikes(const Search *search, Error *error) {
    const GivenTable *given = search->table->given;
    char more[48] = "";
    if (search->found > MOST_NAMED)
        APPEND(more, " and %zu more", search->found - MOST_NAMED);
    return REFUSE(error, ((Origin){given->path, 0}),
                  "the table %s does not read %s%s, though %s. %sPut the "
                  "table under `file`, and name the columns to read beside it. Check this guess, "
                  "and its units:\n  %s: {%s}",
                  given->name, search->named, more,
                  search->found > 1 ? "they look like inputs" : "it looks like an input",
                  search->unmatched ? "A column that fits no one input is left out below, and may "
                                      "need converting. "
                                    : "",
                  given->in_memory ? "\"columns\"" : "columns", search->columns);
}

Status check_unread_columns(const Table *table, const InputState states[FIRST_MAP], Error *error) {
    if (table->given->choice_count || !table->unused_count)
        return RLREACH_OK;
    Search search = {table};
    start_search(&search, states);
    for (size_t i = 0; i < table->unused_count; i++)
        if (!meaning_of(table->unused[i]).quantity)
            TRY(check_slip(&search, table->unused[i], error));
    for (size_t i = 0; i < table->column_count; i++)
        if (table->columns[i].input != table->given->outcome.input)
            suggest(&search, table->columns[i].input, table->columns[i].header);
    for (size_t i = 0; i < table->unused_count; i++)
        look_at(&search, table->unused[i]);
    return search.found ? refuse_look_alikes(&search, error) : RLREACH_OK;
}
