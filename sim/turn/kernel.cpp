// All games of a batch take each turn together, a vector at a time, so that their lookups overlap. Until the last turns
// the same seat is to play in all of them. The rotations share their words until many games are over, and from then on
// each keeps its games packed side by side.
#include "base/interrupt.h"
#include "sim/dispatch.h"
#include "sim/turn/last_turns.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/turn/kernel.cpp"
#include <hwy/foreach_target.h>

#include "sim/call-inl.h"
#include "sim/turn/lane_games-inl.h"

HWY_BEFORE_NAMESPACE();
namespace dicelab::turn::HWY_NAMESPACE {
#if DICELAB_HAS_LANES
namespace {

void draw_words(const GameKey& key, Purpose purpose, const Column& sets, const Column& calls, std::size_t size,
                WordColumns& words) {
    const LaneStream stream(key, purpose);
    for (std::size_t i = 0; i < size; i += kLanes) {
        const LaneWords drawn = stream.call(hn::Load(kU32, &sets[i]), hn::Load(kU32, &calls[i]));
        for (int k = 0; k < 4; ++k) hn::Store(drawn.word[k], kU32, &words[k][i]);
    }
}

class Kernel final : public Engine {
  public:
    explicit Kernel(const Matchup& matchup)
        : matchup_(matchup),
          rules_(matchup.rules()),
          start_(matchup.start()),
          players_(matchup.players()),
          grain_(grain_of(rules_, start_)),
          goal_(rules_.is_race() ? (rules_.target + grain_ - 1) / grain_ : kHighestScore / grain_ + 1),
          open_turns_(start_.is_last_turn ? 0
                      : rules_.is_race()  ? kMostTurns + 1
                                          : (rules_.rounds - 1) * players_ - start_.clock),
          games_(new LaneGames[players_]) {}

    void play(const Batch& batch, std::span<Outcomes> rotations) override {
        try {
            play_together(batch, rotations);
        } catch (const InputError&) {
            // The plain engine reports the mistake of the first game that has one, wherever the batches begin.
            matchup_.plain_engine()->play(batch, rotations);
            throw;
        }
    }

  private:
    void play_together(const Batch& batch, std::span<Outcomes> rotations) {
        const std::span games(games_.get(), rotations.size());
        for (std::size_t i = 0; i < games.size(); ++i)
            games[i].set_up(batch, start_, rotations[i].starter, grain_, goal_);
        const std::uint32_t turn = play_until_sparse(games, batch, 0);
        for (std::size_t i = 0; i < games.size(); ++i) {
            for (std::uint32_t next = turn; next < open_turns_ && games[i].pack(rotations[i]) > 0;)
                next = play_until_sparse(games.subspan(i, 1), batch, next);
            games[i].record_all(rotations[i]);
            convert_to_points(rotations[i], batch.size);
            if (rules_.ends_at_once()) continue;
            if (!last_turns_) last_turns_ = std::make_unique<LastTurns>(matchup_, batch_player());
            last_turns_->play(batch, rotations[i]);
        }
    }

    /// Plays from `turn` on until it pays to pack the games that are left. Returns the turn that comes next.
    std::uint32_t play_until_sparse(std::span<LaneGames> rotations, const Batch& batch, std::uint32_t turn) {
        const std::size_t size = rotations[0].size();
        // Packed games no longer share their words, so several rotations wait longer. Very few are not worth packing.
        constexpr std::size_t kVeryFew = 64;
        const std::size_t few = size <= kVeryFew        ? 0
                                : rotations.size() == 1 ? size * 3 / 4
                                                        : size * rotations.size() * 3 / 5;
        for (std::size_t live = few + 1; live > few && turn < open_turns_;) {
            throw_if_interrupted();
            LaneCall(batch.key, Purpose::dice, turn / 4)
                .draw(rotations[0].sets().data(), hwy::DivCeil(size, kLanes), words_);
            const std::uint32_t end = std::min(turn + 4, open_turns_);
            live = 0;
            for (LaneGames& games : rotations) {
                refuse_endless_game(games, batch, turn);
                for (std::uint32_t now = turn; now < end; ++now) play_turn(games, batch, now);
                live += games.count_live();
            }
            turn = end;
        }
        return turn;
    }

    /// A single game comes to the limit on turns much sooner than a whole batch, so one is sent ahead.
    void refuse_endless_game(const LaneGames& games, const Batch& batch, std::uint32_t turn) {
        constexpr std::uint32_t kLongGame = 4000;
        if (turn >= kMostTurns) throw_endless_game();
        if (turn != kLongGame) return;
        const std::span<const std::uint32_t> lanes = games.list_live(scratch_.lanes);
        Outcome ignored;
        if (!lanes.empty())
            matchup_.finish(matchup_.start(games.starter()), batch.key_of(games.sets()[lanes[0]]), ignored);
    }

    void play_turn(LaneGames& games, const Batch& batch, std::uint32_t turn) {
        const int clock = start_.clock + static_cast<int>(turn);
        const Player& player = matchup_.player(games.seat());
        if (player.has_race_table()) return games.draw_turn(player.race_table(), clock, words_, turn % 4, scratch_);

        const std::span<const std::uint32_t> lanes = games.list_live(scratch_.lanes);
        const int seat = games.seat();
        const int grain = grain_;
        const Viewer viewer = player.viewer();
        const Column& levels = games.levels(seat);
        const Column& leaders = games.find_leaders(rules_.lowest_wins, scratch_.cells);
        for (std::size_t i = 0; i < lanes.size(); ++i) {
            const std::uint32_t lane = lanes[i];
            const Glance glance{grain * static_cast<int>(levels[lane]), grain * static_cast<int>(leaders[lane]), clock};
            turns_.set(i, games.sets()[lane], turn, viewer.view_of(glance));
        }
        turns_.size = lanes.size();
        turns_.standing_of = [&](std::size_t i) {
            Standing standing = matchup_.start(seat);
            standing.clock = clock;
            for (int other = 0; other < players_; ++other)
                standing.scores[other] = grain * static_cast<int>(games.levels(other)[lanes[i]]);
            return standing;
        };
        const std::span<const TurnResult> results = batch_player().play(player, batch, turns_);
        const ExactDivisor to_levels(grain);
        for (std::size_t i = 0; i < lanes.size(); ++i) {
            const int score = std::max(0, grain * static_cast<int>(levels[lanes[i]]) + results[i]);
            games.set_level(lanes[i], static_cast<int>(to_levels.divide(score)));
        }
        games.pass_turn();
    }

    /// Turns the levels into points, and names whoever has reached the target as the winner.
    void convert_to_points(Outcomes& outcomes, std::size_t size) const {
        I32 highest = all(0);
        const I32 goal = all(goal_);
        const I32 grain = all(grain_);
        for (int seat = 0; seat < players_; ++seat) {
            Column& points = outcomes.points[seat];
            for (std::size_t first = 0; first < size; first += kLanes) {
                const I32 level = hn::IfThenElseZero(hn::RebindMask(kI32, in_use(first, size)), load(points, first));
                const I32 winner = seat == 0 ? all(0) : load(outcomes.winner, first);
                store(hn::IfThenElse(level < goal, winner, all(seat)), outcomes.winner, first);
                store(level * grain, points, first);
                highest = hn::Max(highest, level);
            }
        }
        if (!hn::AllFalse(kI32, all(kHighestScore / grain_) < highest)) throw_score_past_limit();
    }

    BatchPlayer& batch_player() {
        if (!batch_player_) batch_player_ = std::make_unique<BatchPlayer>(draw_words);
        return *batch_player_;
    }

    LaneWords words_[kBatchSize / kLanes];
    LaneGames::Scratch scratch_{};
    TurnList turns_;
    const Matchup& matchup_;
    const Rules& rules_;
    Standing start_;
    int players_;
    int grain_;
    int goal_;  // A game ends its open turns at this level. In rounds it lies just past the highest score.
    std::uint32_t open_turns_;            // At most so many turns come before the last turns.
    std::unique_ptr<LaneGames[]> games_;  // There is room for a rotation from each seat.
    std::unique_ptr<BatchPlayer> batch_player_;
    std::unique_ptr<LastTurns> last_turns_;
};

}  // namespace

Engine* new_kernel(const Matchup& matchup) { return new Kernel(matchup); }
#else
Engine* new_kernel(const Matchup& /*matchup*/) { return nullptr; }
#endif
}  // namespace dicelab::turn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dicelab::turn {

HWY_EXPORT(new_kernel);

std::unique_ptr<Engine> Matchup::vector_kernel(Isa isa) const {
    return std::unique_ptr<Engine>(DICELAB_FOR_TARGET(new_kernel, isa)(*this));
}

}  // namespace dicelab::turn
#endif
