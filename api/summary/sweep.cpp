#include "analysis/sweep.h"
#include "api/summary/summary.h"
#include "api/summary/wording.h"
#include "base/text.h"

namespace dicelab::api {
namespace {

constexpr std::size_t kMostLines = 20;
constexpr std::size_t kMostCellsNamed = 10;

class SweepSummary {
  public:
    SweepSummary(const Study& study, const SweepRanking& ranking, bool is_paired)
        : study_(study), ranking_(ranking), is_paired_(is_paired) {}

    std::string text() const {
        const std::string role = printable(study_.plan.matchups.front().roles[ranking_.subject]);
        std::string text = fmt::format("Results for player {}, {}:\n", ranking_.subject + 1, role);
        if (study_.facts.size() <= kMostLines) text += table();
        std::vector<const SweepGroup*> choices;
        for (const SweepGroup& group : ranking_.groups) {
            if (group.matchups.size() > 1) choices.push_back(&group);
        }
        if (choices.empty()) text += describe_range();
        for (std::size_t i = 0; i < std::min(choices.size(), kMostLines); ++i) text += describe(*choices[i]);
        if (choices.size() > kMostLines)
            text += fmt::format("The result has {} more settings.\n", choices.size() - kMostLines);
        return text + describe_first_mover(study_);
    }

  private:
    /// Returns a text such as `t=15 n=3`, for the subject's own names or for the others.
    std::string values(std::size_t matchup, bool own) const {
        std::vector<std::string> parts;
        for (std::size_t i = 0; i < ranking_.is_own.size(); ++i) {
            if (ranking_.is_own[i] == own)
                parts.push_back(study_.plan.varied[i] + "=" + printable(study_.plan.matchups[matchup].values[i]));
        }
        return join(parts, " ");
    }

    std::string all_values(std::size_t matchup) const {
        return std::string(trim(values(matchup, true) + " " + values(matchup, false)));
    }

    Estimate rate(std::size_t matchup) const { return study_.estimates(matchup).contest_win_rate(ranking_.subject); }
    std::string merit(std::size_t matchup) const { return describe_merit(study_.estimates(matchup), ranking_.subject); }
    bool is_alone(std::size_t matchup) const { return study_.facts[matchup].players() == 1; }
    std::optional<double> pace(std::size_t matchup) const {
        return study_.estimates(matchup).points_per_turn(ranking_.subject);
    }

    std::string table() const {
        std::vector<std::vector<std::string>> rows{
            {"", is_alone(0) ? "length" : contests(study_) + " won", "points a game", pace(0) ? "points a turn" : ""}};
        for (std::size_t matchup = 0; matchup < study_.facts.size(); ++matchup) {
            const auto per_turn = pace(matchup);
            rows.push_back({all_values(matchup),
                            is_alone(matchup)
                                ? fmt::format("alone, in {} turns", range(study_.estimates(matchup).mean_turns()))
                                : percent_range(rate(matchup)),
                            range(study_.estimates(matchup).mean_points(ranking_.subject)),
                            per_turn ? fmt::format("{:.2f}", *per_turn) : ""});
        }
        return columns(rows);
    }

    /// Where the cells differ in more than the player's own strategy, none is the best.
    std::string describe_range() const {
        if (is_alone(0)) return "";
        std::vector<double> rates;
        for (std::size_t matchup = 0; matchup < study_.facts.size(); ++matchup) rates.push_back(rate(matchup).value);
        const std::size_t least = std::min_element(rates.begin(), rates.end()) - rates.begin();
        const std::size_t most = std::max_element(rates.begin(), rates.end()) - rates.begin();
        if (least == most) return fmt::format("It wins {}.\n", percent_range(rate(most)));
        return fmt::format("It wins from {} with {} to {} with {}.\n", percent_range(rate(least)), all_values(least),
                           percent_range(rate(most)), all_values(most));
    }

    std::string describe(const SweepGroup& group) const {
        const std::string setting = values(group.best, false);
        std::string text =
            fmt::format("{} {}, which {}.", setting.empty() ? "The best is" : "With " + setting + " the best is",
                        values(group.best, true), merit(group.best));
        if (group.fastest && *group.fastest != group.best)
            text += fmt::format(" {} scores the most points a turn.", values(*group.fastest, true));
        const std::string level =
            is_paired_ ? fmt::format("at {} confidence on the same dice", percent(study_.plan.confidence))
                       : fmt::format("at {} confidence over {} pair{}", percent(study_.plan.confidence), group.pairs(),
                                     group.pairs() == 1 ? "" : "s");
        if (group.as_good.empty()) return fmt::format("{}\n  It beats every other value, {}.\n", text, level);
        std::vector<std::string> names;
        for (std::size_t i = 0; i < std::min(group.as_good.size(), kMostCellsNamed); ++i)
            names.push_back(values(group.as_good[i], true));
        if (group.as_good.size() > kMostCellsNamed)
            names.push_back(fmt::format("and {} more", group.as_good.size() - kMostCellsNamed));
        return fmt::format("{}\n  These cannot be told from it, {}: {}.\n", text, level, join(names, ", "));
    }

    const Study& study_;
    const SweepRanking& ranking_;
    bool is_paired_;
};

}  // namespace

std::string describe_sweep(const Study& study, const SweepRanking& ranking, bool is_paired) {
    return SweepSummary(study, ranking, is_paired).text();
}

}  // namespace dicelab::api
