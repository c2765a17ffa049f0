#include "sim/game_state.h"
#include "sim/turn/matchup.h"
#include "sim/turn/turn_stream.h"

namespace dicelab::turn {
namespace {

class State final : public GameState {
  public:
    State(const Matchup& matchup, int starter)
        : matchup_(matchup), graph_(*matchup.rules().graph), standing_(matchup.start(starter)) {}

    std::unique_ptr<GameState> copy() const override { return std::make_unique<State>(*this); }
    Next next() const override {
        return standing_.is_over ? Next::nothing : choices_.empty() ? Next::roll : Next::choice;
    }
    int seat() const override { return standing_.seat; }
    std::string text() const override { return to_text(standing_); }
    Outcome outcome() const override { return outcome_; }

    std::vector<Move> moves() const override {
        std::vector<Move> all;
        for (const Choice& choice : choices_) all.push_back({graph_.name_of(node_, roll_, choice)});
        const Pool& pool = graph_.pool_of(node_);
        for (std::size_t roll = 0; next() == Next::roll && roll < pool.rolls(); ++roll)
            all.push_back({pool.text(roll), pool.chance(roll)});
        return all;
    }

    void apply(std::size_t move) override {
        if (next() == Next::choice) return take(std::exchange(choices_, {}).at(move));
        roll_ = move;
        Offer scratch;
        const auto allowed =
            Limits(matchup_.rules(), standing_.score())
                .allowed(graph_.offers[graph_.wordings[graph_.nodes[node_].wordings.at(move)].offer], points_, scratch);
        if (allowed.size() > 1) return choices_.assign(allowed.begin(), allowed.end());
        allowed.empty() ? finish_turn(0) : take(allowed[0]);
    }

    std::size_t played_move(const GameKey& key) const override {
        const Player& player = matchup_.player(standing_.seat);
        if (const Step* step = counted_step(key)) {
            if (next() == Next::roll) return step->roll;
            return std::find(choices_.begin(), choices_.end(), step->choice) - choices_.begin();
        }
        // The turn has left the way that the engines took, so it goes on with dice of its own.
        TurnStream words(key, next() == Next::roll ? Purpose::refinement : Purpose::decision_seed, outcome_.turns);
        for (std::size_t used = 0; used < steps_.size(); ++used) words.next();
        if (next() == Next::roll) return graph_.pool_of(node_).draw(words.next());
        return player.strategy().choose({matchup_.rules(), standing_, node_, points_, graph_.offer_after(node_, roll_),
                                         choices_, roll_, static_cast<int>(steps_.size()) + 1, words.next()});
    }

  private:
    /// The next step of the turn that the engines play for `key`; null if this one has gone another way.
    const Step* counted_step(const GameKey& key) const {
        const auto parts = [](const GameKey& of) { return std::tie(of.seed, of.set, of.deal); };
        if (counted_.empty() || parts(counted_key_) != parts(key))
            counted_ = matchup_.player(standing_.seat).show_turn(standing_, key, outcome_.turns);
        counted_key_ = key;
        const auto is_same = [](const Step& a, const Step& b) { return a.roll == b.roll && a.choice == b.choice; };
        const auto [own, counted] =
            std::mismatch(steps_.begin(), steps_.end(), counted_.begin(), counted_.end(), is_same);
        const bool has_left = own != steps_.end() || (next() == Next::choice && counted->roll != roll_);
        return has_left ? nullptr : &*counted;
    }

    void take(Choice choice) {
        if (!choice.goes_on()) return finish_turn(choice.result(points_));
        steps_.push_back({node_, roll_, choice});
        node_ = choice.next;
        points_ += choice.gain;
        if (points_ > kHighestScore) throw_score_past_limit();
    }

    void finish_turn(TurnResult result) {
        matchup_.count_turn(standing_.seat, outcome_);
        end_turn(matchup_.rules(), standing_, result);
        if (standing_.is_over) record_ending(standing_, outcome_);
        node_ = Graph::kOpening;
        points_ = 0;
        steps_.clear();
        counted_.clear();
    }

    const Matchup& matchup_;
    const Graph& graph_;
    Standing standing_;
    Outcome outcome_;
    std::uint32_t node_ = Graph::kOpening;
    int points_ = 0;
    std::size_t roll_ = 0;
    Offer choices_;            // after that roll, while they wait
    std::vector<Step> steps_;  // of this turn
    mutable std::vector<Step> counted_;
    mutable GameKey counted_key_;
};

}  // namespace

std::unique_ptr<GameState> Matchup::begin_game(int starter) const { return std::make_unique<State>(*this, starter); }

}  // namespace dicelab::turn
