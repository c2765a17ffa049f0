#include "analysis/transcript.h"

#include "analysis/csv.h"
#include "base/text.h"

namespace dicelab {
namespace {

std::string player_name(const MatchupFacts& facts, int seat) {
    return fmt::format("player {} ({})", seat + 1, printable(facts.labels[seat]));
}

std::string describe_roll_off(const std::vector<int>& round) {
    std::vector<std::string> dice;
    for (std::size_t seat = 0; seat < round.size(); ++seat) {
        if (round[seat] != 0) dice.push_back(fmt::format("player {} rolls {}", seat + 1, round[seat]));
    }
    return fmt::format("Roll-off: {}.\n", join(dice, ", "));
}

std::string describe_game(const Replay& game, const MatchupFacts& facts) {
    std::string text = game.opening;
    for (std::size_t i = 0; i < game.turns.size(); ++i) {
        text += fmt::format("\nTurn {}, {}\n{}", i + facts.turn.value_or(1), player_name(facts, game.turns[i].seat),
                            game.turns[i].story);
    }
    if (!game.outcome) return text + "\nThe dice ran out before the end of the game.\n";
    const int points = game.outcome->points[game.outcome->winner];
    if (facts.players() == 1)
        return text + fmt::format("\nThe game ends with {} point{}.\n", points, points == 1 ? "" : "s");
    if (game.outcome->tied != 0) {
        std::vector<std::string> names;
        for (int seat = 0; seat < facts.players(); ++seat) {
            if ((game.outcome->tied >> seat & 1) != 0) names.push_back(player_name(facts, seat));
        }
        return text +
               fmt::format("\nThe game is a tie between {}, with {} points each.\n", join(names, " and "), points);
    }
    return text + fmt::format("\nThe winner is {}, with {} point{}.\n", player_name(facts, game.outcome->winner),
                              points, points == 1 ? "" : "s");
}

}  // namespace

Transcript replay_entry(const Matchup& matchup, const Schedule& schedule, std::uint64_t index) {
    schedule.require_fit(matchup.players());
    const Entry entry = schedule.entry(index, matchup.players());
    Transcript transcript{{}, {}, {schedule.match_to}};
    if (schedule.first == First::rolled) roll_off(entry.key, matchup.players(), &transcript.roll_off);
    int starter = entry.starter;
    for (GameKey key = entry.key;; ++key.game) {
        const Replay& game =
            transcript.games.emplace_back(matchup.replay(key, starter, std::nullopt, transcript.match));
        if (schedule.match_to == 0) return transcript;
        transcript.match.add(game.outcome.value());
        if (transcript.match.is_over()) return transcript;
        starter = game.outcome.value().winner;
    }
}

Transcript replay_dice(const Matchup& matchup, std::uint64_t seed, const std::string& dice) {
    return {{}, {matchup.replay({.seed = seed}, 0, dice, {})}, {}};
}

void write_transcript_csv(const Transcript& transcript, const MatchupFacts& facts, const RowSink& rows) {
    for (std::size_t number = 0; number < transcript.games.size(); ++number) {
        const Replay& game = transcript.games[number];
        for (std::size_t i = 0; i < game.turns.size(); ++i) {
            const ReplayTurn& turn = game.turns[i];
            Row row;
            if (transcript.match.to > 0) row.count("match_game", number + 1);
            row.count("turn", i + facts.turn.value_or(1))
                .count("player", turn.seat + 1)
                .label("strategy", facts.labels[turn.seat]);
            row.label("roll", turn.roll);
            for (std::size_t k = 0; k < turn.detail.size(); ++k) {
                const std::string& text = turn.detail[k];
                if (k < game.users_details) {
                    row.label(game.detail_columns[k], text);
                } else if (game.details_are_counts) {
                    row.count(game.detail_columns[k], to_whole(text));
                } else {
                    row.add(game.detail_columns[k], text);
                }
            }
            row.add("position", turn.position);
            if (game.outcome && i + 1 == game.turns.size()) {
                row.count("winner",
                          game.outcome->tied == 0 ? std::optional<Wide>(game.outcome->winner + 1) : std::nullopt)
                    .count("points", game.outcome->points[game.outcome->winner]);
            } else {
                row.count("winner", std::nullopt).count("points", std::nullopt);
            }
            rows.write(row);
        }
    }
}

std::string transcript_text(const Transcript& transcript, const MatchupFacts& facts) {
    std::string text = fmt::format("{}: {}\n", printable(facts.game), facts.rules);
    for (const auto& round : transcript.roll_off) text += describe_roll_off(round);
    for (std::size_t number = 0; number < transcript.games.size(); ++number) {
        if (transcript.match.to > 0)
            text += fmt::format("\nGame {} of a match to {}\n", number + 1, transcript.match.to);
        text += describe_game(transcript.games[number], facts);
    }
    if (transcript.match.to == 0) return text;
    const MatchScore& match = transcript.match;
    return text + fmt::format("The match goes to {}, {} to {}.\n", player_name(facts, match.leader()),
                              match.points[match.leader()], match.points[1 - match.leader()]);
}

}  // namespace dicelab
