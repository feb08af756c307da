#include "model/flown/variation.h"

#include "model/flown/number_spans.h"

#define AIM_OFF_ODDS 0.2f      // of aiming off by about what the play missed by
#define NEW_APPROACH_ODDS 0.1f // of taking on another of the repertoire's approaches
#define LEAST_CHANGE 0.4f      // of a number's usual step
#define MOST_CHANGE 1.5f
#define MOST_NUMBERS_CHANGED 16

static int roll_below(Dice *dice, int count) {
    return (int)(roll_dice(dice) * (float)count);
}

// About a standard normal number.
static float roll_bell(Dice *dice) {
    float sum = roll_dice(dice);
    sum += roll_dice(dice);
    sum += roll_dice(dice);
    return 2 * sum - 3;
}

// The parts that a play has, as a set of NEEDS_ bits.
static unsigned parts_of(const float numbers[], const Errand *errand) {
    bool airborne = !on_ground(&errand->footing)[0], flips = numbers[FLIP_SPEED] < TOP_SPEED;
    bool walls = numbers[DESCENT] != 1 || errand->footing.up.z[0] < 0.7f;
    bool flies = numbers[LEAD] > 0;
    return (numbers[LEAD] < (float)(errand->ticks - 1) * TICK ? NEEDS_DRIVE : 0) |
           (flies ? NEEDS_FLIGHT : 0) | (walls ? NEEDS_WALL : 0) |
           (flies || walls ? NEEDS_HEIGHT : 0) | (numbers[OPENING_TIME] > 0 ? NEEDS_OPENING : 0) |
           (numbers[REVERSE_TIME] > 0 || numbers[REVERSE_RANGE] > USUAL_REVERSE_RANGE
                ? NEEDS_REVERSE
                : 0) |
           (errand->start.car.tank[0] > 0 ? NEEDS_TANK : 0) | (flips ? NEEDS_FLIP : 0) |
           (errand->demand != DEMAND_POINT ? NEEDS_BALL : 0) |
           (flips || airborne ? NEEDS_LANDING : 0) | (numbers[DODGE_LEAD] > 0 ? NEEDS_DODGE : 0);
}

#define NEEDS_OF(name, usual, least, most, step, needs) needs,
static bool matters(int number, const float numbers[], unsigned parts) {
    static const unsigned needs[] = {TACTIC_TABLE(NEEDS_OF)};
    if (number < FIRST_TRAIT)
        return (needs[number] & ~parts) == 0;
    int trait = number - FIRST_TRAIT;
    bool of_jumps = trait == HOLD_BAR || trait == BANK_GAIN || trait == ROLL_GAIN ||
                    (trait == AIR_JUMP_BAR && numbers[number] < NEVER / 2);
    return (parts & NEEDS_FLIGHT) &&
           (of_jumps || (trait != AIR_JUMP_BAR && numbers[FLIGHT_BOOST] > 0));
}

static void change_numbers(Attempt *attempt, const Errand *errand, Dice *dice) {
    float *numbers = attempt->tactic.numbers;
    int choices[TACTIC_SIZE + 1] = {LEAD}, count = 1; // the lead matters most, so it is there twice
    unsigned parts = parts_of(numbers, errand);
    for (int number = 0; number < TACTIC_SIZE; number++)
        if (number_spans[number].step > 0 && matters(number, numbers, parts))
            choices[count++] = number;
    float size = fminf(fmaxf(sqrtf(attempt->outcome.miss / USUAL_MISS), LEAST_CHANGE), MOST_CHANGE);
    size *= 0.4f + 1.2f * roll_dice(dice);
    for (int left = 1 + roll_below(dice, MOST_NUMBERS_CHANGED); left > 0; left--) {
        int number = choices[roll_below(dice, count)];
        if (number == LEAD || number == DODGE_LEAD || number == REVERSE_TIME)
            numbers[number] = fminf(numbers[number], (float)errand->ticks * TICK);
        change_number(numbers, number, size * number_spans[number].step * roll_bell(dice));
    }
}

static void aim_off(Attempt *attempt, Dice *dice) {
    float *numbers = attempt->tactic.numbers, share = 0.4f + roll_dice(dice);
    bool floor_only = numbers[LEAD] > 0 && roll_dice(dice) < 0.4f;
    for (int axis = 0; axis < (floor_only ? 2 : 3); axis++)
        change_number(numbers, (floor_only ? FLOOR_AIM_X : AIM_X) + axis,
                      share * attempt->outcome.gap[axis]);
}

void PER_ISA(vary_tactic)(Attempt *attempt, const Errand *errand, const Repertoire *repertoire,
                          Dice *dice) {
    float kind = roll_dice(dice);
    if (kind < AIM_OFF_ODDS)
        aim_off(attempt, dice);
    else if (kind < AIM_OFF_ODDS + NEW_APPROACH_ODDS)
        take_approach(
            &attempt->tactic,
            &repertoire->approaches[1 + roll_below(dice, repertoire->approach_count - 1)]);
    if (kind >= AIM_OFF_ODDS + NEW_APPROACH_ODDS || roll_dice(dice) < 0.5f)
        change_numbers(attempt, errand, dice);
}
