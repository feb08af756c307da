// A search goes in rounds of sixteen plays, on every instruction set. It starts from the errand's
// repertoire, and then varies the few tactics that came nearest.
#include "model/flown/play_search.h"

#include "model/flown/variation.h"

#define ROUND_SIZE MAX_LANES
#define MOST_ROUNDS 24
#define LEAST_OWN_ROUNDS 6 // after a scout's, however many those were
#define SCOUTED_TRIES 3
#define PATIENCE 3000.0f        // uu; a search gives up when its miss times its rounds is over this
#define SIMPLER_PATIENCE 800.0f // the same when some play is already known
#define SHOT_EFFORT 1.5f        // times the rounds and the patience, since a hit is harder to place
#define EARLY_ROUNDS 5
#define EARLY_NEWCOMERS 8 // the plays of a round that come new from the repertoire
#define LATE_NEWCOMERS 3

#define POLISH_ROUNDS 3
#define ROOMY_MISS 0.4f   // of the tolerance
#define UU_PER_BOOST 0.3f // that a polish trades

typedef struct {
    Attempt attempts[ROUND_SIZE];
    int family[ROUND_SIZE];
    int count;
} Round;

typedef struct {
    const Errand *errand;
    Repertoire repertoire;
    int pairs_tried, families;
    Dice dice;
} PlaySearch;

static void start_search(PlaySearch *search, const Errand *errand) {
    search->errand = errand;
    search->pairs_tried = search->families = 0;
    search->dice = (Dice){1};
    PER_ISA(find_repertoire)(&search->repertoire, errand);
}

// With `first_wins` it may leave out the plays after one that succeeds.
static void play_round(Round *round, const Errand *errand, bool first_wins) {
    for (int first = 0; first < ROUND_SIZE; first += LANES) {
        PER_ISA(try_tactics)(round->attempts + first, errand);
        for (int i = first; first_wins && i < first + LANES; i++)
            if (succeeds(&round->attempts[i], errand)) {
                round->attempts[0] = round->attempts[i];
                round->count = 1;
                return;
            }
    }
}

static void rank_attempt(Leaders *leaders, const Attempt *attempt, int family) {
    float miss = attempt->outcome.miss;
    int place = leaders->count;
    for (int i = 0; i < leaders->count; i++) {
        // Many tactics play alike, and one of them is enough.
        if (leaders->best[i].outcome.miss == miss)
            return;
        place = leaders->family[i] == family ? i : place;
    }
    place -= place == LEADERS;
    if (place < leaders->count && miss > leaders->best[place].outcome.miss)
        return;
    leaders->count += place == leaders->count;
    for (; place > 0 && miss < leaders->best[place - 1].outcome.miss; place--) {
        leaders->best[place] = leaders->best[place - 1];
        leaders->family[place] = leaders->family[place - 1];
    }
    leaders->best[place] = *attempt;
    leaders->family[place] = family;
}

static void add_to_round(Round *round, const Attempt *attempt, int family) {
    round->attempts[round->count] = *attempt;
    round->family[round->count++] = family;
}

static void add_newcomers(PlaySearch *search, Round *round, int until) {
    Attempt attempt = {.outcome.miss = USUAL_MISS};
    while (round->count < until &&
           PER_ISA(first_tactic)(&search->repertoire, search->pairs_tried, &attempt.tactic)) {
        search->pairs_tried++;
        add_to_round(round, &attempt, search->families++);
    }
}

static void add_variant(PlaySearch *search, Round *round, const Attempt *parent, int family) {
    add_to_round(round, parent, family);
    PER_ISA(vary_tactic)
    (&round->attempts[round->count - 1], search->errand, &search->repertoire, &search->dice);
}

static void fill_first_round(PlaySearch *search, Round *round, const Leaders *scouted) {
    for (int i = 0; scouted && i < scouted->count && i < SCOUTED_TRIES; i++)
        add_to_round(round, &scouted->best[i], search->families++);
    add_newcomers(search, round, ROUND_SIZE);
    for (int i = 0; round->count > 0 && round->count < ROUND_SIZE; i++)
        add_variant(search, round, &round->attempts[i], round->family[i]);
}

// The nearer a leader came, the more of the round are its variants.
static void fill_round(PlaySearch *search, Round *round, const Leaders *leaders) {
    add_newcomers(search, round, leaders->rounds < EARLY_ROUNDS ? EARLY_NEWCOMERS : LATE_NEWCOMERS);
    while (round->count < ROUND_SIZE) {
        float draw = roll_dice(&search->dice);
        int place = (int)(draw * draw * (float)leaders->count);
        add_variant(search, round, &leaders->best[place], leaders->family[place]);
    }
}

void PER_ISA(search_plays)(Leaders *leaders, const Errand *errand, const Leaders *scouted) {
    PlaySearch search;
    start_search(&search, errand);
    float effort = errand->demand > DEMAND_TOUCH ? SHOT_EFFORT : 1;
    float patience = effort * (errand->simplifies ? SIMPLER_PATIENCE : PATIENCE);
    leaders->count = 0;
    leaders->best[0].outcome = (Outcome){.miss = INFINITY};
    leaders->rounds = scouted ? scouted->rounds : 0;
    for (int own = 0; own < LEAST_OWN_ROUNDS || (float)leaders->rounds < effort * MOST_ROUNDS;
         own++) {
        Round round;
        round.count = 0;
        if (own == 0)
            fill_first_round(&search, &round, scouted);
        else
            fill_round(&search, &round, leaders);
        if (round.count == 0)
            return;
        play_round(&round, errand, own == 0);
        for (int i = 0; i < round.count; i++)
            rank_attempt(leaders, &round.attempts[i], round.family[i]);
        float excess = leaders->best[0].outcome.miss - errand->tolerance;
        leaders->rounds++;
        if (excess <= 0 || excess * (float)leaders->rounds > patience)
            return;
    }
}

static float polish_cost(const Attempt *attempt, const Errand *errand) {
    const Outcome *outcome = &attempt->outcome;
    return succeeds(attempt, errand) ? fmaxf(outcome->miss, ROOMY_MISS * errand->tolerance) +
                                           UU_PER_BOOST * outcome->boost_used
                                     : INFINITY;
}

Attempt PER_ISA(polish_play)(const Errand *errand, Attempt found) {
    PlaySearch search;
    start_search(&search, errand);
    for (int rounds = 0;
         rounds < POLISH_ROUNDS && found.outcome.miss > ROOMY_MISS * errand->tolerance; rounds++) {
        Round round;
        round.count = 0;
        while (round.count < ROUND_SIZE)
            add_variant(&search, &round, &found, 0);
        play_round(&round, errand, false);
        for (int i = 0; i < ROUND_SIZE; i++)
            if (round.attempts[i].outcome.rank == errand->hardest_rank &&
                polish_cost(&round.attempts[i], errand) < polish_cost(&found, errand))
                found = round.attempts[i];
    }
    return found;
}
