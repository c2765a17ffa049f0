// A policy file shows best play as a table. docs/game-files.md states its shapes.
#pragma once

#include "analysis/csv.h"
#include "strategies/turn/exact/solution.h"
#include "strategies/turn/table_columns.h"

namespace dicelab::turn {

inline constexpr double kMostPolicyRows = 2'500'000;

/// Says how a solution's values are shown.
struct ValueColumn {
    ValueColumn(const Rules& rules, int players);

    std::string name;    ///< It is `win_chance`, `mean_turns` or `mean_points`.
    std::string prefix;  ///< It is `win`, `turns` or `points`.
    double sign = 1;
};

class PolicyFile {
  public:
    /// Each of `slice` is NAME=VALUE, for a column. Throws an InputError for a wrong one, or for too large a file.
    PolicyFile(std::shared_ptr<const Solution> solution, std::span<const std::string> slice);

    void write(const RowSink& rows) const;

  private:
    using Writer = std::function<void(const Row&)>;

    void select(std::span<const std::string> slice);
    void require_size() const;

    void write_turn(std::uint32_t position, const TurnValues& values, const Writer& write) const;
    void write_changes(const Row& start, const Limits& limits, const TurnValues& values, const Writer& write) const;
    Row stop_row(Row row, std::uint32_t node, int points, const TurnValues& values) const;
    void add_memory(Row& row, std::uint32_t node) const;

    std::shared_ptr<const Solution> solution_;
    const Graph& graph_;
    ValueColumn worth_;
    std::vector<StandingColumn> columns_;
    std::vector<std::string> memory_columns_;
    std::vector<std::uint32_t> positions_;  // These are in the order of their rows.
    std::vector<bool> is_selected_;         // Each node has one flag.
    std::vector<std::uint32_t> stop_nodes_;
    bool has_stop_rows_;
    bool has_only_changes_ = false;
};

}  // namespace dicelab::turn
