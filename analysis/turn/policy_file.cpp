#include "analysis/turn/policy_file.h"

#include <set>

#include "base/spreadsheet.h"
#include "base/supervision.h"
#include "base/text.h"

namespace dicelab::turn {
namespace {

/// Plays best, and notes each decision that it meets.
class DecisionList final : public Strategy {
  public:
    struct Met {
        std::uint32_t node;
        int points;
        std::uint32_t offer;
        Choice chosen;

        // NOLINTNEXTLINE(modernize-use-nullptr): it misreads the generated comparison
        friend auto operator<=>(const Met&, const Met&) = default;
    };

    explicit DecisionList(const TurnValues& values) : values_(values) {}

    std::size_t choose(const Decision& decision) const override {
        const std::size_t best = values_.best(decision.choices, decision.points);
        met.insert({decision.node, decision.points, decision.offer, decision.choices[best]});
        return best;
    }

    mutable std::set<Met> met;

  private:
    const TurnValues& values_;
};

bool is_stop_best(const TurnValues& values, std::uint32_t node, int points) {
    const std::array<Choice, 2> both{{{.kind = Choice::Kind::stop}, {.kind = Choice::Kind::go_on, .next = node}}};
    return values.best(both, points) == 0;
}

std::optional<double> shown_worth(double value, double sign) {
    return std::isfinite(value) ? std::optional(sign * value) : std::nullopt;
}

}  // namespace

ValueColumn::ValueColumn(const Rules& rules, int players)
    : prefix(players > 1          ? "win"
             : rules.has_target() ? "turns"
                                  : "points"),
      sign(players == 1 && (rules.has_target() || rules.lowest_wins) ? -1 : 1) {
    name = players > 1 ? "win_chance" : "mean_" + prefix;
}

PolicyFile::PolicyFile(std::shared_ptr<const Solution> solution, std::span<const std::string> slice)
    : solution_(std::move(solution)),
      graph_(*solution_->rules().graph),
      worth_(solution_->rules(), solution_->start().players),
      columns_(standing_columns(solution_->rules(), solution_->start().players)),
      memory_columns_(memory_columns(graph_)),
      is_selected_(graph_.nodes.size(), true),
      stop_nodes_(nodes_after_stops(graph_)),
      has_stop_rows_(is_stop_or_roll(graph_)) {
    has_only_changes_ = !slice.empty() && !stop_nodes_.empty();
    reading("slice", [&] { select(slice); });
    // A name that is the same at every decision would only be noise.
    for (std::size_t place = 0; (has_stop_rows_ || has_only_changes_) && place < memory_columns_.size(); ++place) {
        const auto differs = [&](std::uint32_t node) {
            return graph_.nodes[node].memory[place] != graph_.nodes[stop_nodes_[0]].memory[place];
        };
        if (std::none_of(stop_nodes_.begin(), stop_nodes_.end(), differs)) memory_columns_[place].clear();
    }
    // In a built-in race the points tell all that a turn remembers.
    if (solution_->rules().shows_only_points(solution_->start().players)) memory_columns_.clear();
    reading("policy", [&] { require_size(); });
}

void PolicyFile::select(std::span<const std::string> slice) {
    std::vector<std::string> names;
    for (const StandingColumn& column : columns_) names.push_back(column.name);
    names.insert(names.end(), memory_columns_.begin(), memory_columns_.end());
    std::vector<std::optional<int>> wanted(names.size());
    for (const std::string& text : slice) {
        const auto sides = split(text, "=");
        if (sides.size() != 2)
            throw InputError("a slice is written NAME=VALUE, not {}. The names are {}", quote(text), join(names, ", "));
        const std::size_t place = require_name("name in --slice", sides[0], names);
        wanted[place] = parse_whole("--slice " + names[place], sides[1], -kLargestRemembered, kLargestRemembered);
    }
    const auto matches = [&](std::span<const int> values, std::size_t first) {
        return std::equal(values.begin(), values.end(), wanted.begin() + static_cast<std::ptrdiff_t>(first),
                          [](int value, auto& only) { return only.value_or(value) == value; });
    };
    for (std::size_t node = 0; node < graph_.nodes.size(); ++node)
        is_selected_[node] = matches(graph_.nodes[node].memory, columns_.size());

    std::vector<std::pair<std::vector<int>, std::uint32_t>> sorted;
    for (std::uint32_t position = 0; position < solution_->findings.positions.size(); ++position) {
        if (solution_->findings.positions[position].role != 0) continue;
        std::vector<int> values;
        for (const StandingColumn& column : columns_)
            values.push_back(column.value_at(solution_->rules(), solution_->standing_of(position)));
        if (matches(values, 0)) sorted.emplace_back(std::move(values), position);
    }
    std::sort(sorted.begin(), sorted.end());
    for (const auto& [values, position] : sorted) positions_.push_back(position);
}

void PolicyFile::require_size() const {
    constexpr std::size_t kMostSampled = 48;
    std::vector<std::uint32_t> sample;
    const std::size_t count = std::min(kMostSampled, positions_.size());
    for (std::size_t i = 0; i < count; ++i) sample.push_back(positions_[(2 * i + 1) * positions_.size() / (2 * count)]);
    if (count > 0) sample[0] = positions_[0];
    double rows = 0;
    double bytes = 0;
    const double scale = static_cast<double>(positions_.size()) / static_cast<double>(std::max<std::size_t>(count, 1));
    const auto fits = [&] { return rows <= kMostPolicyRows && bytes <= 0.8 * kLargestSheet; };
    solution_->for_each_turn(sample, [&](std::uint32_t position, const TurnValues& values) {
        if (!fits()) return;
        write_turn(position, values, [&](const Row& row) {
            rows += scale;
            bytes += scale * static_cast<double>(row.cells().size() + 1);
        });
    });
    if (rows == 0) throw InputError("no player is ever asked there, so there is no policy to write");
    if (fits()) return;
    const auto named =
        std::find_if(memory_columns_.begin(), memory_columns_.end(), [](auto& name) { return !name.empty(); });
    const std::string example = memory_columns_.size() == 1 && named != memory_columns_.end()
                                    ? fmt::format("{}={}", *named, graph_.nodes.back().memory[0])
                                    : "score=0";
    throw InputError(
        "this policy is too large for a file, whose limits are about {} rows and 100 MB; write a part of it to draw, "
        "as with --slice {}",
        rough_count(kMostPolicyRows), example);
}

void PolicyFile::add_memory(Row& row, std::uint32_t node) const {
    for (std::size_t place = 0; place < memory_columns_.size(); ++place) {
        if (!memory_columns_[place].empty()) row.count(memory_columns_[place], graph_.nodes[node].memory[place]);
    }
}

Row PolicyFile::stop_row(Row row, std::uint32_t node, int points, const TurnValues& values) const {
    add_memory(row, node);
    row.count("points", points)
        .add("action", is_stop_best(values, node, points) ? "stop" : "roll")
        .real(worth_.prefix + "_if_stop", shown_worth(values.of_stopping(points), worth_.sign), kExactDigits)
        .real(worth_.prefix + "_if_roll", shown_worth(values.of_rolling(node, points), worth_.sign), kExactDigits);
    return row;
}

void PolicyFile::write_changes(const Row& start, const Limits& limits, const TurnValues& values,
                               const Writer& write) const {
    for (const std::uint32_t node : stop_nodes_) {
        std::optional<bool> stopped;
        for (int points = 0; is_selected_[node] && points <= values.most_points() && points < limits.winning_points;
             points += graph_.unit) {
            if (!std::isfinite(values.of_rolling(node, points)) || !std::isfinite(values.of_stopping(points))) continue;
            const bool stops = is_stop_best(values, node, points);
            if (std::exchange(stopped, stops) != stops) write(stop_row(start, node, points, values));
        }
    }
}

void PolicyFile::write_turn(std::uint32_t position, const TurnValues& values, const Writer& write) const {
    const Rules& rules = solution_->rules();
    const Standing standing = solution_->standing_of(position);
    Row start;
    for (const StandingColumn& column : columns_) {
        const int value = column.value_at(rules, standing);
        start.count(column.name, value == StandingColumn::kOut ? std::nullopt : std::optional<Wide>(value));
    }
    if (has_only_changes_) return write_changes(start, Limits(rules, standing.score()), values, write);

    const DecisionList decisions(values);
    tabulate(decisions, rules, standing);
    std::set<std::pair<std::uint32_t, int>> after_ways_on;
    for (const DecisionList::Met& met : decisions.met) {
        if (has_stop_rows_) {
            const int points = met.points + met.chosen.gain;
            // A table rolls on by itself where a stop would lose.
            if (met.chosen.stops() || points >= points_to_survive(rules, standing))
                after_ways_on.emplace(PlainChoices(graph_.offers[met.offer]).way_on->next, points);
            continue;
        }
        if (!is_selected_[met.node]) continue;
        const std::size_t roll = graph_.first_roll_with(met.node, met.offer);
        Row row = start;
        add_memory(row, met.node);
        // The dice are separated by spaces, since a spreadsheet takes 1-2-3 for a date.
        write(row.count("points", met.points)
                  .label("roll", graph_.pool_of(met.node).text(roll, " "))
                  .label("choice", graph_.name_of(met.node, roll, met.chosen))
                  .add("action", met.chosen.goes_on() ? "roll"
                                 : met.chosen.stops() ? "stop"
                                                      : "bust")
                  .real(worth_.name, shown_worth(values.of(met.chosen, met.points), worth_.sign), kExactDigits));
    }
    for (const auto& [node, points] : after_ways_on) write(stop_row(start, node, points, values));
}

void PolicyFile::write(const RowSink& rows) const {
    Phase phase("writing", static_cast<double>(positions_.size()));
    double done = 0;
    solution_->for_each_turn(positions_, [&](std::uint32_t position, const TurnValues& values) {
        phase.at(done++);
        write_turn(position, values, [&](const Row& row) { rows.write(row); });
    });
}

}  // namespace dicelab::turn
