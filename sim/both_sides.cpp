#include "sim/both_sides.h"

#include <stdexcept>
#include <utility>

namespace dicelab {
namespace {

class BothSidesEngine final : public Engine {
  public:
    BothSidesEngine(std::unique_ptr<Engine> listed, std::unique_ptr<Engine> exchanged)
        : listed_(std::move(listed)), exchanged_(std::move(exchanged)) {}

    void play(const Batch& batch, std::span<Outcomes> rotations) override {
        for (Outcomes& games : rotations) {
            games.rotation == 0 ? listed_->play(batch, {&games, 1}) : play_exchanged(batch, games);
        }
    }

  private:
    /// Two who share a win hold both bits of `tied`, so that column is the same either way.
    void play_exchanged(const Batch& batch, Outcomes& games) {
        games.starter = 1 - games.starter;
        Batch mirrored = batch;
        for (MatchScore& score : mirrored.scores) score = score.seen_from(1);
        exchanged_->play(mirrored, {&games, 1});
        games.starter = 1 - games.starter;
        std::swap(games.points[0], games.points[1]);
        for (std::size_t i = 0; i < batch.size; ++i) {
            if (games.tied.empty() || games.tied[0][i] == 0) games.winner[i] = 1 - games.winner[i];
        }
    }

    std::unique_ptr<Engine> listed_;
    std::unique_ptr<Engine> exchanged_;
};

class BothSides final : public Matchup {
  public:
    BothSides(std::shared_ptr<const Matchup> listed, std::shared_ptr<const Matchup> exchanged)
        : listed_(std::move(listed)), exchanged_(std::move(exchanged)) {}

    int players() const override { return 2; }
    Scoring scoring() const override { return listed_->scoring(); }
    std::string position_text() const override { return listed_->position_text(); }

    std::optional<Obstacle> obstacle() const override {
        if (std::optional<Obstacle> found = listed_->obstacle()) return found;
        std::optional<Obstacle> found = exchanged_->obstacle();
        if (found && found->seat) found->seat = 1 - *found->seat;
        return found;
    }

    std::unique_ptr<Engine> plain_engine() const override {
        return std::make_unique<BothSidesEngine>(listed_->plain_engine(), exchanged_->plain_engine());
    }

    Replay replay(const GameKey& /*key*/, int /*starter*/, const std::optional<std::string>& /*dice*/,
                  const MatchScore& /*match*/) const override {
        throw std::logic_error("a game on both sides is replayed from the matchup of its own side");
    }

    Moves next_moves(const State& /*state*/, const GameKey& /*key*/) const override {
        throw std::logic_error("a game on both sides is stepped by the matchup of its own side");
    }

  private:
    std::unique_ptr<Engine> vector_kernel(Isa isa) const override {
        return std::make_unique<BothSidesEngine>(listed_->kernel(isa), exchanged_->kernel(isa));
    }

    std::shared_ptr<const Matchup> listed_;
    std::shared_ptr<const Matchup> exchanged_;
};

}  // namespace

std::shared_ptr<const Matchup> on_both_sides(std::shared_ptr<const Matchup> listed,
                                             std::shared_ptr<const Matchup> exchanged) {
    return std::make_shared<BothSides>(std::move(listed), std::move(exchanged));
}

}  // namespace dicelab
