#include "analysis/turn/rule_terms.h"

#include "analysis/distill/simple_rule.h"
#include "base/text.h"
#include "sim/turn/referee.h"
#include "strategies/turn/terms.h"

namespace dicelab::turn {
namespace {

/// The places of a longer row are too many to remember, so only its sum is a term.
constexpr int kLongestRowOfTerms = 16;

std::string word_lead(std::string_view subject, bool is_at_least, double bound) {
    if (bound == 0) return fmt::format("{} not {}", subject, is_at_least ? "behind" : "ahead");
    const bool is_far = is_at_least == (bound > 0);
    return fmt::format("{} {}{}{} {}", subject, is_far ? "" : "at most ", round_text(std::abs(bound)),
                       is_far ? " or more" : "", bound > 0 ? "ahead" : "behind");
}

/// `at_least` and `at_most` are the words before the bound.
RuleTerm score_term(std::string text, std::string meaning, const std::string& at_least, const std::string& at_most) {
    return {std::move(text), std::move(meaning), [=](bool is_at_least, double bound) {
                return fmt::format("{} {} or {}", is_at_least ? at_least : at_most, round_text(bound),
                                   is_at_least ? "more" : "less");
            }};
}

void add_scores(const Rules& rules, int players, std::vector<RuleTerm>& terms) {
    const std::string other = players > 2 ? "the best opponent" : "the opponent";
    if (players > 1) terms.push_back({"lead", "your lead", std::bind_front(word_lead, "you are")});
    if (rules.has_target()) terms.push_back(score_term("score", "your score", "you have", "you have"));
    if (rules.has_target() && players > 1) {
        terms.push_back(score_term("opponent", other + "'s score", other + " has", other + " has"));
        terms.push_back(score_term("min(score, opponent)", "the lower of your score and " + other + "'s",
                                   "both you and " + other + " have", "you or " + other + " has"));
        terms.push_back(score_term("max(score, opponent)", "the highest score", "anybody has", "everybody has"));
    }
    if (!rules.is_race()) terms.push_back({"round_number", "the round"});
    if (rules.ends_at_once() || rules.ending == Ending::finish) return;
    terms.push_back({"last_turn", "whether it is your last turn", [](bool is_at_least, double /*bound*/) {
                         return std::string(is_at_least ? "it is your last turn" : "it is not your last turn");
                     }});
    if (players > 1)
        terms.push_back(
            {"lead + points", "your lead with these points", std::bind_front(word_lead, "with these points you are")});
}

void add_sheets(const Layout& layout, int players, std::vector<RuleTerm>& terms) {
    const auto plain = [](const std::string& name) { return replaced(name, "_", " "); };
    for (const std::string& feature : layout.features) terms.push_back({feature, "the " + plain(feature)});
    const auto add = [&](const std::string& owner, const std::string& whose, const Part& part, bool by_place) {
        for (const Field& field : part.fields) {
            const std::string name = owner + "." + field.name;
            const std::string meaning = whose + " " + plain(field.name);
            terms.push_back(field.is_row ? RuleTerm{"sum(" + name + ")", "the sum of " + meaning}
                                         : RuleTerm{name, meaning});
            for (int place = 1; field.is_row && by_place && field.size <= kLongestRowOfTerms && place <= field.size;
                 ++place)
                terms.push_back({fmt::format("{}[{}]", name, place), fmt::format("place {} of {}", place, meaning)});
        }
    };
    terms.push_back({"me.score", "your score"});
    if (players > 1) terms.push_back({"next.score", "the next player's score"});
    add("me", "your", layout.sheet, true);
    if (players > 1) add("next", "the next player's", layout.sheet, false);
    add("board", "the board's", layout.board, false);
}

}  // namespace

std::vector<RuleTerm> rule_terms(const Rules& rules, int players, RuleForm form) {
    std::vector<RuleTerm> terms;
    if (form == RuleForm::weights) terms = {{"points", "the points of the turn"}, {"stops", "1 for a stop"}};
    for (const std::string& name : rules.graph->memory_names) {
        // The run of a plain built-in race only repeats its points.
        if (!rules.is_plain_built_in && !is_word_of_expressions(name))
            terms.push_back({name, "the turn's " + replaced(name, "_", " ")});
    }
    if (!rules.lasting && !rules.is_plain_built_in) terms.push_back({"bust_chance", "the chance of a bust"});
    add_scores(rules, players, terms);
    if (rules.lasting) add_sheets(rules.lasting->layout, players, terms);
    return terms;
}

}  // namespace dicelab::turn
