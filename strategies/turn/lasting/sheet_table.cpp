#include "strategies/turn/lasting/sheet_table.h"

#include <boost/functional/hash.hpp>
#include <map>
#include <mutex>
#include <unordered_map>

#include "base/spreadsheet.h"
#include "base/text.h"
#include "strategies/turn/terms.h"

namespace dicelab::turn {
namespace {

class SheetTable final : public Strategy {
  public:
    SheetTable(std::string name, const Sheet& sheet, std::shared_ptr<const Rules> rules, int players)
        : name_(std::move(name)), rules_(std::move(rules)), columns_(*rules_, players) {
        std::vector<std::size_t> in_file;
        for (std::size_t column = 0; column < columns_.names().size(); ++column) {
            if (const std::optional<std::size_t> found = sheet.find_column(columns_.names()[column])) {
                used_.push_back(column);
                in_file.push_back(*found);
                reads_ |= columns_.reads(column);
            }
        }
        for (const std::string& heading : sheet.header().cells) {
            const std::string plain = canonical_name(heading);
            const bool is_number =
                plain.starts_with("me.") || plain.starts_with("board.") || plain.starts_with("others[");
            if (is_number && !find_name(heading, columns_.names()))
                sheet.refuse(sheet.header().line, fmt::format("the game has no number {}.{}", quote(heading),
                                                              suggestion(heading, columns_.names())));
        }
        const std::size_t choice = sheet.find_column("choice").value();
        const std::optional<std::size_t> roll = sheet.find_column("roll");
        sheet.for_each_row(std::array{choice}, [&](const SheetRow& row) {
            std::vector<int> numbers;
            numbers.reserve(in_file.size());
            for (const std::size_t column : in_file)
                numbers.push_back(sheet.whole(row, column, -kLargestRemembered, kLargestRemembered));
            rows_[std::move(numbers)].push_back(
                {rolls_.try_emplace(roll ? text_in(row, *roll) : "", rolls_.size()).first->second,
                 text_in(row, choice)});
        });
        if (rows_.empty()) sheet.refuse(sheet.header().line, "there are no rows below the header");
    }

    std::optional<Sight> sight() const override { return Sight{}; }

    std::size_t choose(const Decision& decision) const override {
        const Graph& graph = *rules_->graph;
        decision.sheets->reads |= reads_;
        const std::vector<int> all =
            columns_.values(decision.standing, *decision.sheets, decision.node, decision.points);
        std::vector<int> numbers;
        numbers.reserve(used_.size());
        for (const std::size_t column : used_) numbers.push_back(all[column]);
        // A row stands for every roll with the same list of choices, whatever dice were kept.
        const Node& own = graph.nodes[decision.node];
        const std::uint32_t node = own.kept.empty() ? decision.node : rules_->lasting->node_with(own.memory);
        if (const auto found = rows_.find(numbers); found != rows_.end()) {
            const std::vector<std::optional<std::size_t>>& rolls = rolls_of(graph.nodes[node].pool);
            for (const TableRow& row : found->second) {
                const std::optional<std::size_t> roll =
                    row.roll == kAnyRoll ? graph.first_roll_with(node, decision.offer) : rolls[row.roll];
                if (!roll || graph.offer_after(node, *roll) != decision.offer) continue;
                std::vector<std::string> names(decision.choices.size());
                for (std::size_t place = 0; place < names.size(); ++place)
                    names[place] = graph.name_among(node, *roll, decision.choices, place);
                if (const auto same = std::ranges::find(names, row.choice); same != names.end())
                    return same - names.begin();
                if (const std::optional<std::size_t> place = find_name(row.choice, names)) return *place;
            }
        }
        throw InputError("{} has no row with a choice that is allowed at the position {}, after the roll {}",
                         printable(name_), decision.sheets->text(),
                         quote(graph.pool_of(decision.node).text(decision.roll)));
    }

  private:
    struct TableRow {
        std::size_t roll;  // This is the number of its text.
        std::string choice;
    };

    static constexpr std::size_t kAnyRoll = 0;

    /// Returns the roll of this pool that each text of the table stands for.
    const std::vector<std::optional<std::size_t>>& rolls_of(std::uint32_t pool) const {
        const std::lock_guard lock(mutex_);
        const auto [known, is_new] = rolls_by_pool_.try_emplace(pool);
        if (!is_new) return known->second;
        known->second.resize(rolls_.size());
        for (const auto& [text, number] : rolls_) known->second[number] = rules_->graph->pools[pool].find(text);
        return known->second;
    }

    /// A policy has a `'` before text that a spreadsheet would take for a formula.
    static std::string text_in(const SheetRow& row, std::size_t column) {
        const std::string_view text = column < row.cells.size() ? trim(row.cells[column]) : "";
        return std::string(text.substr(text.starts_with('\'') ? 1 : 0));
    }

    std::string name_;
    std::shared_ptr<const Rules> rules_;
    SheetColumns columns_;
    std::vector<std::size_t> used_;
    std::uint8_t reads_ = 0;
    std::map<std::string, std::size_t> rolls_{{"", kAnyRoll}};
    mutable std::mutex mutex_;
    mutable std::map<std::uint32_t, std::vector<std::optional<std::size_t>>> rolls_by_pool_;
    std::unordered_map<std::vector<int>, std::vector<TableRow>, boost::hash<std::vector<int>>> rows_;
};

}  // namespace

SheetColumns::SheetColumns(const Rules& rules, int players)
    : graph_(*rules.graph), has_last_turns_(rules.has_target() && !rules.ends_at_once() && players > 1) {
    const Layout& layout = rules.lasting->layout;
    reads_.resize(layout.size(players));
    for (int slot = 0; slot < layout.size(players); ++slot) names_.push_back(layout.name_of(slot, players));
    for (int place = 0; place < players; ++place) {
        reads_[place * layout.sheet.size() + Layout::kScore] = kReadsScore;
        reads_[place * layout.sheet.size() + Layout::kSeat] = kReadsSeat;
    }
    reads_[layout.board_at(players) + Layout::kRound] = kReadsRound;
    if (has_last_turns_) names_.emplace_back("turns_left");
    names_.emplace_back("points");
    const std::vector<std::string> taken{"turns_left", "roll", "choice", "win_chance", "mean_turns", "mean_points"};
    for (const std::string& name : graph_.memory_names) names_.push_back(outer_name(name, taken));
    reads_.resize(names_.size());
}

std::vector<int> SheetColumns::values(const Standing& standing, const Sheets& sheets, std::uint32_t node,
                                      int points) const {
    std::vector<int> all(sheets.numbers().begin(), sheets.numbers().end());
    if (has_last_turns_) all.push_back(standing.is_last_turn ? standing.to_follow + 1 : 0);
    all.push_back(points);
    all.insert(all.end(), graph_.nodes[node].memory.begin(), graph_.nodes[node].memory.end());
    return all;
}

std::shared_ptr<const Strategy> read_sheet_table(const std::string& name, const std::string& bytes,
                                                 const std::shared_ptr<const Rules>& rules, int players) {
    return std::make_shared<SheetTable>(name, Sheet(name, bytes, std::vector<std::string>{"choice"}), rules, players);
}

}  // namespace dicelab::turn
