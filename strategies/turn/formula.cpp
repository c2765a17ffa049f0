#include "strategies/turn/formula.h"

#include <cmath>

#include "base/text.h"
#include "strategies/calculation.h"
#include "strategies/turn/terms.h"

namespace dicelab::turn {

Formula::Formula(const std::string& text, const Rules& rules, int players, bool is_per_choice)
    : counts_rolls_(rules.is_built_in && !find_name("run", rules.graph->memory_names)),
      is_per_choice_(is_per_choice),
      on_sheets_(text, rules, players),
      expression_(on_sheets_.plain_text(), terms(rules)),
      width_(terms(rules).size()) {
    const auto refuse = [&](std::initializer_list<Term> terms, std::string_view where) {
        for (const Term term : terms) {
            if (expression_.uses(term))
                throw InputError("the expression {} has {}, which means nothing {}", quote(text),
                                 common_terms()[term].name, where);
        }
    };
    if (players == 1) refuse({kOpponent, kLead}, "for one who plays alone");
    if (!rules.has_target()) refuse({kNeed, kTarget}, rules.is_race() ? "under ending=finish" : "in a game of rounds");
    if (rules.lasting) refuse({kBustChance}, "where moves decide what a bust is; give the game a feature for it");
    for (std::size_t i = 0; i < on_sheets_.names().size(); ++i)
        is_used_on_sheets_.push_back(expression_.uses(kTermCount + rules.graph->memory_names.size() + i));
    if (!is_per_choice) refuse({kGain, kStops}, "in stop-if; it is for maximize");
    sees_rolls_ = counts_rolls_ && expression_.uses(kTermCount + rules.graph->memory_names.size());
}

std::optional<Sight> Formula::sight(bool catches_up) const {
    if (sees_rolls_) return std::nullopt;
    const auto uses = [&](Term term) { return expression_.uses(term); };
    return Sight{.own_score = uses(kScore) || uses(kNeed) || uses(kLead),
                 .leader = uses(kOpponent) || uses(kLead),
                 .round = uses(kRoundNumber),
                 .catches_up = catches_up,
                 .only_lead = uses(kLead) && !uses(kScore) && !uses(kNeed) && !uses(kOpponent),
                 .single_gains = !catches_up};
}

double Formula::evaluate(const Decision& decision, const Choice& for_points, const Choice& for_memory) const {
    boost::container::small_vector<double, 64> room(width_, boost::container::default_init);
    const std::span row(room.data(), width_);
    set_standing(decision, row);
    set_choice(decision, for_points, for_memory, row);
    return expression_.evaluate_reals(row);
}

void Formula::evaluate_choices(const Decision& decision, std::span<double> results) const {
    boost::container::small_vector<double, 512> room(width_ * results.size(), boost::container::default_init);
    const auto row = [&](std::size_t place) { return std::span(&room[place * width_], width_); };
    set_standing(decision, row(0));
    for (std::size_t place = 0; place < results.size(); ++place) {
        if (place > 0) std::copy_n(room.data(), kTermCount, row(place).data());
        set_choice(decision, decision.choices[place], decision.choices[place], row(place));
    }
    expression_.calculation().values({room.data(), room.size()}, results);
    for (std::size_t place = 0; place < results.size(); ++place) {
        // This throws the error that names the values.
        if (!std::isfinite(results[place])) expression_.evaluate_reals(row(place));
    }
}

void Formula::set_standing(const Decision& decision, std::span<double> row) {
    const Rules& rules = decision.rules;
    const Standing& standing = decision.standing;
    const int score = standing.score();
    const int opponent = standing.players > 1 ? best_opponent(rules, standing) : 0;
    row[kScore] = score;
    row[kOpponent] = opponent;
    row[kLead] = score - opponent;
    row[kNeed] = rules.target - score;
    row[kTarget] = rules.target;
    row[kPlayers] = standing.players;
    row[kRoundNumber] = standing.round_number();
    row[kLastTurn] = standing.is_last_turn ? 1 : 0;
}

void Formula::set_choice(const Decision& decision, const Choice& for_points, const Choice& for_memory,
                         std::span<double> row) const {
    const Node& node = decision.rules.graph->nodes[for_memory.goes_on() ? for_memory.next : decision.node];
    row[kPoints] = for_points.kind == Choice::Kind::bust ? 0 : decision.points + for_points.gain;
    row[kBustChance] = for_memory.goes_on() ? node.bust_chance : 0;
    row[kGain] = for_points.gain;
    row[kStops] = for_points.stops() ? 1 : 0;
    std::ranges::copy(node.memory, row.begin() + kTermCount);
    if (counts_rolls_) row[kTermCount + node.memory.size()] = decision.rolls;
    if (is_used_on_sheets_.empty()) return;
    const std::span on_sheets = row.last(is_used_on_sheets_.size());
    std::ranges::fill(on_sheets, 0);
    on_sheets_.evaluate(
        decision, is_per_choice_ ? std::optional<std::size_t>(&for_points - decision.choices.data()) : std::nullopt,
        is_used_on_sheets_, on_sheets);
}

std::vector<HelpEntry> Formula::terms(const Rules& rules) const {
    std::vector<HelpEntry> all = common_terms();
    for (const std::string& name : rules.graph->memory_names) all.push_back({name, ""});
    if (counts_rolls_) all.push_back({"run", ""});
    all.insert(all.end(), on_sheets_.names().begin(), on_sheets_.names().end());
    return all;
}

}  // namespace dicelab::turn
