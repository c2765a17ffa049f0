#include "analysis/turn/sheet_policy.h"

#include "analysis/turn/policy_file.h"
#include "base/spreadsheet.h"
#include "base/text.h"

namespace dicelab::turn {

SheetPolicy::SheetPolicy(std::shared_ptr<const SheetSolution> solution, std::span<const std::string> slice)
    : solution_(std::move(solution)), columns_(solution_->rules(), solution_->keying().players) {
    // The round of a key is counted in turns, so it tells the seats too.
    const int keeps = solution_->keying().keeps;
    const int kept = keeps | ((keeps & kReadsRound) != 0 ? kReadsSeat : 0);
    std::vector<std::string> names;
    for (std::size_t column = 0; column < columns_.names().size(); ++column) {
        if ((columns_.reads(column) & ~kept) != 0) continue;
        shown_.push_back(column);
        names.push_back(columns_.names()[column]);
    }
    for (const std::string& text : slice) {
        const auto sides = split(text, "=");
        if (sides.size() != 2)
            throw InputError("a slice is written NAME=VALUE, not {}. The names are {}", quote(text), join(names, ", "))
                .about("slice");
        const std::size_t place = require_name("name in --slice", sides[0], names);
        slice_.emplace_back(shown_[place],
                            parse_whole("--slice " + names[place], sides[1], -kLargestRemembered, kLargestRemembered));
    }
    double rows = 0;
    double bytes = 0;
    for_each_row([&](const Row& row) {
        constexpr double kBytesOfWords = 40;
        bytes += 2.5 * static_cast<double>(row.cells().size()) + kBytesOfWords;
        if (++rows <= kMostPolicyRows && bytes <= 0.8 * kLargestSheet) return;
        throw InputError(
            "this policy is too large for a file, whose limits are about {} rows and 100 MB; write a part of it, as "
            "with --slice {}=0",
            rough_count(kMostPolicyRows), names[0])
            .about("policy");
    });
    if (rows == 0) throw InputError("no player is ever asked there, so there is no policy to write").about("policy");
}

void SheetPolicy::write(const RowSink& rows) const {
    for_each_row([&](const Row& row) { rows.write(row); });
}

void SheetPolicy::for_each_row(const std::function<void(const Row&)>& use) const {
    const Rules& rules = solution_->rules();
    const Graph& graph = *rules.graph;
    const ValueColumn worth(rules, solution_->keying().players);
    Offer choices;
    solution_->for_each_position([&](Expansion& expansion, std::span<const double> worths) {
        const Stage& stage = expansion.stage();
        for (std::size_t place = stage.steps.size(); place-- > 0;) {
            const Stage::Step& step = stage.steps[place];
            if (step.offer == Stage::Step::kRoll) continue;
            const std::vector<int> values =
                columns_.values(expansion.standing(), expansion.sheets(), step.node, expansion.points());
            if (std::ranges::any_of(slice_, [&](auto& only) { return values[only.first] != only.second; })) continue;
            expansion.sheets().find_choices(rules, expansion.referee(), step.offer, expansion.points(), choices);
            if (choices.size() < 2) continue;
            Row row;
            for (const std::size_t column : shown_) row.count(columns_.names()[column], values[column]);
            use(row.label("roll", graph.pool_of(step.node).text(step.first_roll, " "))
                    .label("choice", graph.name_among(step.node, step.first_roll, choices,
                                                      stage.best_among(step, choices, worths, expansion.preferences())))
                    .real(worth.name, worth.sign * worths[step.cell], kExactDigits));
        }
    });
}

}  // namespace dicelab::turn
