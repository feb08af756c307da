// One case's answers, in words and numbers.
#ifndef CLI_EXPLAIN_H
#define CLI_EXPLAIN_H

#include "config/schema.h"

typedef struct {
    Model model;
    bool has[END_OF_MAPS];
    double values[END_OF_MAPS]; // by field
} Answer;

void print_explanation(const Answer answers[], size_t count);
void print_json(const Answer answers[], size_t count);

#endif
