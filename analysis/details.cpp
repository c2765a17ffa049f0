#include "analysis/details.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/results.h"
#include "base/supervision.h"

namespace dicelab {

void write_distribution(const Study& study, const RowSink& rows) {
    Phase phase("writing", study.facts.size());
    for (std::size_t matchup = 0; matchup < study.facts.size(); ++matchup) {
        phase.at(matchup);
        const Progress& progress = study.progress[matchup];
        const auto write = [&](std::optional<int> seat, std::string_view measure, const Histogram& histogram) {
            for (const auto& [value, games] : histogram) {
                rows.write(player_row(matchup, study.facts[matchup], seat)
                               .add("measure", measure)
                               .count("value", value)
                               .count("games", games)
                               .real("share",
                                     static_cast<double>(games) / static_cast<double>(progress.tally.games.sum),
                                     kExactDigits));
            }
        };
        write(std::nullopt, "turns", progress.histograms.turns);
        for (int seat = 0; seat < study.facts[matchup].players(); ++seat) {
            write(seat, "points", progress.histograms.points[seat]);
            write(seat, "margin", progress.histograms.margins[seat]);
        }
    }
}

void write_exact_distribution(const ExactDistribution& distribution, const MatchupFacts& facts, const RowSink& rows) {
    constexpr double kLeastWritten = 5e-13;
    const auto write = [&](std::optional<int> seat, std::string_view measure, const ExactShares& shares) {
        for (const auto& [value, share] : shares) {
            if (share < kLeastWritten) continue;
            rows.write(player_row(0, facts, seat)
                           .add("measure", measure)
                           .count("value", value)
                           .count("games", std::nullopt)
                           .real("share", share, kExactDigits));
        }
    };
    write(std::nullopt, "turns", distribution.turns);
    for (int seat = 0; seat < facts.players(); ++seat) {
        write(seat, "points", distribution.points[seat]);
        write(seat, "margin", distribution.margins[seat]);
    }
}

void write_convergence(const Study& study, const RowSink& rows) {
    const bool has_solitaire = std::any_of(study.facts.begin(), study.facts.end(), [](auto& facts) {
        return facts.players() == 1 && !facts.scoring.fixed_length;
    });
    Phase phase("writing", study.facts.size());
    for (std::size_t matchup = 0; matchup < study.facts.size(); ++matchup) {
        phase.at(matchup);
        const Progress& progress = study.progress[matchup];
        std::vector<Tally> looks = progress.looks;
        if (looks.empty() || looks.back().sets < progress.tally.sets) looks.push_back(progress.tally);
        for (const Tally& look : looks) {
            const Estimates estimates = study.estimates(matchup, look);
            for (int seat = 0; seat < estimates.players(); ++seat) {
                Row row = player_row(matchup, study.facts[matchup], seat);
                row.count("games", look.games.sum)
                    .estimate("win_rate", estimates.win_rate(seat))
                    .estimate("mean_points", estimates.mean_points(seat))
                    .estimate("net_points",
                              estimates.players() > 1 ? std::optional(estimates.net_points(seat)) : std::nullopt)
                    .setting("confidence", study.plan.confidence);
                if (has_solitaire) row.estimate("mean_turns", estimates.mean_turns());
                rows.write(row);
            }
        }
    }
}

GameLines::GameLines(const Study& study) : study_(study) {
    for (const MatchupFacts& facts : study.facts) seats_ = std::max(seats_, facts.players());
}

std::string GameLines::header() const {
    std::string text =
        fmt::format("matchup,index,{}starter,winner,turns", study_.plan.schedule.match_to > 0 ? "match_game," : "");
    for (int seat = 1; seat <= seats_; ++seat) text += fmt::format(",points_{}", seat);
    return text + "\n";
}

std::string GameLines::lines(std::size_t matchup, std::span<const GameRecord> games) const {
    const int players = study_.facts[matchup].players();
    std::string text;
    const auto cell = [&](std::uint64_t number) {
        const fmt::format_int digits(number);
        text.append(digits.data(), digits.size()).push_back(',');
    };
    for (const GameRecord& game : games) {
        cell(matchup + 1);
        cell(game.index + 1);
        if (study_.plan.schedule.match_to > 0) cell(game.game + 1);
        cell(game.starter + 1);
        game.outcome.tied == 0 ? cell(game.outcome.winner + 1) : text.push_back(',');
        cell(game.outcome.turns);
        for (int seat = 0; seat < players; ++seat) cell(game.outcome.points[seat]);
        text.append(seats_ - players, ',').back() = '\n';
    }
    return text;
}

void GameLines::write(std::size_t matchup, std::span<const GameRecord> games, const RowSink& rows) const {
    const auto if_so = [](bool applies, int number) { return applies ? std::optional<Wide>(number) : std::nullopt; };
    for (const GameRecord& game : games) {
        Row row;
        row.count("matchup", matchup + 1).count("index", game.index + 1);
        if (study_.plan.schedule.match_to > 0) row.count("match_game", game.game + 1);
        row.count("starter", game.starter + 1)
            .count("winner", if_so(game.outcome.tied == 0, game.outcome.winner + 1))
            .count("turns", game.outcome.turns);
        for (int seat = 0; seat < seats_; ++seat)
            row.count(fmt::format("points_{}", seat + 1),
                      if_so(seat < study_.facts[matchup].players(), game.outcome.points[seat]));
        rows.write(row);
    }
}

}  // namespace dicelab
