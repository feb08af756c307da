// The mix is a ridge regression. With more kin than axes, it is solved for the three axes.
#include "model/flown/blend.h"

#include "model/flown/number_spans.h"

#define LEFT_OUT_ODDS 0.3f // for each of the kin, so that two blends of the same ones differ
#define LEAST_RIDGE 0.002f // of the miss squared
#define MOST_RIDGE 0.02f
#define LEAST_STEPS_SQUARED 0.05f
#define FAR_STEPS_SQUARED 5.0f // past these two, a difference says less and less about a slope
#define FAR_MISSES_SQUARED 5.0f
#define SOLVER_PASSES 20

// What one of the kin tells.
typedef struct {
    float shift[3]; // uu, of its shortfall from the attempt's
    float weight;
} Lesson;

static float dot3(const float a[3], const float b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// The gap, made as long as the miss, so that the miss's penalties count too.
static void shortfall_of(const Outcome *outcome, float shortfall[3]) {
    float stretch = outcome->miss / (sqrtf(dot3(outcome->gap, outcome->gap)) + 1e-3f);
    for (int axis = 0; axis < 3; axis++)
        shortfall[axis] = outcome->gap[axis] * stretch;
}

static float steps_squared(const Tactic *a, const Tactic *b) {
    float sum = 0;
    for (int number = 0; number < TACTIC_SIZE; number++) {
        float step = number_spans[number].step;
        float steps = step > 0 ? (a->numbers[number] - b->numbers[number]) / step : 0;
        sum += steps * steps;
    }
    return sum;
}

static Lesson lesson_of(const Attempt *other, const Attempt *attempt, const float shortfall[3]) {
    Lesson lesson;
    shortfall_of(&other->outcome, lesson.shift);
    for (int axis = 0; axis < 3; axis++)
        lesson.shift[axis] -= shortfall[axis];
    float miss = attempt->outcome.miss, apart = steps_squared(&other->tactic, &attempt->tactic);
    float stray = 1 + dot3(lesson.shift, lesson.shift) / (FAR_MISSES_SQUARED * miss * miss);
    lesson.weight =
        1 / ((apart + LEAST_STEPS_SQUARED) * (1 + apart / FAR_STEPS_SQUARED) * stray * stray);
    return lesson;
}

// The pull whose dot product with a lesson's shift, times its weight, is that lesson's share.
static void find_pull(float pull[3], const Lesson lessons[], int count, const float shortfall[3],
                      float ridge) {
    float spread[3][3] = {{ridge, 0, 0}, {0, ridge, 0}, {0, 0, ridge}};
    for (int i = 0; i < count; i++)
        for (int row = 0; row < 3; row++)
            for (int column = 0; column < 3; column++)
                spread[row][column] +=
                    lessons[i].weight * lessons[i].shift[row] * lessons[i].shift[column];
    pull[0] = pull[1] = pull[2] = 0;
    for (int pass = 0; pass < SOLVER_PASSES; pass++)
        for (int row = 0; row < 3; row++)
            pull[row] -= (shortfall[row] + dot3(spread[row], pull)) / spread[row][row];
}

void PER_ISA(blend_tactic)(Attempt *attempt, const Attempt *const kin[], int count, Dice *dice) {
    float shortfall[3], pull[3], changes[TACTIC_SIZE] = {0}, *numbers = attempt->tactic.numbers;
    Lesson lessons[MOST_KIN];
    shortfall_of(&attempt->outcome, shortfall);
    for (int i = 0; i < count; i++)
        lessons[i] =
            roll_dice(dice) < LEFT_OUT_ODDS ? (Lesson){0} : lesson_of(kin[i], attempt, shortfall);
    float draw = roll_dice(dice), miss = attempt->outcome.miss;
    float ridge = (LEAST_RIDGE + (MOST_RIDGE - LEAST_RIDGE) * draw * draw * draw) * miss * miss;
    find_pull(pull, lessons, count, shortfall, ridge);
    for (int i = 0; i < count; i++) {
        float share = lessons[i].weight * dot3(lessons[i].shift, pull);
        for (int number = 0; number < TACTIC_SIZE; number++)
            changes[number] += share * (kin[i]->tactic.numbers[number] - numbers[number]);
    }
    for (int number = 0; number < TACTIC_SIZE; number++)
        if (number_spans[number].step > 0 && changes[number] != 0)
            change_number(numbers, number, changes[number]);
}
