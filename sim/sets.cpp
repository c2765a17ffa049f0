#include "sim/sets.h"

#include <algorithm>
#include <bit>

#include "base/interrupt.h"
#include "sim/set_scores.h"
#include "sim/tally_batch.h"

namespace dicelab {
namespace {

/// Holds the totals within one set of matches.
struct MatchSet {
    struct Player {
        int wins = 0;
        int points = 0;
        int double_wins = 0;
        int match_wins = 0;
    };
    std::array<Player, 2> players{};
    int games = 0;
    int first_mover_wins = 0;
    std::int64_t turns = 0;

    void add(const Outcome& game, int starter) {
        Player& winner = players[game.winner];
        ++games;
        ++winner.wins;
        winner.points += game.points[game.winner];
        winner.double_wins += game.points[game.winner] == 2 ? 1 : 0;
        first_mover_wins += game.winner == starter ? 1 : 0;
        turns += game.turns;
    }

    void add_to(Tally& tally) const {
        ++tally.sets;
        tally.games.add_set(games, games);
        tally.first_mover_wins.add_set(first_mover_wins, games);
        tally.turns.add_set(turns, games);
        for (const int seat : {0, 1}) {
            tally.players[seat].wins.add_set(players[seat].wins, games);
            tally.players[seat].points.add_set(players[seat].points, games);
            tally.players[seat].net_points.add_set(players[seat].points - players[1 - seat].points, games);
            tally.players[seat].double_wins.add_set(players[seat].double_wins, games);
            tally.players[seat].match_wins.add_set(players[seat].match_wins, games);
        }
    }
};

class SetPlayer {
  public:
    SetPlayer(const Matchup& matchup, const Schedule& schedule, Isa isa, const GameObserver& observer)
        : schedule_(schedule),
          observer_(observer),
          isa_(isa),
          players_(matchup.players()),
          scoring_(matchup.scoring()),
          engine_(matchup.kernel(isa)),
          rotations_(schedule.rotations(players_), Outcomes(players_)),
          tally_(players_) {
        if (!engine_) engine_ = matchup.plain_engine();
        for (Outcomes& games : rotations_) {
            games.tied.resize(scoring_.ties ? 1 : 0);
            games.own_turns.resize(scoring_.uneven_turns ? players_ : 0);
        }
        if (scoring_.ties && schedule.match_to > 0) throw InputError("a game with ties is not played in matches");
    }

    /// Adds each set's merit to `scores` from now on. They begin with that of the set `first`.
    void keep_scores(Merit merit, std::span<std::int64_t> scores, std::uint64_t first) {
        merit_ = merit;
        scores_ = scores;
        first_scored_ = first;
    }

    Tally play_all(SetRange sets) {
        while (sets.begin < sets.end) {
            throw_if_interrupted();
            // The sets of a batch share the high half of their number.
            const std::uint64_t end = std::min({sets.end, sets.begin + kBatchSize, (sets.begin | 0xFFFFFFFF) + 1});
            play({sets.begin, end});
            sets.begin = end;
        }
        return tally_;
    }

  private:
    /// `sets` lie in one batch.
    void play(SetRange sets) {
        sets_ = sets;
        if (schedule_.match_to > 0) {
            play_matches();
        } else if (schedule_.first == First::rolled) {
            play_rolled();
        } else {
            play_rotations();
        }
    }

    void play_rotations() {
        batch_.key = schedule_.key(sets_.begin, 0);
        batch_.size = sets_.size();
        const auto first = static_cast<std::uint32_t>(sets_.begin);
        for (std::uint32_t i = 0; i < batch_.sets.size(); ++i) batch_.sets[i] = first + i;
        for (std::size_t rotation = 0; rotation < rotations_.size(); ++rotation) {
            rotations_[rotation].starter = rotations_[rotation].rotation = static_cast<int>(rotation);
            if (schedule_.paired) continue;
            batch_.key = schedule_.key(sets_.begin, static_cast<int>(rotation));
            engine_->play(batch_, {&rotations_[rotation], 1});
        }
        if (schedule_.paired) engine_->play(batch_, rotations_);
        tally_batch(isa_, scoring_, rotations_, batch_.size, tally_);
        for (const Outcomes& games : rotations_) report(games, games.starter);
    }

    void play_rolled() {
        std::vector<int> starters(sets_.size());
        for (std::size_t i = 0; i < starters.size(); ++i) starters[i] = entry(i, 0).starter;
        play_by_starter(schedule_.key(sets_.begin, 0), starters, [&](const Outcomes& games) {
            tally_batch(isa_, scoring_, {&games, 1}, batch_.size, tally_);
            report(games, 0);
        });
    }

    void play_matches() {
        std::vector<MatchSet> totals(sets_.size());
        for (std::size_t rotation = 0; rotation < rotations_.size(); ++rotation) {
            play_matches(static_cast<int>(rotation), totals);
        }
        for (const MatchSet& set : totals) set.add_to(tally_);
        for (std::size_t i = 0; !scores_.empty() && i < totals.size(); ++i)
            score_of(i) += std::int64_t{kWholeWin} * totals[i].players[merit_.seat].match_wins;
    }

    /// All matches advance together, a game at a time.
    void play_matches(int rotation, std::vector<MatchSet>& totals) {
        matches_.assign(sets_.size(), {schedule_.match_to});
        std::vector<int> starters(sets_.size());
        for (std::size_t i = 0; i < starters.size(); ++i) starters[i] = entry(i, rotation).starter;
        std::size_t unfinished = matches_.size();
        rotations_.front().rotation = rotation;
        for (GameKey key = schedule_.key(sets_.begin, rotation); unfinished > 0; ++key.game) {
            play_by_starter(key, std::vector(starters), [&](const Outcomes& games) {
                report(games, rotation);
                for (std::size_t lane = 0; lane < batch_.size; ++lane) {
                    const std::size_t i = offset(lane);
                    const Outcome game = games[lane];
                    totals[i].add(game, games.starter);
                    ++tally_.players[games.starter].starts;
                    tally_.players[games.starter].wins_starting += game.winner == games.starter ? 1 : 0;
                    matches_[i].add(game);
                    starters[i] = game.winner;
                    if (!matches_[i].is_over()) continue;
                    ++totals[i].players[game.winner].match_wins;
                    starters[i] = kNobody;
                    --unfinished;
                }
            });
        }
    }

    /// An engine plays games that have one starter, so the sets are dealt into a batch for each.
    template <class Use>
    void play_by_starter(const GameKey& key, const std::vector<int>& starters, Use use) {
        Outcomes& games = rotations_.front();
        batch_.key = key;
        for (games.starter = 0; games.starter < players_; ++games.starter) {
            batch_.size = 0;
            for (std::size_t i = 0; i < starters.size(); ++i) {
                batch_.sets[batch_.size] = static_cast<std::uint32_t>(sets_.begin + i);
                batch_.size += starters[i] == games.starter ? 1 : 0;
            }
            if (batch_.size == 0) continue;
            batch_.scores.resize(matches_.empty() ? 0 : batch_.size);
            for (std::size_t lane = 0; lane < batch_.scores.size(); ++lane)
                batch_.scores[lane] = matches_[offset(lane)];
            engine_->play(batch_, {&games, 1});
            use(games);
        }
    }

    std::int64_t& score_of(std::size_t i) const { return scores_[sets_.begin - first_scored_ + i]; }

    std::int64_t merit_in(const Outcomes& games, std::size_t lane) const {
        const auto seat = static_cast<std::uint32_t>(merit_.seat);
        if (merit_.of == Merit::Of::wins) {
            const std::uint32_t tied = scoring_.ties ? games.tied[0][lane] : 0;
            if (tied != 0) return (tied >> seat & 1) != 0 ? kWholeWin / std::popcount(tied) : 0;
            return games.winner[lane] == seat ? kWholeWin : 0;
        }
        if (merit_.of == Merit::Of::solitaire && !scoring_.fixed_length) return -std::int64_t{games.turns[lane]};
        std::int64_t points = std::int64_t{games.points[seat][lane]} * players_;
        for (int other = 0; players_ > 1 && other < players_; ++other) points -= games.points[other][lane];
        return scoring_.lowest_wins ? -points : points;
    }

    void report(const Outcomes& games, int rotation) const {
        if (!scores_.empty() && schedule_.match_to == 0) {
            for (std::size_t lane = 0; lane < batch_.size; ++lane) score_of(offset(lane)) += merit_in(games, lane);
        }
        if (!observer_) return;
        for (std::size_t lane = 0; lane < batch_.size; ++lane) {
            observer_({index(offset(lane), rotation), batch_.key.game, games.starter, games[lane]});
        }
    }

    std::size_t offset(std::size_t lane) const { return batch_.sets[lane] - static_cast<std::uint32_t>(sets_.begin); }
    std::uint64_t index(std::size_t i, int rotation) const { return (sets_.begin + i) * rotations_.size() + rotation; }
    Entry entry(std::size_t i, int rotation) const { return schedule_.entry(index(i, rotation), players_); }

    static constexpr int kNobody = -1;

    Batch batch_;
    const Schedule& schedule_;
    const GameObserver& observer_;
    Isa isa_;
    int players_;
    Scoring scoring_;
    std::unique_ptr<Engine> engine_;
    std::vector<Outcomes> rotations_;
    SetRange sets_;
    std::vector<MatchScore> matches_;  // Each set has one, if matches are played.
    Tally tally_;
    Merit merit_;
    std::span<std::int64_t> scores_;
    std::uint64_t first_scored_ = 0;
};

}  // namespace

Tally tally_sets(const Matchup& matchup, const Schedule& schedule, SetRange sets, Isa isa,
                 const GameObserver& observer) {
    return tally_and_score_sets(matchup, schedule, sets, isa, {}, {}, observer);
}

Tally tally_and_score_sets(const Matchup& matchup, const Schedule& schedule, SetRange sets, Isa isa, Merit merit,
                           std::span<std::int64_t> scores, const GameObserver& observer) {
    schedule.require_fit(matchup.players());
    SetPlayer player(matchup, schedule, isa, observer);
    player.keep_scores(merit, scores, sets.begin);
    return player.play_all(sets);
}

}  // namespace dicelab
