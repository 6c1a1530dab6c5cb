/* The Cribbage King of retro/bots/cribbage/, many times as fast. See cribbage_twin.py.
 *
 * It makes the same moves, and its names follow the Python's, which gives the reasoning.
 * A card is its place in the pack. A role is 0 for the non-dealer and 1 for the dealer.
 */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { US, THEM, NOBODY };
enum { DEAL, PLAY, SHOW, DEALERS_HAND, CRIB };
enum { JACK = 11, LIMIT = 31, STARTERS = 46, MOST_SHOWN = 30 };
enum { WON = CHANCE_WEIGHT * CERTAIN + 2 * GAME };

#define RANK(card) ((card) % 13 + 1)
#define SUIT(card) ((card) / 13)
#define VALUE(rank) ((rank) < 10 ? (rank) : 10)
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define EACH(i, n) for (int i = 0; i < (n); i++)
#define EACH_RANK(rank) for (int rank = 1; rank <= 13; rank++)

/* ---- The tables, which Python fills ---- */

struct {
    struct {
        int keeps[KEEPS], crib_means[91][13], hand[MOST_SHOWN];
        int pegs_for[KEEPS], pegs_against[KEEPS], tilt[PEGGED * PEGGED];
    } roles[2];
    int crib[MOST_SHOWN], pegging[PEGGED * PEGGED], races[PEGGED][PEGGED], wins[GAME][GAME];
    int book[14][KEEPS];
    int of_a_kind[3], ranks[KEEPS][4], shows[KEEPS][13];
} tables;

static int64_t floor_div(int64_t a, int64_t b) { return a / b - (a % b < 0); }

static int weighted(const int *chances, const int *values, int size) {
    int64_t sum = 0;
    EACH(i, size) sum += (int64_t)chances[i] * values[i];
    return floor_div(sum, CERTAIN);
}

/* ---- Ranks ---- */

static int keep_index(const int ranks[4]) {
    static short known[14][14][14][14];
    short *index = &known[ranks[0]][ranks[1]][ranks[2]][ranks[3]];
    if (!*index) {
        int64_t wanted = 0, found;
        EACH(i, 4) wanted += 1LL << 4 * ranks[i];
        do {
            found = 0;
            EACH(i, 4) found += 1LL << 4 * tables.ranks[*index][i];
            ++*index;
        } while (found != wanted);
    }
    return *index - 1;
}

static int show_points(const int cards[4], int starter, int is_crib) {
    int ranks[4], points = 0, flush = 1;
    EACH(i, 4) {
        ranks[i] = RANK(cards[i]);
        points += ranks[i] == JACK && SUIT(cards[i]) == SUIT(starter);
        flush &= SUIT(cards[i]) == SUIT(cards[0]);
    }
    if (flush) points += SUIT(starter) == SUIT(cards[0]) ? 5 : is_crib ? 0 : 4;
    return points + tables.shows[keep_index(ranks)][RANK(starter) - 1];
}

/* A count with its tail, made when first reached and then kept. */
typedef struct Pile {
    struct Pile *next[14];   /* by the rank played; after 31 it is the empty pile */
    uint8_t points[14];      /* by the rank played */
    uint16_t merits[2][14];  /* by habit, then rank: 0 unless it fits, and ending in the rank */
    int count;
    uint32_t tail;           /* four bits a rank, the latest lowest */
    struct Pile *same_hash;
} Pile;

static int extend(uint32_t tail, int rank, uint32_t *longer) {
    int alike = 0, points = 0, low = rank, high = rank, size = 1, seen = 1 << rank;
    for (uint32_t rest = tail; rest; rest >>= 4) alike += (rest & 15) == rank;
    *longer = rank;
    if ((tail & 15) == rank) {
        EACH(i, MIN(alike, 4)) *longer = *longer << 4 | rank;
        return tables.of_a_kind[MIN(alike, 3) - 1];
    }
    for (; tail; tail >>= 4) {
        int earlier = tail & 15, span = 0;
        low = MIN(low, earlier), high = MAX(high, earlier);
        for (int each = low; each <= high; each++) span += VALUE(each);
        if (seen >> earlier & 1 || span > LIMIT) break;
        seen |= 1 << earlier;
        *longer |= earlier << 4 * size++;
        if (size >= 3 && size == high - low + 1) points = size;
    }
    return points;
}

static Pile *pile_of(int count, uint32_t tail) {
    static Pile *piles[65521];
    Pile **slot = &piles[(tail * 32ULL + count) % 65521], *pile = *slot;
    while (pile && (pile->count != count || pile->tail != tail)) pile = pile->same_hash;
    if (pile) return pile;
    pile = calloc(1, sizeof *pile);
    pile->count = count, pile->tail = tail, pile->same_hash = *slot;
    EACH_RANK(rank) {
        uint32_t longer;
        int after = count + VALUE(rank), apart = abs(rank - (int)(tail & 15));
        if (after > LIMIT) break;
        pile->points[rank] = extend(tail, rank, &longer) + 2 * (after == 15 || after == LIMIT);
        int merit = 200 + 100 * pile->points[rank] - 60 * (after == 5 || after == 21);
        int invites_run = tail && after < 27 && 0 < apart && apart <= 2;
        int wary = merit + rank + 20 * (after < 5) - 30 * invites_run;
        int plain = merit + 20 * (after > 15) + (after > 21 ? rank : -rank);
        pile->merits[0][rank] = wary << 4 | rank, pile->merits[1][rank] = plain << 4 | rank;
    }
    return *slot = pile;
}

static inline Pile *after(Pile *pile, int rank) {
    if (!pile->next[rank]) {
        uint32_t longer;
        int count = pile->count + VALUE(rank);
        extend(pile->tail, rank, &longer);
        pile->next[rank] = count == LIMIT ? pile_of(0, 0) : pile_of(count, longer);
    }
    return pile->next[rank];
}

static inline int fits(const Pile *pile, int rank) { return pile->merits[0][rank] != 0; }

/* ---- The board ---- */

enum { REACH = 80 };  /* No search adds more than this to a score. */

static struct {
    int dealing, mine, theirs, their_hand[MOST_SHOWN], dealer_adds[2 * MOST_SHOWN];
    int chances[REACH][REACH], dealer_chances[REACH][REACH];  /* one more, or 0 if not yet known */
} outlook;

static void as_chances(const int64_t *weights, int size, int *chances) {
    int64_t whole = 0;
    int sum = 0, top = 0;
    EACH(i, size) whole += weights[i];
    EACH(i, size) {
        sum += chances[i] = weights[i] * CERTAIN / whole;
        if (chances[i] > chances[top]) top = i;
    }
    chances[top] += CERTAIN - sum;
}

static void look_out(int dealing, int mine, int theirs, const int *their_hand) {
    int64_t added[2 * MOST_SHOWN] = {0};
    memset(&outlook, 0, sizeof outlook);
    outlook.dealing = dealing, outlook.mine = mine, outlook.theirs = theirs;
    memcpy(outlook.their_hand, their_hand, sizeof outlook.their_hand);
    EACH(i, MOST_SHOWN) EACH(j, MOST_SHOWN) added[i + j] += (int64_t)their_hand[i] * tables.crib[j];
    if (dealing) memcpy(outlook.dealer_adds, tables.crib, sizeof tables.crib);
    else as_chances(added, 2 * MOST_SHOWN, outlook.dealer_adds);
}

static int dealer_chance(int mine, int theirs) {
    int dealer = outlook.dealing ? mine : theirs, pone = outlook.dealing ? theirs : mine;
    if (pone >= GAME) return 0;
    if (dealer >= GAME) return CERTAIN;
    int *known = &outlook.dealer_chances[mine - outlook.mine][theirs - outlook.theirs];
    if (!*known) {
        int size = outlook.dealing ? MOST_SHOWN : 2 * MOST_SHOWN, needed = MIN(GAME - dealer, size);
        *known = 1 + weighted(outlook.dealer_adds, &tables.wins[pone][dealer], needed);
        for (int points = needed; points < size; points++) *known += outlook.dealer_adds[points];
    }
    return *known - 1;
}

static int chance(int mine, int theirs) {
    if (!outlook.dealing) return CERTAIN - dealer_chance(mine, theirs);
    int *known = &outlook.chances[mine - outlook.mine][theirs - outlook.theirs];
    if (!*known) {
        int shown[MOST_SHOWN];
        EACH(n, MOST_SHOWN) shown[n] = outlook.their_hand[n] ? dealer_chance(mine, theirs + n) : 0;
        *known = 1 + weighted(outlook.their_hand, shown, MOST_SHOWN);
    }
    return *known - 1;
}

/* ---- The discard ---- */

static void after_pegging(int we_show, int they_add, int *chances) {
    int dealing = outlook.dealing;
    int pone = dealing ? outlook.theirs : outlook.mine;
    int dealer = dealing ? outlook.mine : outlook.theirs;
    for (int pones = pone; pones < pone + PEGGED; pones++)
        for (int dealers = dealer; dealers < dealer + PEGGED; dealers++) {
            int mine = dealing ? dealers : pones, theirs = dealing ? pones : dealers;
            int first = CERTAIN * (dealers >= GAME);
            if (MIN(pones, dealers) >= GAME) first = tables.races[GAME - pone][GAME - dealer];
            if (MAX(pones, dealers) >= GAME) *chances++ = dealing ? first : CERTAIN - first;
            else *chances++ = chance(mine + we_show, theirs + they_add);
        }
}

static void prospect(int hand, int found[4]) {
    enum { SIZE = PEGGED * PEGGED };
    int dealing = outlook.dealing, usual[SIZE], richer_crib[SIZE];
    after_pegging(hand, 0, usual);
    after_pegging(hand + dealing, !dealing, richer_crib);
    found[0] = weighted(tables.pegging, usual, SIZE);
    found[1] = weighted(tables.roles[dealing].tilt, usual, SIZE);
    found[2] = weighted(tables.roles[!dealing].tilt, usual, SIZE);
    found[3] = weighted(tables.pegging, richer_crib, SIZE) - found[0];
}

/* The places of the two cards to throw, as six times the first plus the second. */
int discard(const int six[6], int dealing, int mine, int theirs) {
    int prospects[MOST_SHOWN][4], is_known[MOST_SHOWN] = {0}, is_held[52] = {0};
    int usual_crib = 0, move = 0;
    int64_t best = INT64_MIN;
    EACH(points, MOST_SHOWN) usual_crib += points * tables.crib[points];
    usual_crib = 100LL * usual_crib / CERTAIN;
    EACH(i, 6) is_held[six[i]] = 1;
    look_out(dealing, mine, theirs, tables.roles[!dealing].hand);
    EACH(a, 6) for (int b = a + 1; b < 6; b++) {
        int kept[4], ranks[4], size = 0, ways[MOST_SHOWN] = {0}, crib = 0, shown = 0;
        EACH(i, 6) if (i != a && i != b) kept[size] = six[i], ranks[size++] = RANK(six[i]);
        int low = MIN(RANK(six[a]), RANK(six[b])), high = MAX(RANK(six[a]), RANK(six[b]));
        int *crib_means = tables.roles[dealing].crib_means[(low - 1) * (28 - low) / 2 + high - low];
        EACH(starter, 52) if (!is_held[starter]) {
            int nobs = 13 * SUIT(starter) + JACK - 1;
            ways[show_points(kept, starter, 0)]++;
            crib += crib_means[RANK(starter) - 1] + 100 * (six[a] == nobs || six[b] == nobs);
        }
        crib = crib / STARTERS + CRIB_FLUSH * (SUIT(six[a]) == SUIT(six[b]));
        int index = keep_index(ranks);
        int pegged = 100 / STEPS * tables.roles[dealing].pegs_for[index];
        int against = 100 / STEPS * tables.roles[dealing].pegs_against[index];
        int64_t hundredths[4] = {100, pegged, against, crib - usual_crib}, sum = 0;
        EACH(hand, MOST_SHOWN) if (ways[hand]) {
            if (!is_known[hand]++) prospect(hand, prospects[hand]);
            EACH(i, 4) sum += ways[hand] * hundredths[i] * prospects[hand][i];
            shown += ways[hand] * hand;
        }
        int64_t rating = MIN(MAX(0, sum / (100 * STARTERS)), CERTAIN) << 16;
        rating += 100 * shown / STARTERS + (dealing ? crib : -crib);
        if (rating > best) best = rating, move = 6 * a + b;
    }
    return move;
}

/* ---- The play ---- */

/* Cards are ranks here. A hand has 0 in place of each card that it has played. */
typedef struct {
    int dealing, mine, theirs, show, starter, lowest, count, hand[4], copies[14];
    int size;
    struct { int is_ours, rank, before; } played[8];
} View;

/* One of their hands, with the number of bits that it has among those of one habit. */
typedef struct { uint8_t ranks[4], habit, by_the_book; uint16_t bits; } Hand;

static struct {
    int mine, theirs, show, for_points;
    int kept[BITS];  /* by hand, the index of its four ranks */
    int64_t values[REACH][REACH];
    Pile *empty;
    Hand *spare, room[14 * 16 * BITS];
} search;

static int believe(const View *view, Hand *hands, int *shows) {
    static int64_t weights[KEEPS];
    static int rests[KEEPS][4], indexes[KEEPS];
    int fit[14], shown[4], size = 0, found = 0, made = 0, dealt = 0;
    int64_t whole = 0, so_far = 0, by_points[MOST_SHOWN] = {0};
    EACH_RANK(rank) fit[rank] = 16 * (VALUE(rank) >= view->lowest);
    Pile *pile = search.empty;
    EACH(i, view->size) {
        int played = view->played[i].rank;
        if (!view->played[i].before) pile = search.empty;
        if (!view->played[i].is_ours) {
            shown[size++] = played;
            EACH_RANK(rank) if (pile->points[rank] > pile->points[played])
                fit[rank] = MIN(fit[rank], 3);
        }
        pile = after(pile, played);
    }
    int *book = tables.book[size && !view->dealing ? view->played[0].rank : 0];
    EACH(number, KEEPS) {  /* Sets that start with enough aces list the smaller sets in order. */
        const int *ranks = tables.ranks[number];
        if (size && ranks[size - 1] > 1) break;
        int64_t weight = 1;
        for (int i = size, alike = 0; i < 4; i++) {
            alike = i > size && ranks[i] == ranks[i - 1] ? alike + 1 : 0;
            weight *= (4 - view->copies[ranks[i]] - alike) * fit[ranks[i]];
            if (alike) weight /= alike + 1;
            shown[i] = ranks[i];
        }
        if (!weight) continue;
        int kept = indexes[found] = size ? keep_index(shown) : number;
        if (size && book[kept] == shown[0]) weight *= BOOK_ODDS;
        EACH(i, 4) rests[found][i] = i < size ? 0 : ranks[i];
        whole += weights[found++] = weight * tables.roles[!view->dealing].keeps[kept];
    }
    EACH(number, found) {
        int end = (so_far += weights[number]) * BITS / whole, kinds = size ? 2 : 4;
        by_points[tables.shows[indexes[number]][view->starter - 1]] += end - dealt;
        for (int bit = dealt; bit < MIN(end, dealt + kinds); bit++) {
            Hand hand = {{0}, bit % 2, bit % 4 < 2, (end - bit + kinds - 1) / kinds};
            EACH(i, 4) hand.ranks[i] = rests[number][i];
            search.kept[made] = indexes[number], hands[made++] = hand;
        }
        dealt = end;
    }
    as_chances(by_points, MOST_SHOWN, shows);
    return made;
}

static int64_t worth(int mine, int theirs) {
    if (search.for_points) return (int64_t)(mine - theirs) * POINTS_SHIFT + mine;
    if (mine >= GAME || theirs >= GAME) return mine >= GAME ? WON : 0;
    return CHANCE_WEIGHT * chance(mine + search.show, theirs) + GAME + mine - theirs;
}

static inline int64_t value(int mine, int theirs, const Hand *hands, int size) {
    int64_t *known = &search.values[mine - search.mine][theirs - search.theirs], bits = 0;
    if (!*known) *known = worth(mine, theirs);
    EACH(i, size) bits += hands[i].bits;
    return *known * bits;
}

/* The value when each seat has one card at most, and it is their turn. */
static inline int64_t ending(int ours, Pile *pile, int last, int mine, int theirs, Hand *hand) {
    int rank = hand->ranks[0] | hand->ranks[1] | hand->ranks[2] | hand->ranks[3];
    while (pile->count || ours || rank) {
        if (fits(pile, rank)) {
            theirs += pile->points[rank], pile = after(pile, rank), rank = 0, last = THEM;
        } else if (last == THEM && pile->count) theirs++, pile = search.empty;
        if (theirs >= GAME) break;
        if (fits(pile, ours)) {
            mine += pile->points[ours], pile = after(pile, ours), ours = 0, last = US;
        } else if (last == US && pile->count) mine++, pile = search.empty;
        if (mine >= GAME) break;
    }
    return value(mine, theirs, hand, 1);
}

static int64_t their_turn(uint32_t, int, Pile *, int, int, int, Hand *, int);

/* Our hand has four bits a rank, in order and without gaps. */
static int64_t play(uint32_t hand, int place, int left, Pile *pile, int mine, int theirs,
                    Hand *hands, int size) {
    int rank = hand >> 4 * place & 15;
    uint32_t rest = (hand & ((1 << 4 * place) - 1)) | hand >> 4 * (place + 1) << 4 * place;
    mine += pile->points[rank];
    return their_turn(rest, left, after(pile, rank), US, mine, theirs, hands, size);
}

static int64_t our_turn(uint32_t hand, int left, Pile *pile, int last, int mine, int theirs,
                        Hand *hands, int size) {
    if (theirs >= GAME || !(hand || left || pile->count)) return value(mine, theirs, hands, size);
    int64_t best = INT64_MIN;
    for (int place = 0, previous = 0; fits(pile, hand >> 4 * place & 15); place++) {
        if ((hand >> 4 * place & 15) == previous) continue;
        previous = hand >> 4 * place & 15;
        int64_t found = play(hand, place, left, pile, mine, theirs, hands, size);
        best = MAX(best, found);
    }
    if (best != INT64_MIN) return best;
    if (last == US && pile->count) pile = search.empty, mine++;
    return their_turn(hand, left, pile, last, mine, theirs, hands, size);
}

static int64_t their_turn(uint32_t hand, int left, Pile *pile, int last, int mine, int theirs,
                          Hand *hands, int size) {
    if (mine >= GAME) return value(mine, theirs, hands, size);
    int64_t sum = 0;
    if (left < 2 && hand < 16) {
        EACH(i, size) sum += ending(hand, pile, last, mine, theirs, hands + i);
        return sum;
    }
    int sizes[14] = {0}, replies = 0;
    Hand *groups = search.spare;
    search.spare += 14 * size;
    EACH(i, size) {
        Hand one = hands[i];
        int best = 0;
        EACH(j, 4) best = MAX(best, pile->merits[one.habit][one.ranks[j]] << 2 | j);
        if (left == 4 && one.by_the_book)
            EACH(j, 4) if (one.ranks[j] == tables.book[pile->tail][search.kept[i]])
                best = one.ranks[j] << 2 | j;
        int rank = best >> 2 & 15;
        Hand *placed = &groups[rank * size + sizes[rank]++];
        *placed = one;
        if (rank) placed->ranks[best & 3] = 0;
        replies |= 1 << rank;
    }
    for (replies &= ~1; replies; replies &= replies - 1) {
        int rank = __builtin_ctz(replies);
        sum += our_turn(hand, left - 1, after(pile, rank), THEM, mine, theirs + pile->points[rank],
                        groups + rank * size, sizes[rank]);
    }
    if (sizes[0]) {
        if (last == THEM && pile->count) pile = search.empty, theirs++;
        sum += our_turn(hand, left, pile, last, mine, theirs, groups, sizes[0]);
    }
    search.spare = groups;
    return sum;
}

/* The rank to play. The value of each rank that fits is left in `values`. */
int card(const View *view, int for_points, int64_t values[14]) {
    static Hand hands[BITS];
    int shows[MOST_SHOWN], left = 4, best = 0, held = 0;
    uint32_t hand = 0;
    Pile *pile = search.empty = pile_of(0, 0);
    search.mine = view->mine, search.theirs = view->theirs, search.show = view->show;
    search.for_points = for_points, search.spare = search.room;
    memset(search.values, 0, sizeof search.values);
    int size = believe(view, hands, shows);
    look_out(view->dealing, view->mine, view->theirs, shows);
    EACH(i, view->size) {
        left -= !view->played[i].is_ours;
        pile = after(view->played[i].before ? pile : search.empty, view->played[i].rank);
    }
    if (!view->count) pile = search.empty;
    EACH_RANK(rank) EACH(i, 4) if (view->hand[i] == rank) hand |= rank << 4 * held++;
    for (int place = held - 1, previous = 0; place >= 0; place--) {
        int rank = hand >> 4 * place & 15;
        if (rank == previous || !fits(pile, rank)) continue;
        values[rank] = play(hand, place, left, pile, view->mine, view->theirs, hands, size);
        if (!best || values[rank] > values[best]) best = rank;
        previous = rank;
    }
    return best;
}

/* ---- A round between two Kings ---- */

typedef struct {
    int scores[2], moves, steps;
    int move[10];  /* two discards, then ranks */
    struct { int stage, role, points; } step[24];  /* each chance to score, in order */
} Round;

static int scores(Round *round, int stage, int role, int points) {
    round->step[round->steps].stage = stage, round->step[round->steps].role = role;
    round->step[round->steps++].points = points;
    return (round->scores[role] += points) >= GAME;
}

/* The ranks that fit, as bits. If there are none, the other seat learns from it. */
static int playable(View views[2], int role, const Pile *pile) {
    int ranks = 0, held = 0;
    EACH(i, 4) {
        held |= views[role].hand[i];
        ranks |= fits(pile, views[role].hand[i]) << views[role].hand[i];
    }
    if (held && !ranks) views[!role].lowest = MAX(views[!role].lowest, LIMIT + 1 - pile->count);
    return ranks;
}

/* The non-dealer's six cards, the dealer's, and the starter. `round` brings the scores. */
void play_round(const int cards[13], Round *round) {
    View views[2] = {{0}};
    int crib[4], starter = cards[12], *score = round->scores, last = NOBODY;
    int64_t values[14];
    EACH(role, 2) {
        const int *six = cards + 6 * role;
        int thrown = discard(six, role, score[role], score[!role]), kept[4], size = 0;
        View *view = &views[role];
        round->move[round->moves++] = thrown;
        crib[2 * role] = six[thrown / 6], crib[2 * role + 1] = six[thrown % 6];
        EACH(i, 6) {
            view->copies[RANK(six[i])]++;
            if (i != thrown / 6 && i != thrown % 6)
                kept[size] = six[i], view->hand[size++] = RANK(six[i]);
        }
        view->dealing = role, view->show = show_points(kept, starter, 0);
        view->copies[view->starter = RANK(starter)]++;
    }
    if (scores(round, DEAL, 1, 2 * (RANK(starter) == JACK))) return;
    Pile *pile = pile_of(0, 0);
    for (int role = 0; views->size < 8 || pile->count; role = !role) {
        View *view = &views[role];
        int ranks = playable(views, role, pile), place = 0;
        if (!ranks) {
            if (last != role || !pile->count) continue;
            if (scores(round, PLAY, role, 1)) return;
            pile = pile_of(0, 0);
            continue;
        }
        view->mine = score[role], view->theirs = score[!role], view->count = pile->count;
        int rank = ranks & (ranks - 1) ? card(view, 0, values) : __builtin_ctz(ranks);
        round->move[round->moves++] = rank;
        while (view->hand[place] != rank) place++;
        view->hand[place] = 0;
        views[!role].copies[rank]++;
        EACH(seer, 2) {
            int size = views[seer].size++;
            views[seer].played[size].is_ours = seer == role, views[seer].played[size].rank = rank;
            views[seer].played[size].before = pile->count;
        }
        if (scores(round, PLAY, role, pile->points[rank])) return;
        pile = after(pile, rank), last = role;
    }
    if (scores(round, SHOW, 0, views[0].show)) return;
    if (scores(round, DEALERS_HAND, 1, views[1].show)) return;
    scores(round, CRIB, 1, show_points(crib, starter, 1));
}
