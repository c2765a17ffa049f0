#include "sim/turn/standing.h"

#include <fmt/ranges.h>
#include <algorithm>
#include <bit>

#include "base/text.h"

namespace dicelab::turn {
namespace {

/// The mover is the one whose last turn came first.
void compare_scores(const Rules& rules, Standing& standing) {
    std::uint32_t leaders = 0;
    int best = 0;
    for (int place = 0; place < standing.players; ++place) {
        if (!standing.contends_at(place)) continue;
        const int score = standing.score_at(place);
        if (leaders == 0 || rules.is_better(score, best)) {
            best = score;
            leaders = 1U << standing.seat_at(place);
        } else if (score == best && rules.ties != Ties::earlier) {
            leaders |= 1U << standing.seat_at(place);
        }
    }
    standing.contenders = leaders;
    standing.is_over = rules.ties != Ties::play_on || (leaders & (leaders - 1)) == 0;
    standing.to_follow = standing.players - 1;
}

/// Makes `standing` a turn of a round that breaks a tie, if it can be one. The mover still has the tied score.
bool enter_tie_break(const Rules& rules, Standing& standing) {
    standing.is_last_turn = true;
    standing.contenders = 0;
    for (int place = 0; place < standing.players; ++place) {
        const int score = standing.score_at(place);
        const bool has_played = place > standing.to_follow;
        if (!has_played && rules.is_better(score, standing.score())) return false;
        const bool can_have_risen = has_played && score > standing.score();
        const bool can_have_fallen = has_played && standing.players == 2 && !rules.graph->penalties.empty();
        if (score == standing.score() || can_have_risen || can_have_fallen) standing.contenders |= 1U << place;
    }
    return rules.ties == Ties::play_on && std::popcount(standing.contenders) > 1;
}

/// Returns whether the game can go on.
bool find_stage_of_race(const Rules& rules, Standing& standing) {
    const int players = standing.players;
    const auto begin = standing.scores.begin();
    const int first_there = static_cast<int>(
        std::find_if(begin, begin + players, [&](int score) { return score >= rules.target; }) - begin);
    if (first_there == players) return true;
    if (rules.ending == Ending::at_once) return false;
    standing.is_last_turn = true;
    if (rules.ending == Ending::round) {
        standing.to_follow = players - 1 - standing.clock % players;
        return first_there > standing.to_follow || (first_there == 0 && enter_tie_break(rules, standing));
    }
    standing.to_follow = first_there - 1;
    if (first_there > 0) return true;
    const auto has_risen = [&](int score) { return score > standing.score(); };
    standing.to_follow = static_cast<int>(std::find_if(begin, begin + players, has_risen) - begin) - 1;
    return enter_tie_break(rules, standing);
}

bool find_stage_of_rounds(const Rules& rules, Standing& standing) {
    standing.is_last_turn = standing.round_number() >= rules.rounds;
    if (standing.is_last_turn) standing.to_follow = standing.players - 1 - standing.clock % standing.players;
    return standing.round_number() <= rules.rounds || enter_tie_break(rules, standing);
}

}  // namespace

Standing opening_standing(const Rules& rules, int players) { return standing_at(rules, std::vector<int>(players), 1); }

Standing standing_at(const Rules& rules, std::span<const int> scores, int turn) {
    Standing standing(static_cast<int>(scores.size()));
    std::copy(scores.begin(), scores.end(), standing.scores.begin());
    standing.clock = turn - 1;
    if (rules.is_race() ? find_stage_of_race(rules, standing) : find_stage_of_rounds(rules, standing)) return standing;
    if (!rules.is_race()) {
        throw InputError("the game is over before turn {}: it has {} round{}, and no tie is being broken at {}", turn,
                         rules.rounds, rules.rounds == 1 ? "" : "s", to_text(standing));
    }
    const bool turn_matters = rules.ending == Ending::round && standing.players > 1;
    throw InputError(
        "with a target of {} the game is over at {}{}", rules.target, to_text(standing),
        turn_matters
            ? fmt::format(" before turn {} (--turn), since only one who has played in this round can be there", turn)
            : "");
}

std::vector<int> parse_scores(std::string_view text, const Rules& rules) {
    const int most = rules.ends_at_once() ? rules.target - 1 : rules.overshoot_busts ? rules.target : kLargestAmount;
    const std::string what =
        fmt::format("{}each score of the position {}",
                    most < kLargestAmount ? fmt::format("with a target of {}, ", rules.target) : "", quote(text));
    std::vector<int> scores;
    for (const auto score : split(text, ",")) scores.push_back(parse_whole(what, score, 0, most));
    if (scores.size() > kMostPlayers)
        throw InputError("the position {} has more than {} scores", quote(text), kMostPlayers);
    return scores;
}

std::string to_text(const Standing& standing) {
    return fmt::format("{}", fmt::join(std::span(standing.scores).first(standing.players), ","));
}

void pass_turn(const Rules& rules, Standing& standing) {
    const int players = standing.players;
    if (!standing.is_last_turn && rules.is_race() && standing.score() >= rules.target) {
        if (rules.ending == Ending::at_once) {
            standing.contenders = 1U << standing.seat;
            standing.is_over = true;
            return;
        }
        standing.is_last_turn = true;
        standing.to_follow = players - 1 - (rules.ending == Ending::round ? standing.clock % players : 0);
    }
    do {
        standing.seat = standing.seat_at(1);
        ++standing.clock;
        if (standing.is_last_turn) {
            if (standing.to_follow-- == 0) compare_scores(rules, standing);
        } else if (!rules.is_race() && standing.clock == (rules.rounds - 1) * players) {
            standing.is_last_turn = true;
            standing.to_follow = players - 1;
        }
    } while (!standing.is_over && !standing.contends_at(0));
}

void pass_turn_after_moves(const Rules& rules, Standing& standing) {
    int leader = 0;
    for (int place = 1; place < standing.players; ++place) {
        if (standing.score_at(place) > standing.score_at(leader)) leader = place;
    }
    if (leader > 0 && !standing.is_last_turn && rules.is_race() && standing.score_at(leader) >= rules.target) {
        if (rules.ending == Ending::at_once) return finish_game(rules, standing, leader);
        standing.is_last_turn = true;
        standing.to_follow =
            standing.players - 1 - (rules.ending == Ending::round ? standing.clock % standing.players : 0);
    }
    pass_turn(rules, standing);
}

void finish_game(const Rules& rules, Standing& standing, int finish) {
    if (finish == Choice::kBestScoreWins) {
        // Under `ties=earlier` the order is that of the table, from the starter.
        Standing from_starter = standing;
        from_starter.seat = standing.seat_at((standing.players - standing.clock % standing.players) % standing.players);
        compare_scores(rules, from_starter);
        standing.contenders = from_starter.contenders;
    } else {
        standing.contenders = 1U << standing.seat_at(finish);
    }
    standing.is_over = true;
}

void throw_score_past_limit() {
    throw RunError("a score passed {}, which is the limit; play fewer rounds, or count in larger points",
                   with_commas(kHighestScore));
}

void throw_score_past_limit(const Rules& rules, const Standing& standing) {
    const bool breaks_tie = rules.is_race() ? standing.score() >= rules.target : standing.round_number() > rules.rounds;
    if (!breaks_tie) throw_score_past_limit();
    throw RunError(
        "a tie was still not broken when the scores passed {}, which is the limit; if players can stay level for "
        "ever, give --rule ties=share or ties=earlier",
        with_commas(kHighestScore));
}

void record_ending(const Standing& standing, Outcome& outcome) {
    outcome.points = standing.scores;
    outcome.winner = std::countr_zero(standing.contenders);
    outcome.tied = (standing.contenders & (standing.contenders - 1)) == 0 ? 0 : standing.contenders;
}

int best_opponent(const Rules& rules, const Standing& standing) {
    int best = standing.score_at(1);
    for (int place = 2; place < standing.players; ++place) {
        if (rules.is_better(standing.score_at(place), best)) best = standing.score_at(place);
    }
    return best;
}

int points_to_survive(const Rules& rules, const Standing& standing) {
    if (!standing.is_last_turn) return 0;
    int enough = 0;
    for (int place = 1; place < standing.players; ++place) {
        if (standing.contends_at(place))
            enough = std::max(enough, rules.score_to_match(standing.score_at(place), place > standing.to_follow));
    }
    return std::max(0, enough - standing.score());
}

std::string to_text_from_mover(const Standing& standing) {
    std::vector<std::string> scores(standing.players);
    for (int place = 0; place < standing.players; ++place) scores[place] = std::to_string(standing.score_at(place));
    return join(scores, ",");
}

}  // namespace dicelab::turn
