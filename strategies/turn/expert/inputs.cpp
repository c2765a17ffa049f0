#include "strategies/turn/expert/inputs.h"

#include <algorithm>
#include <array>
#include <limits>

#include "sim/turn/referee.h"

namespace dicelab::turn {
namespace {

enum CommonKind : std::uint8_t {
    // These are amounts.
    kScoreInput,
    kLeadInput,
    kLastLeadInput,
    kLoneValueInput,
    kLoneLeadInput,
    kPointsInput,
    // These are counts.
    kNeedInput,
    kFlagInput,
    kPlaceInput,
    kRoundInput,
    kKeptInput,
    kCommonKinds
};

/// This tells how far any player is ahead of the best of the others.
class Leads {
  public:
    Leads(std::span<const float> strengths, std::uint32_t contenders) {
        for (std::size_t place = 0; place < strengths.size(); ++place) {
            if ((contenders >> place & 1) == 0) continue;
            second_ = std::max(second_, std::min(first_, strengths[place]));
            first_ = std::max(first_, strengths[place]);
        }
        if (second_ == kNobody) second_ = first_;
    }

    float of(float strength) const { return strength - (strength == first_ ? second_ : first_); }

  private:
    static constexpr float kNobody = std::numeric_limits<float>::lowest();

    float first_ = kNobody;
    float second_ = kNobody;
};

}  // namespace

Inputs::Inputs(const Rules& rules, int players, const Senses& senses)
    : rules_(&rules), players_(players), senses_(senses) {
    if (rules.lasting) {
        folding_.keeps_round = (senses.reads & (kReadsSeat | kReadsRound)) != 0;
    } else {
        folding_ = widest_folding(rules);
        folding_.keeps_only_needs =
            Lattice::suits(rules) && rules.first_bank == rules.least_bank && !rules.overshoot_busts;
    }
    const std::vector<int> numbers = rules.lasting ? rules.lasting->layout.first_numbers(players) : std::vector<int>();
    list({Standing(players), numbers}, std::vector<float>(players), [&](std::size_t kind, auto /*number*/) {
        kinds_.push_back({static_cast<std::uint32_t>(kind), kind < kNeedInput});
    });
}

void Inputs::describe(const Sighting& sighting, std::span<const float> lone_values, std::span<float> numbers) const {
    float* next = numbers.data();
    list(sighting, lone_values, [&](std::size_t /*kind*/, auto number) { *next++ = static_cast<float>(number); });
}

/// What a score means changes with the last turns, so those have inputs of their own.
template <class Add>
void Inputs::list(const Sighting& sighting, std::span<const float> lone_values, Add add) const {
    const Rules& rules = *rules_;
    const Position position = folding_.fold(rules, sighting.standing);
    const bool is_last = position.is_last_turn;
    const bool has_last_turns =
        players_ > 1 && (!rules.is_race() || rules.ending == Ending::round || rules.ending == Ending::last_turn);
    const float sign = rules.lowest_wins ? -1 : 1;
    std::array<float, kMostPlayers> strengths;
    for (int place = 0; place < players_; ++place) strengths[place] = sign * static_cast<float>(position.scores[place]);
    const Leads leads{std::span(strengths).first(players_), position.contenders};
    const auto add_standing = [&](int score, float lead, bool counts) {
        if (rules.has_target()) {
            add(kNeedInput, counts && !is_last ? rules.target - score : 0);
        } else {
            add(kScoreInput, counts && !is_last && !senses_.has_lone_values ? score : 0);
        }
        if (players_ > 1) add(kLeadInput, counts && !is_last && !senses_.has_lone_values ? lead : 0);
        if (has_last_turns)
            add(kLastLeadInput, counts && is_last && (rules.is_race() || !senses_.has_lone_values) ? lead : 0);
    };
    for (int place = 0; place < players_; ++place) {
        const bool contends = (position.contenders >> place & 1) != 0;
        add_standing(position.scores[place], leads.of(strengths[place]), contends);
        if (has_last_turns && players_ > 2) add(kFlagInput, contends ? 0 : 1);
    }
    if (has_last_turns) add(kPlaceInput, is_last ? position.to_follow + 1 : 0);
    const bool sees_round = !rules.is_race() || (senses_.reads & kReadsRound) != 0;
    if (sees_round || rules.ending == Ending::round || (senses_.reads & kReadsSeat) != 0)
        add(kPlaceInput, position.clock % players_);
    if (sees_round) {
        const int rounds_played = position.clock / players_;
        add(kRoundInput, rules.is_race() ? rounds_played : is_last ? 0 : rules.rounds - 1 - rounds_played);
    }
    if (senses_.method == Method::turns) return;

    // With lone values the lead in them decides nearly everything, and each further input adds more noise than it takes
    // away. So the sheets are left out, and the points to come are told apart from the score only in the last rounds.
    if (senses_.has_lone_values) {
        const bool is_told = rules.is_race() || sighting.standing.round_number() + 1 >= rules.rounds;
        std::array<float, kMostPlayers> prospects;
        for (int place = 0; place < players_; ++place)
            prospects[place] = lone_values[place] + (rules.has_target() ? 0 : strengths[place]);
        const Leads lone_leads{std::span(prospects).first(players_), position.contenders};
        for (int place = 0; place < players_; ++place) {
            add(kLoneValueInput, is_told ? lone_values[place] : 0);
            add(kLoneLeadInput, lone_leads.of(prospects[place]));
        }
    }
    // The mover's standing is told again as it would be after a stop.
    const int points = sighting.points;
    add(kPointsInput, points);
    add_standing(position.scores[0] + points, leads.of(strengths[0]) + sign * static_cast<float>(points), points > 0);
    const Node& node = rules.graph->nodes[sighting.node];
    const std::vector<int>& opening = rules.graph->nodes[Graph::kOpening].memory;
    add(kKeptInput, node.kept.size());
    std::size_t kind = kCommonKinds;
    for (std::size_t i = 0; i < opening.size(); ++i) add(kind++, node.memory[i] - opening[i]);
    if (!rules.lasting || senses_.has_lone_values) return;
    const Layout& layout = rules.lasting->layout;
    const int* numbers = sighting.numbers.data();
    for (int place = 0; place < players_; ++place, numbers += layout.sheet.size()) {
        for (int offset = Layout::kSeat + 1; offset < layout.sheet.size(); ++offset)
            add(kind + offset, numbers[offset] - layout.sheet.first_values[offset]);
    }
    kind += layout.sheet.size();
    for (int offset = Layout::kRound + 1; offset < layout.board.size(); ++offset)
        add(kind + offset, numbers[offset] - layout.board.first_values[offset]);
}

}  // namespace dicelab::turn
