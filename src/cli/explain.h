// One case's answers, in words and numbers.
#ifndef CLI_EXPLAIN_H
#define CLI_EXPLAIN_H

#include "config/config.h"

typedef struct {
    Model model;
    bool has[FIELD_COUNT];
    float values[FIELD_COUNT];        // by field, as solve_every_map gives them
    bool car_outside, target_outside; // of the arena
} Answer;

// Solves the config's one case with this model, and finds what is needed to explain it.
Status find_answer(const Config *config, Model model, Answer *answer, Error *error);

// Prints each model's verdicts with their causes, and then every map with the models side by side.
void print_explanation(const Answer answers[], size_t count);

// Prints each model's maps as one line of JSON, with null for a number that is not finite.
void print_json(const Answer answers[], size_t count);

#endif
