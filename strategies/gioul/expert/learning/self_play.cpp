#include "strategies/gioul/expert/learning/self_play.h"

#include <utility>

#include "sim/gioul/turn.h"
#include "strategies/gioul/expert/planner.h"

namespace dicelab::gioul {
namespace {

/// This is λ in sixteenths. It says how much of what happened after the next play goes into a target.
constexpr int kTraceSixteenths = 8;

/// One play in so many is made at random, so that the network also meets the positions that weak players leave.
constexpr int kRandomPlayOdds = 48;

/// A record holds a play, with the values that the targets are made of, all from the view of its player.
struct Record {
    int seat = 0;
    Chances luck;   ///< This is the luck of the roll that began the play.
    Chances value;  ///< This is the value of the play's ending, or of its beginning if it was random.
    bool random = false;
    std::size_t first_sight = 0;
    std::size_t ending_sight = 0;  ///< The sights before this one are of the play in progress.
    std::size_t end_of_sights = 0;
};

/// A sight is all that the network is told of a play at one moment.
struct Sight {
    int seat;
    RowList rows;
    Summary summary;
    int head;
    Chances target{};
};

/// Lists the sights of one seat and then those of the other, so that each is much like the one before.
void list_examples(const std::vector<Sight>& sights, std::vector<Example>& examples) {
    const RowList none{};
    const RowList* before = &none;
    std::array<std::int8_t, kInputRows> gained{};
    examples.clear();
    for (const int seat : {0, 1}) {
        for (const Sight& sight : sights) {
            if (sight.seat != seat) continue;
            Example& example = examples.emplace_back(Example{{}, {}, sight.summary, sight.head, sight.target});
            for (const int row : sight.rows) ++gained[row];
            for (const int row : *before) --gained[row];
            for (const int row : sight.rows) {
                example.on.push_back_if(gained[row] > 0, row);
                gained[row] = static_cast<std::int8_t>(gained[row] - (gained[row] > 0 ? 1 : 0));
            }
            for (const int row : *before) {
                example.off.push_back_if(gained[row] < 0, row);
                gained[row] = static_cast<std::int8_t>(gained[row] + (gained[row] < 0 ? 1 : 0));
            }
            before = &sight.rows;
        }
    }
}

class SelfPlayGame {
  public:
    SelfPlayGame(const Rules& rules, const Estimator& estimator, std::size_t beam, const GameKey& key,
                 std::vector<Sight>& sights)
        : rules_(rules),
          estimator_(estimator),
          beam_(beam),
          dice_(key, Purpose::dice),
          coin_(key, Purpose::coin),
          sights_(sights) {}

    void play_out() {
        for (; !game_over(position_); ++turn_) {
            const int roller = static_cast<int>(turn_ % 2);
            const bool climbs = rules_.ladder_applies(turn_);
            const Roll roll = Roll::from_word(dice_.word(turn_));
            const Chances luck = estimator_.luck(rules_, position_[roller], position_[1 - roller], roll, turn_);
            Play own(rules_, position_[roller], position_[1 - roller], Numbers::of(roll, climbs), false);
            make_play(own, roller, luck);
            Play reply = own.reply(turn_);
            if (!reply.over()) make_play(reply, 1 - roller, {});
        }
    }

    /// Works back from the end of the game.
    void set_targets() {
        const int winner = records_.back().seat;
        int seat = winner;
        Chances later = Chances::of_win(points_against(position_[1 - winner]));
        for (; !records_.empty(); records_.pop_back()) {
            const Record& record = records_.back();
            if (std::exchange(seat, record.seat) != record.seat) later = later.for_opponent();
            for (auto i = record.ending_sight; i < record.end_of_sights; ++i) sights_[i].target = later;
            // What followed a random play says nothing of the position before it.
            later = record.value + (later - record.value) * (record.random ? 0 : kTraceSixteenths) / 16;
            for (auto i = record.first_sight; i < record.ending_sight; ++i) sights_[i].target = later;
            later = later - record.luck;
        }
    }

  private:
    int draw(int n) { return below(coin_.word(draws_++), n); }

    void make_play(Play& play, int seat, Chances luck) {
        thread_local Planner planner;
        const InputReader reader(play, turn_);
        Record record{seat, luck, {}, draw(kRandomPlayOdds) == 0, sights_.size()};
        if (record.random) {
            record.value = estimator_.chances(play, turn_);
            while (!play.over()) play.make(play.legal().list()[draw(play.legal().size())]);
        } else {
            const PlannedPlay& plan = planner.plan(estimator_, play, turn_, {.width = beam_}).front();
            record.value = plan.chances;
            while (!play.over()) {
                if (worth_learning(play)) add_sight(reader, play, seat);
                play.make(plan.play.steps()[play.steps().size()]);
            }
        }
        record.ending_sight = sights_.size();
        if (!play.mine().finished()) add_sight(reader, play, seat);
        record.end_of_sights = sights_.size();
        records_.push_back(record);
        position_[seat] = play.mine();
    }

    /// Luck and the second look ask about a fresh roll, and the beam about a double in progress. Neighbours in a double
    /// teach much the same, so a sample of them is enough.
    bool worth_learning(const Play& play) {
        const bool fresh_roll = !play.passed() && play.steps().size() == 0;
        return fresh_roll || (play.numbers().from_double() && draw(2) == 0);
    }

    void add_sight(const InputReader& reader, const Play& play, int seat) {
        const Mobility mobility = reader.mobility(play.mine());
        const NextPhase phase = reader.phase(play);
        sights_.push_back({seat, reader.board_rows(play.mine(), mobility), mobility.summary, phase.head});
        sights_.back().rows.push_back(phase.row);
    }

    const Rules& rules_;
    const Estimator& estimator_;
    std::size_t beam_;
    Stream dice_;
    Stream coin_;
    std::vector<Sight>& sights_;
    Position position_ = start_position(rules_);
    std::vector<Record> records_;
    std::uint32_t turn_ = 0;
    std::uint64_t draws_ = 0;
};

}  // namespace

void play_for_examples(const Rules& rules, const Estimator& estimator, std::size_t beam, const GameKey& key,
                       std::vector<Example>& examples) {
    thread_local std::vector<Sight> sights;
    sights.clear();
    SelfPlayGame game(rules, estimator, beam, key, sights);
    game.play_out();
    game.set_targets();
    list_examples(sights, examples);
}

}  // namespace dicelab::gioul
