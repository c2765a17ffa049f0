#include "strategies/turn/table_file.h"

#include <boost/container_hash/hash.hpp>
#include <map>
#include <unordered_map>

#include "base/interrupt.h"
#include "base/spreadsheet.h"
#include "base/text.h"
#include "strategies/turn/exact/positions.h"
#include "strategies/turn/exact/scope.h"
#include "strategies/turn/heuristics.h"
#include "strategies/turn/table_columns.h"

namespace dicelab::turn {
namespace {

using Numbers = std::vector<int>;

Sheet open_sheet(const std::string& name, const std::string& bytes) {
    try {
        return {name, bytes, std::vector<std::string>{"roll", "choice"}};
    } catch (const InputError&) {
        return {name, bytes, std::vector<std::string>{"action"}};
    }
}

class FileTable final : public StopRule {
  public:
    FileTable(std::string name, const Sheet& sheet, std::shared_ptr<const Rules> rules, int players)
        : name_(std::move(name)),
          rules_(std::move(rules)),
          graph_(*rules_->graph),
          players_(players),
          points_(sheet.find_column("points")),
          roll_(sheet.find_column("roll")),
          choice_(roll_ ? sheet.find_column("choice") : std::nullopt) {
        find_standing_columns(sheet);
        find_memory_columns(sheet);
        std::vector<std::size_t> used{choice_ ? *choice_ : sheet.find_column("action").value()};
        if (points_) used.push_back(*points_);
        for (const auto& [name_place, column] : memory_) used.push_back(column);
        sheet.for_each_row(used, [&](const SheetRow& row) { read_row(sheet, row, used[0]); });
        if (answers_.empty()) sheet.refuse(sheet.header().line, "there are no rows below the header");
        if (is_policy()) least_unsolved_ = least_horizon(Circuit(graph_)) * graph_.unit;
    }

    std::size_t choose(const Decision& decision) const override {
        if (!choice_) return StopRule::choose(decision);
        const Answer& answer = answer_for(decision, decision.node, decision.points, decision.offer);
        const auto found = std::find_if(decision.choices.begin(), decision.choices.end(),
                                        [&](auto& choice) { return choice.place == answer.place; });
        if (found == decision.choices.end())
            throw InputError("{}, line {}: the rules do not allow this choice at the scores {}", printable(name_),
                             answer.line, to_text(decision.standing));
        return found - decision.choices.begin();
    }

    std::optional<Sight> sight() const override {
        const bool sees_leader = has(StandingColumn::Kind::leader);
        return Sight{.own_score = sees_leader,
                     .leader = sees_leader,
                     .everyone = !standing_.empty() && !sees_leader,
                     .place = sees_leader && has(StandingColumn::Kind::turn),
                     .catches_up = !choice_,
                     .single_gains = choice_.has_value(),
                     .only_needs = has_whole_scores_};
    }

    void add_to_outlook(const Rules& rules, const Standing& standing, Outlook& outlook) const override {
        Strategy::add_to_outlook(rules, standing, outlook);
        outlook.push_back(number_of(standing));
    }

  private:
    struct Answer {
        std::uint32_t place;  // This is the place in the offer or, in a table of actions, 0 for rolling on.
        std::uint32_t line;
    };

    // A question holds the numbers of a standing and of a memory, the points, and the offer.
    using Question = std::array<int, 4>;

    bool has(StandingColumn::Kind kind) const {
        return std::any_of(standing_.begin(), standing_.end(), [&](auto& column) { return column.first.kind == kind; });
    }

    bool heeds_last_turn() const override { return !choice_ && !has(StandingColumn::Kind::turn); }

    bool stops(const Decision& decision, const PlainChoices& plain) const override {
        const int points = decision.points + plain.stop->gain;
        const bool has_answer = answers_.contains(question_of(decision, plain.way_on->next, points, 0));
        // A policy leaves out the rows in which a stop would lose, so a standing may have none and seem to lie beyond
        // them all. And it may take more points to catch up here than the rows of a stand-in go to.
        if (points < points_to_survive(*rules_, decision.standing)) {
            if (!has_answer || stand_in_for(decision.standing)) return false;
        } else if (!has_answer && stand_in_for(decision.standing)) {
            return true;
        }
        // Only a target that ends the game at once sets a bound up to which a person could list them.
        return answer_for(decision, plain.way_on->next,
                          heeds_last_turn() && !rules_->ends_at_once() ? std::min(points, most_points_) : points, 0)
                   .place != 0;
    }

    void find_standing_columns(const Sheet& sheet) {
        using Kind = StandingColumn::Kind;
        std::vector<StandingColumn> possible{{"score", Kind::score},
                                             {"opponent", players_ == 2 ? Kind::score : Kind::leader, 1}};
        for (int place = 1; place < kMostPlayers; ++place)
            possible.push_back({fmt::format("opponent_{}", place), Kind::score, place});
        possible.insert(possible.end(), {{"turn", Kind::turn}, {"last_turn", Kind::last_turn}});
        int numbered = 0;
        for (const StandingColumn& column : possible) {
            const auto found = sheet.find_column(column.name);
            if (!found) continue;
            standing_.emplace_back(column, *found);
            numbered += column.name.starts_with("opponent_") ? 1 : 0;
            if (column.place >= players_)
                sheet.refuse(sheet.header().line, fmt::format("the column {} does not suit {} player{}", column.name,
                                                              players_, players_ == 1 ? "" : "s"));
        }
        if (numbered > 0 && (numbered != players_ - 1 || sheet.find_column("opponent"))) {
            sheet.refuse(
                sheet.header().line,
                fmt::format(
                    "the columns do not suit {} players; give opponent alone, or a numbered column for each opponent",
                    players_));
        }
    }

    void find_memory_columns(const Sheet& sheet) {
        const std::vector<std::string> names = memory_columns(graph_);
        for (std::size_t place = 0; place < names.size(); ++place) {
            if (const auto column = sheet.find_column(names[place])) {
                memory_.emplace_back(place, *column);
            } else if (choice_) {
                sheet.refuse(sheet.header().line,
                             fmt::format("there is no column {}; a table of choices needs all that the turn remembers",
                                         names[place]));
            }
        }
        if (!choice_ && !points_ && memory_.empty())
            sheet.refuse(sheet.header().line, "there is no column points; add or rename it");
        for (std::uint32_t node = 0; node < graph_.nodes.size(); ++node) {
            Numbers seen;
            for (const auto& [place, column] : memory_) seen.push_back(graph_.nodes[node].memory[place]);
            memory_of_node_.push_back(memories_.try_emplace(std::move(seen), node).first->second);
        }
    }

    int read_standing(const Sheet& sheet, const SheetRow& row) {
        Numbers values;
        for (const auto& [column, place] : standing_) {
            const bool is_out =
                column.place > 0 && players_ > 2 && place < row.cells.size() && trim(row.cells[place]).empty();
            values.push_back(is_out ? StandingColumn::kOut : sheet.whole(row, place, 0, kHighestScore));
            if (column.kind == StandingColumn::Kind::turn || column.kind == StandingColumn::Kind::last_turn) continue;
            highest_score_ = std::max(highest_score_, values.back());
            has_whole_scores_ &= values.back() % graph_.unit == 0;
        }
        return standings_.try_emplace(std::move(values), standings_.size()).first->second;
    }

    /// Returns a cell's text without the `'` that keeps a spreadsheet from taking it for a formula.
    static std::string_view text_of(const SheetRow& row, std::size_t column) {
        const std::string_view text = column < row.cells.size() ? trim(row.cells[column]) : "";
        return text.substr(text.starts_with('\'') ? 1 : 0);
    }

    /// Returns the offer, and the place in it.
    std::pair<std::uint32_t, std::uint32_t> read_choice(const Sheet& sheet, const SheetRow& row, std::uint32_t node) {
        const std::string_view typed = text_of(row, *roll_);
        const auto [known, is_new] = rolls_.try_emplace({graph_.nodes[node].pool, std::string(typed)});
        if (is_new) known->second = graph_.pool_of(node).find(typed);
        if (!known->second)
            sheet.refuse(row.line, fmt::format("the dice of this turn cannot show the roll {}", quote(typed)));
        const std::uint32_t offer = graph_.offer_after(node, *known->second);
        std::vector<std::string> names;
        for (const Choice& choice : graph_.offers[offer]) names.push_back(graph_.name_of(node, *known->second, choice));
        const std::string_view name = text_of(row, *choice_);
        const std::size_t exact = std::find(names.begin(), names.end(), name) - names.begin();
        const auto place = exact < names.size() ? exact : find_name(name, names);
        if (!place)
            sheet.refuse(row.line,
                         fmt::format("{} is no choice after this roll; there are: {}", quote(name), join(names, "; ")));
        return {offer, *place};
    }

    void read_row(const Sheet& sheet, const SheetRow& row, std::size_t action) {
        static const std::vector<std::string> kActions{"roll", "stop", "hold", "bank"};
        throw_if_interrupted();
        const int points = points_ ? sheet.whole(row, *points_, 0, kHighestScore) : 0;
        if (points % graph_.unit != 0)
            sheet.refuse(row.line, fmt::format("the points {} are no multiple of {}", points, graph_.unit));
        Numbers memory;
        for (const auto& [place, column] : memory_)
            memory.push_back(sheet.whole(row, column, -kLargestRemembered, kLargestRemembered));
        const auto node = memories_.find(memory);
        // A table may serve several variants, in some of which no turn is like this.
        if (node == memories_.end()) return;
        const auto [offer, place] =
            choice_ ? read_choice(sheet, row, node->second)
                    : std::pair<std::uint32_t, std::uint32_t>(0, sheet.choice(row, action, kActions));
        const Question question{read_standing(sheet, row), static_cast<int>(node->second), points,
                                static_cast<int>(offer)};
        const auto [known, is_new] =
            answers_.try_emplace(question, Answer{place, static_cast<std::uint32_t>(row.line)});
        if (!is_new && (!choice_ || known->second.place != place))
            sheet.refuse(row.line,
                         fmt::format("this decision is already on line {}; keep one of them", known->second.line));
        most_points_ = std::max(most_points_, points);
        last_line_ = row.line;
    }

    Numbers values_at(const Standing& standing) const {
        Numbers values;
        for (const auto& [column, place] : standing_) values.push_back(column.value_at(*rules_, standing));
        return values;
    }

    bool has_rows(const Standing& standing) const { return standings_.contains(values_at(standing)); }

    bool is_policy() const { return has(StandingColumn::Kind::turn); }

    /// Returns the standing as a policy writes it, with no score above `ceiling`.
    Standing folded(const Standing& standing, int ceiling = kNoLimit) const {
        Folding folding = widest_folding(*rules_);
        folding.ceiling = ceiling;
        return folding.fold(*rules_, standing).standing();
    }

    /// Returns whether the scores are higher than a policy goes. Rows that are missing anywhere else are an error.
    bool lies_beyond_rows(const Standing& standing) const {
        if (!is_policy() || (rules_->is_race() && !standing.is_last_turn) ||
            *std::max_element(standing.scores.begin(), standing.scores.end()) < least_unsolved_ || has_rows(standing))
            return false;
        Standing near = folded(standing);
        if (has_rows(near)) return false;
        int& highest = *std::max_element(near.scores.begin(), near.scores.end());
        for (int neighbours = 0; neighbours < 2; ++neighbours) {
            highest += graph_.unit;
            if (!has_rows(near)) return true;
        }
        return false;
    }

    /// For scores beyond the rows, this returns the standing that is played in their place, as `optimal` finds it.
    std::optional<Standing> stand_in_for(const Standing& standing) const {
        if (!lies_beyond_rows(standing)) return std::nullopt;
        const auto is_known = [&](const Standing& other) { return has_rows(folded(other, highest_score_)); };
        const auto near = find_stand_in(*rules_, standing, is_known);
        return near ? std::optional(folded(*near, highest_score_)) : std::nullopt;
    }

    /// Returns the number of the rows for a standing: its own, or those of the standing that a policy has for it, or
    /// those of the scores just below. Returns -1 if there are none.
    int number_of(const Standing& standing) const {
        auto found = standings_.find(values_at(standing));
        if (found == standings_.end() && is_policy())
            found = standings_.find(values_at(stand_in_for(standing).value_or(folded(standing))));
        if (found == standings_.end()) {
            Standing lower = standing;
            for (int& score : lower.scores)
                score = rules_->ends_at_once()
                            ? rules_->whole_units_alike(score)
                            : (heeds_last_turn() && rules_->is_race() ? std::min(score, rules_->target - 1) : score) /
                                  graph_.unit * graph_.unit;
            found = standings_.find(values_at(lower));
        }
        return found == standings_.end() ? -1 : found->second;
    }

    Question question_of(const Decision& decision, std::uint32_t node, int points, std::uint32_t offer) const {
        return {number_of(decision.standing), static_cast<int>(memory_of_node_[node]), points_ ? points : 0,
                static_cast<int>(offer)};
    }

    const Answer& answer_for(const Decision& decision, std::uint32_t node, int points, std::uint32_t offer) const {
        const auto found = answers_.find(question_of(decision, node, points, offer));
        if (found != answers_.end()) return found->second;
        std::vector<std::string> parts;
        for (const auto& [column, place] : standing_)
            parts.push_back(fmt::format("{} {}", column.name, column.value_at(*rules_, decision.standing)));
        if (points_) parts.push_back(fmt::format("points {}", points));
        for (const auto& [place, column] : memory_)
            parts.push_back(fmt::format("{} {}", graph_.memory_names[place], graph_.nodes[node].memory[place]));

        if (choice_)
            parts.push_back("roll " + quote(graph_.pool_of(node).text(graph_.first_roll_with(node, offer), " ")));
        throw InputError("{}, line {}: the table ends, and {} is missing; it needs a row", printable(name_), last_line_,
                         join(parts, ", "))
            .about("strategies");
    }

    std::string name_;
    std::shared_ptr<const Rules> rules_;
    const Graph& graph_;
    int players_;

    // These are the places of the columns.
    std::optional<std::size_t> points_;
    std::optional<std::size_t> roll_;
    std::optional<std::size_t> choice_;
    std::vector<std::pair<StandingColumn, std::size_t>> standing_;
    std::vector<std::pair<std::size_t, std::size_t>> memory_;  // Each pair is a place in the memory and its column.

    std::unordered_map<Numbers, int, boost::hash<Numbers>> standings_;
    std::map<Numbers, std::uint32_t> memories_;  // Each memory maps to the first node that has it.
    std::vector<std::uint32_t> memory_of_node_;
    // The key is a pool and a roll's text.
    std::map<std::pair<std::uint32_t, std::string>, std::optional<std::size_t>> rolls_;
    std::unordered_map<Question, Answer, boost::hash<Question>> answers_;
    int highest_score_ = 0;
    bool has_whole_scores_ = true;  // All scores are multiples of the unit.
    int least_unsolved_ = 0;        // A policy has all standings with lower scores than this.
    int most_points_ = 0;
    std::size_t last_line_ = 0;
};

}  // namespace

std::shared_ptr<const Strategy> read_table(const std::string& name, const std::string& bytes,
                                           const std::shared_ptr<const Rules>& rules, int players) {
    return std::make_shared<FileTable>(name, open_sheet(name, bytes), rules, players);
}

}  // namespace dicelab::turn
