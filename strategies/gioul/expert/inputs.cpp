#include "strategies/gioul/expert/inputs.h"

#include <bit>
#include <cstring>

namespace dicelab::gioul {
namespace {

static_assert(std::endian::native == std::endian::little, "counts are read and added eight bytes at a time");

constexpr std::uint64_t kEachNumber = 0x0000'0101'0101'0101;
constexpr std::uint64_t kNumberBytes = kEachNumber * 0xFF;

/// Maps the six points in front of a checker, the nearest in the highest bit, to a 1 in the byte of each open number.
constexpr auto kOpenNumbers = [] {
    std::array<std::uint64_t, 64> table{};
    for (int ahead = 0; ahead < 64; ++ahead) {
        for (int n = 1; n <= 6; ++n) table[ahead] |= static_cast<std::uint64_t>(ahead >> (6 - n) & 1) << 8 * (n - 1);
    }
    return table;
}();

std::uint64_t open_numbers(int p, Points open) { return kOpenNumbers[(open << 6 >> p) & 63]; }

std::uint64_t count_movers(const Side& side, Points open) {
    std::uint64_t movers = 0;
    for (Points left = side.held(); left != 0; left &= left - 1) {
        movers += open_numbers(lowest(left), open) * side[lowest(left)];
    }
    return movers;
}

/// Returns a side's summary but for its moves on the board. A checker that a number could bear off counts as able to
/// play it.
std::uint64_t summary_without_movers(const Side& side, int pips) {
    std::uint64_t summary = static_cast<std::uint64_t>(highest(side.held()) | pips / 2 << 8) << 48;
    if (side.held() > kHome) return summary;
    for (int p = 1; p <= kHomePoints; ++p) summary += (kEachNumber << 8 * (p - 1) & kNumberBytes) * side[p];
    return summary;
}

/// Returns in each number's byte 3 if no checker can play it, 2 for one, 1 for two or three, or else 0.
std::uint64_t scarcity(std::uint64_t summary) {
    const auto at_least = [&](int checkers) { return (summary + kEachNumber * (16 - checkers)) >> 4 & kEachNumber; };
    return kEachNumber * kScarcityLevels - at_least(1) - at_least(2) - at_least(4);
}

template <class List>
void add_scarcity_row(List& rows, int side, int byte, std::uint64_t levels) {
    const int level = static_cast<int>(levels >> 8 * byte & 0xFF);
    rows.push_back_if(level != 0, kFirstScarcityRow + (side * 6 + byte) * kScarcityLevels + level - 1);
}

int checker_row(int p, int height) {
    return p == 0 ? height - 1 : kMostCheckers + (p - 1) * kStackRows + std::min(height, kStackRows) - 1;
}

/// `closed` holds the points of the other side, in the numbering of this one.
template <class List>
void add_block_row(List& rows, int side, int p, bool is_stack, Points closed) {
    const int blocked = static_cast<int>(closed << 6 >> p & 63);
    const int zone = p == kPoints ? kZones - 1 : (p - 1) / kHomePoints;
    rows.push_back_if(blocked != 0,
                      kFirstBlockRow + ((2 * int{is_stack} + side) * kZones + zone) * kBlockedSets + blocked - 1);
}

/// Returns the points from which one number leads to any of these.
constexpr Points within_reach_of(Points points) {
    const Points three = points << 1 | points << 2 | points << 3;
    return three | three << 3;
}

/// A race is stage 0. The others go by the opponent's pips, which no step of a play changes.
int stage_with_contact(int their_pips) { return their_pips < 150 ? 1 : their_pips < 250 ? 2 : 3; }

enum class PhaseKind : std::uint8_t { they_roll, handed_over, double_to_play, roll_to_play };

enum class Role : std::uint8_t { own, passed, handed_over };

constexpr int kTheyRollRow = kFirstPhaseRow;
constexpr int kIRollRow = kFirstPhaseRow + 1;

int numbers_row(Role role, Numbers numbers) {
    const int first = kFirstPhaseRow + 2 + static_cast<int>(role) * kNumbersRows;
    if (!numbers.from_double()) return first + numbers[0] * (numbers[0] - 1) / 2 + (numbers.is_pair() ? numbers[1] : 0);
    const bool plain = numbers.place() + numbers.size() < kLadderLength;
    return first + 21 + (plain ? kLadderLength : 0) + numbers.place();
}

}  // namespace

InputReader::InputReader(const Play& play, std::uint32_t turn)
    : rules_(&play.rules()),
      theirs_(&play.theirs()),
      open_(play.open()),
      turn_(turn),
      countdown_(rules_->ladder_applies(turn) || !rules_->ladder
                     ? 0
                     : std::min(rules_->plain_turns() - static_cast<int>(turn), kLongestCountdown)),
      their_reach_(opposing_points(points_up_to(highest(theirs_->held())), rules_->direction)),
      stage_with_contact_(stage_with_contact(theirs_->pips())),
      their_fixed_summary_(summary_without_movers(*theirs_, theirs_->pips())) {
    for (int p = 1; p <= kPoints; ++p) their_counts_[p] = static_cast<std::uint8_t>((*theirs_)[p]);
}

Mobility InputReader::mobility(const Side& mine) const {
    Mobility mobility{
        .movers = {count_movers(mine, open_), count_movers(*theirs_, open_points(mine, rules_->direction))},
        .pips = mine.pips(),
        .closed_to_them = opposing_points(mine.held(), rules_->direction)};
    summarize(mobility, mine);
    return mobility;
}

RowList InputReader::board_rows(const Side& mine, const Mobility& mobility) const {
    RowList rows;
    rows.push_back(kBiasRow);
    if (countdown_ > 0) rows.push_back(kFirstCountdownRow + countdown_ - 1);
    for (int side = 0; side < 2; ++side) {
        const Side& checkers = side == 0 ? mine : *theirs_;
        for (Points left = checkers.held() | point(0); left != 0; left &= left - 1) {
            const int p = lowest(left);
            for (int height = 1; height <= checkers[p]; ++height) {
                rows.push_back(side * kSideRows + checker_row(p, height));
            }
        }
        for (int byte = 0; byte < 6; ++byte) add_scarcity_row(rows, side, byte, scarcity(mobility.summary[side]));
    }
    for (const bool is_stack : {false, true}) {
        for (Points left = (is_stack ? mine.stacked() : mine.held()) & kBoard; left != 0; left &= left - 1)
            add_block_row(rows, 0, lowest(left), is_stack, kBoard ^ open_);
    }
    for (Points left = theirs_->held(); left != 0; left &= left - 1)
        add_block_row(rows, 1, lowest(left), (*theirs_)[lowest(left)] > 1, mobility.closed_to_them);
    return rows;
}

void InputReader::advance(Mobility& mobility, Step step, const Side& after, RowChanges& changes) const {
    const Summary before = mobility.summary;
    const int to = step.to();
    mobility.pips -= step.from - to;
    mobility.movers[0] += open_numbers(to, open_) - open_numbers(step.from, open_);
    const bool leaves = after[step.from] == 0;
    const bool takes = to != 0 && after[to] == 1;
    mobility.movers[1] += blocked_by(step.from) * std::uint64_t{leaves} - blocked_by(to) * std::uint64_t{takes};
    summarize(mobility, after);

    changes.off.push_back(checker_row(step.from, after[step.from] + 1));
    changes.on.push_back(checker_row(to, after[to]));
    add_block_row(changes.off, 0, step.from, !leaves, after[step.from] <= 1 ? kBoard ^ open_ : 0);
    add_block_row(changes.on, 0, to, !takes, after[to] <= 2 ? kBoard ^ open_ : 0);
    const Points switched = Points{leaves} << opposing_point(step.from, rules_->direction) |
                            Points{takes} << opposing_point(to, rules_->direction);
    for (Points left = theirs_->held() & within_reach_of(switched); left != 0; left &= left - 1) {
        const int p = lowest(left);
        add_block_row(changes.off, 1, p, their_counts_[p] > 1, mobility.closed_to_them);
        add_block_row(changes.on, 1, p, their_counts_[p] > 1, mobility.closed_to_them ^ switched);
    }
    mobility.closed_to_them ^= switched;
    for (int side = 0; side < 2; ++side) {
        const std::uint64_t was = scarcity(before[side]);
        const std::uint64_t is = scarcity(mobility.summary[side]);
        for (std::uint64_t left = ((was ^ is) | (was ^ is) >> 1) & kEachNumber; left != 0; left &= left - 1) {
            add_scarcity_row(changes.off, side, std::countr_zero(left) / 8, was);
            add_scarcity_row(changes.on, side, std::countr_zero(left) / 8, is);
        }
    }
}

NextPhase InputReader::phase(const Play& play) const {
    const int stage = (points_up_to(highest(play.mine().held())) & their_reach_) != 0 ? stage_with_contact_ : 0;
    const auto of = [&](int row, PhaseKind kind) {
        return NextPhase{row, stage * kPhaseKinds + static_cast<int>(kind)};
    };
    if (!play.over()) {
        return of(numbers_row(play.passed() ? Role::passed : Role::own, play.numbers()),
                  play.numbers().from_double() ? PhaseKind::double_to_play : PhaseKind::roll_to_play);
    }
    if (play.passed()) return of(kIRollRow, PhaseKind::roll_to_play);
    if (play.numbers().empty()) return of(kTheyRollRow, PhaseKind::they_roll);
    // Numbers that the opponent cannot even begin are as good as none.
    const Play reply = play.reply(turn_);
    return reply.over() ? of(kTheyRollRow, PhaseKind::they_roll)
                        : of(numbers_row(Role::handed_over, reply.numbers()), PhaseKind::handed_over);
}

void InputReader::summarize(Mobility& mobility, const Side& mine) const {
    mobility.summary = {mobility.movers[0] + summary_without_movers(mine, mobility.pips),
                        mobility.movers[1] + their_fixed_summary_};
}

/// Counts, for each number, the opposing checkers that it would bring to this point.
std::uint64_t InputReader::blocked_by(int my_point) const {
    std::uint64_t behind = 0;
    std::memcpy(&behind, &their_counts_[opposing_point(my_point, rules_->direction) + 1], sizeof behind);
    return behind & kNumberBytes;
}

}  // namespace dicelab::gioul
