// A search goes in rounds of sixteen plays, on every instruction set. It starts from the errand's
// repertoire, and then varies or blends the few tactics that came nearest.
#include "model/flown/play_search.h"

#include "model/flown/blend.h"

#define ROUND_SIZE MAX_LANES
#define MOST_ROUNDS 64
#define MOST_SIMPLER_ROUNDS 12    // when some play is already known
#define MOST_INSISTENT_ROUNDS 256 // for one play that is to be shown
#define LEAST_OWN_ROUNDS 6        // after a scout's, however many those were
#define SCOUTED_TRIES 3

// A search gives up when its rounds times the miss that it is heading for are over its patience.
#define PATIENCE 750.0f         // uu for each second of the play, since a long one strays further
#define SIMPLER_PATIENCE 200.0f // the same when some play is already known
#define SPARE_SECONDS 0.5f      // that are added to those of a play
#define LEAST_SECONDS 2.0f
#define SHOT_PATIENCE 1.5f // times as much, since a hit is harder to place
#define INSISTENCE 8.0f    // times as much, for one play that is to be shown
#define ROUNDS_FORESEEN 10 // for which a search is taken to go on gaining as it lately has
#define GAIN_MEMORY 0.75f  // the share of that gain that a round keeps

#define BLEND_ODDS 0.3f
#define LEAST_KIN 4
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
    Attempt lately[MOST_KIN]; // a ring of the last attempts without a foul
    int lately_family[MOST_KIN], attempts_noted;
} PlaySearch;

static void start_search(PlaySearch *search, const Errand *errand) {
    search->errand = errand;
    search->pairs_tried = search->families = search->attempts_noted = 0;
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

static void note_attempt(PlaySearch *search, const Attempt *attempt, int family) {
    if (isinf(attempt->outcome.miss))
        return;
    int place = search->attempts_noted++ % MOST_KIN;
    search->lately[place] = *attempt;
    search->lately_family[place] = family;
}

// False if too few of the parent's family have been tried.
static bool add_blend(PlaySearch *search, Round *round, const Attempt *parent, int family) {
    const Attempt *kin[MOST_KIN];
    int count = 0;
    for (int i = 0; i < MOST_KIN && i < search->attempts_noted; i++)
        if (search->lately_family[i] == family)
            kin[count++] = &search->lately[i];
    if (count < LEAST_KIN || isinf(parent->outcome.miss))
        return false;
    add_to_round(round, parent, family);
    PER_ISA(blend_tactic)(&round->attempts[round->count - 1], kin, count, &search->dice);
    return true;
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
        const Attempt *parent = &leaders->best[place];
        if (roll_dice(&search->dice) >= BLEND_ODDS ||
            !add_blend(search, round, parent, leaders->family[place]))
            add_variant(search, round, parent, leaders->family[place]);
    }
}

// Whether another round is worth its time, for a search that is heading for this excess of miss.
static bool is_worth_a_round(const Errand *errand, int rounds, float excess) {
    float seconds = fmaxf((float)errand->ticks * TICK + SPARE_SECONDS, LEAST_SECONDS);
    float patience = (errand->simplifies ? SIMPLER_PATIENCE : PATIENCE) * seconds *
                     (errand->demand > DEMAND_TOUCH ? SHOT_PATIENCE : 1) *
                     (errand->insists ? INSISTENCE : 1);
    // Where every play so far has fouled, the rest of the repertoire may yet get by.
    return isinf(excess) ? rounds < EARLY_ROUNDS : excess * (float)rounds <= patience;
}

// False if there is nothing to try.
static bool search_a_round(PlaySearch *search, Leaders *leaders, const Leaders *scouted) {
    Round round;
    round.count = 0;
    bool is_first = leaders->count == 0;
    if (is_first)
        fill_first_round(search, &round, scouted);
    else
        fill_round(search, &round, leaders);
    if (round.count == 0)
        return false;
    play_round(&round, search->errand, is_first);
    for (int i = 0; i < round.count; i++) {
        rank_attempt(leaders, &round.attempts[i], round.family[i]);
        note_attempt(search, &round.attempts[i], round.family[i]);
    }
    leaders->rounds++;
    return true;
}

void PER_ISA(search_plays)(Leaders *leaders, const Errand *errand, const Leaders *scouted) {
    PlaySearch search;
    start_search(&search, errand);
    leaders->count = 0;
    leaders->best[0].outcome = (Outcome){.miss = INFINITY};
    leaders->rounds = scouted ? scouted->rounds : 0;
    int most_rounds = errand->insists      ? MOST_INSISTENT_ROUNDS
                      : errand->simplifies ? MOST_SIMPLER_ROUNDS
                                           : MOST_ROUNDS;
    float gain = 0;
    for (int own = 0; own < LEAST_OWN_ROUNDS || leaders->rounds < most_rounds; own++) {
        float before = leaders->best[0].outcome.miss;
        if (!search_a_round(&search, leaders, scouted) || succeeds(&leaders->best[0], errand))
            return;
        float miss = leaders->best[0].outcome.miss;
        if (isfinite(before))
            gain = GAIN_MEMORY * gain + (1 - GAIN_MEMORY) * (before - miss);
        if (!is_worth_a_round(errand, leaders->rounds,
                              miss - errand->tolerance - ROUNDS_FORESEEN * gain))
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
