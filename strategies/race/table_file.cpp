#include "strategies/race/table_file.h"

#include <cmath>

#include "sim/errors.h"
#include "sim/outcome.h"
#include "sim/text.h"
#include "strategies/race/tabulate.h"
#include "strategies/sheet.h"

namespace dicelab::race {
namespace {

const std::vector<std::string> kActions{"roll", "stop", "hold", "bank"};  // all but the first are one

/// A column of scores. A table may leave any out, and then chooses alike whatever that score is.
struct ScoreColumn {
    static constexpr int kLeader = -1;

    std::string name;
    std::size_t column;
    int place;  // in the playing order, or the best of the others
};

class FileTable final : public Strategy {
  public:
    FileTable(const Sheet& sheet, const Rules& rules, int players) : choices_(rules.choices(0)), goal_(rules.goal()) {
        find_score_columns(sheet, players);
        // No file within the size limit has more rows than this.
        constexpr double kMostCells = kLargestSheet / 4.0;
        const double cells = std::pow(goal_, scores_.size()) * choices_;
        if (cells > kMostCells) {
            sheet.refuse(
                sheet.header().line,
                fmt::format("with these columns, a target of {} needs about {:.0f} rows; leave out a score column",
                            rules.target, cells));
        }
        lines_.resize(static_cast<std::size_t>(cells));
        stops_.resize(lines_.size());
        read_rows(sheet, rules);
        require_complete(sheet, rules);
        lines_ = {};
    }

    bool stops(const Decision& decision) const override {
        const auto scores = decision.scores;
        std::size_t position = 0;
        for (const ScoreColumn& score : scores_) {
            const int value = score.place == ScoreColumn::kLeader ? *std::max_element(scores.begin() + 1, scores.end())
                                                                  : scores[score.place];
            position = position * goal_ + decision.rules.level(value);
        }
        return stops_[position * choices_ + decision.points / decision.rules.unit - 1];
    }

    bool is_solvable() const override { return true; }

    StopTable::Sees sees() const {
        return !scores_.empty() && scores_.back().place > 0 ? StopTable::Sees::everyone : StopTable::Sees::leader;
    }

  private:
    void find_score_columns(const Sheet& sheet, int players) {
        const auto look_for = [&](const std::string& name, int place) {
            if (const auto column = sheet.find_column(name)) scores_.push_back({name, *column, place});
        };
        look_for("score", 0);
        look_for("opponent", ScoreColumn::kLeader);
        const std::size_t unnumbered = scores_.size();
        for (int place = 1; place < kMostPlayers; ++place) look_for(fmt::format("opponent_{}", place), place);
        if (scores_.size() == unnumbered || (scores_.back().place == players - 1 && !sheet.find_column("opponent")))
            return;
        sheet.refuse(
            sheet.header().line,
            fmt::format(
                "the column {} does not suit {} players; give opponent alone, or a numbered column for each opponent",
                scores_.back().name, players));
    }

    static int read_multiple(const Sheet& sheet, const SheetRow& row, std::size_t column, int least, int most,
                             int unit) {
        const int value = sheet.whole(row, column, least, most);
        if (value % unit != 0)
            sheet.refuse(row.line, fmt::format("the {} {} is no multiple of {}",
                                               printable(sheet.header().cells[column]), value, unit));
        return value / unit;
    }

    void read_rows(const Sheet& sheet, const Rules& rules) {
        constexpr int kLongestTurn = 100'000;
        const std::size_t action = sheet.find_column("action").value();
        const auto points = sheet.find_column("points");
        const auto run = rules.run_is_units ? sheet.find_column("run") : std::nullopt;
        if (!points && !run) sheet.refuse(sheet.header().line, "there is no column points; add or rename it");
        std::vector<std::size_t> columns{action, points ? *points : *run};
        for (const ScoreColumn& score : scores_) columns.push_back(score.column);
        sheet.for_each_row(columns, [&](const SheetRow& row) {
            const int units = read_multiple(sheet, row, columns[1], 0, kLongestTurn, points ? rules.unit : 1);
            // Nobody is asked before the first roll, so such a row may say anything.
            if (units == 0) return;
            if (points && run && sheet.whole(row, *run, 1, kLongestTurn) != units)
                sheet.refuse(row.line, "run and points disagree; correct one");
            std::size_t position = 0;
            for (const ScoreColumn& score : scores_)
                position = position * goal_ + read_multiple(sheet, row, score.column, 0, rules.target - 1, rules.unit);
            const bool stops = sheet.choice(row, action, kActions) != 0;
            if (units > choices_) return;
            const std::size_t cell = position * choices_ + units - 1;
            if (lines_[cell] != 0)
                sheet.refuse(row.line, fmt::format("{} is already on line {}; keep one of them", describe(cell, rules),
                                                   lines_[cell]));
            lines_[cell] = static_cast<std::uint32_t>(row.line);
            stops_[cell] = stops;
            last_line_ = row.line;
        });
    }

    void require_complete(const Sheet& sheet, const Rules& rules) const {
        const bool has_own = !scores_.empty() && scores_[0].place == 0;
        for (std::size_t cell = 0; cell < lines_.size(); ++cell) {
            const int score = has_own ? rules.unit * static_cast<int>(cell / (lines_.size() / goal_)) : 0;
            const int units = static_cast<int>(cell % choices_) + 1;
            if (lines_[cell] != 0 || units > rules.choices(score) || !rules.can_hold(units)) continue;
            sheet.refuse(std::max(last_line_, sheet.header().line),
                         fmt::format("the table ends, and {} is missing; with a target of {} it needs a row",
                                     describe(cell, rules), rules.target));
        }
    }

    std::string describe(std::size_t cell, const Rules& rules) const {
        std::string text = fmt::format("points {}", (cell % choices_ + 1) * rules.unit);
        cell /= choices_;
        for (auto score = scores_.rbegin(); score != scores_.rend(); ++score, cell /= goal_) {
            text = fmt::format("{} {}, {}", score->name, cell % goal_ * rules.unit, text);
        }
        return text;
    }

    int choices_;
    int goal_;
    std::vector<ScoreColumn> scores_;
    std::vector<bool> stops_;
    std::vector<std::uint32_t> lines_;  // where each decision was given, while the file is read
    std::size_t last_line_ = 0;
};

}  // namespace

std::shared_ptr<const Strategy> read_table(const std::string& name, std::string bytes, const Rules& rules,
                                           int players) {
    const Sheet sheet(name, std::move(bytes), std::vector<std::string>{"action"});
    const auto table = std::make_shared<const FileTable>(sheet, rules, players);
    return tabulate(table, rules, table->sees(), players, true);
}

}  // namespace dicelab::race
