#include "analysis/gioul/record_review.h"

#include <algorithm>

#include "analysis/gioul/judge.h"
#include "base/text.h"
#include "sim/gioul/ending_search.h"
#include "sim/gioul/notation.h"
#include "sim/gioul/turn.h"
#include "sim/gioul/written_moves.h"
#include "sim/gioul/written_play.h"

namespace dicelab::gioul {
namespace {

/// `Anna: 6-1 24/18 24/23`, `61: 24/17`, `passed 5 6 6: 13/8` or only `13/8`.
struct TypedPlay {
    std::string player;
    std::string roll;  // empty for passed numbers
    std::string moves;
};

TypedPlay split_line(std::string_view line) {
    const auto is_passed = [&] { return canonical_name(line).starts_with("passed"); };
    const auto skip = [&](std::size_t letters) {
        line = line.substr(std::min(line.size(), line.find_first_not_of(" \t:,;", letters)));
    };
    TypedPlay typed;
    const auto before_colon = [&] {
        return line.substr(0, line.find(':') == std::string_view::npos ? 0 : line.find(':'));
    };
    const auto parts = words(line, " \t:");
    const bool is_named = (line[0] < '0' || line[0] > '9') && !is_passed();
    // `Anna 6-1`, or else `Anna Maria: 6-1` or `1: 6-1`.
    if (is_named && parts.size() > 1 && to_roll(parts[1])) {
        typed.player = parts[0];
    } else if (is_named || (before_colon().size() == 1 && parts.size() > 1 && to_roll(parts[1]))) {
        typed.player = before_colon();
    }
    skip(typed.player.size());
    if (is_passed()) {
        skip(line.find(':') != std::string_view::npos ? line.find(':') : std::string_view("passed").size());
    } else if (to_roll(before_colon())) {
        typed.roll = before_colon();
        skip(typed.roll.size());
    } else if (const std::string_view word = line.substr(0, line.find_first_of(" \t:,;"));
               word.find_first_of("/(") == std::string_view::npos && !word.empty() && word[0] >= '0' &&
               word[0] <= '9') {
        typed.roll = word;
        skip(word.size());
    }
    typed.moves = line;
    return typed;
}

class RecordJudge {
  public:
    RecordJudge(const Rules& rules, const Position& start, int first_turn, const Evaluator& evaluator)
        : rules_(rules), start_(start), first_turn_(first_turn), evaluator_(evaluator), position_(start) {}

    void read(const RecordEntry& entry) {
        const TypedPlay typed = entry.typed ? split_line(*entry.typed)
                                            : TypedPlay{entry.player.value_or(""), entry.roll.value_or(""),
                                                        entry.steps.value_or(entry.choices.value_or(""))};
        if (entry.begins_game && turns_ > 0) leave_game();
        if (typed.roll.empty() || canonical_name(typed.roll) == "passed") {
            if (passed_.empty())
                throw InputError(
                    "no numbers were passed, so this line needs its roll first, as in 6-1: 24/18 24/23. A note begins "
                    "with #");
            require_seat(typed.player, 1 - roller_);
            return play_passed(typed.moves);
        }
        const Roll roll = parse_roll(typed.roll);
        if (!passed_.empty()) play_unrecorded();
        begin_turn(typed.player);
        if (entry.strategy && review_.names[roller_].empty()) review_.names[roller_] = *entry.strategy;
        play_roll(roll, typed.moves);
        if (entry.received_steps && !passed_.empty() && (!entry.received_steps->empty() || reply().over())) {
            play_passed(*entry.received_steps);
        } else if (!entry.received_steps.value_or("").empty()) {
            throw InputError("these rules pass no numbers here; give the --rule that the game was played with");
        }
    }

    RecordReview take() { return std::move(review_); }

  private:
    void require_seat(const std::string& player, int seat) {
        if (review_.seat_of(player, seat) != seat)
            throw InputError("it is not the turn of {}; a roll that moves nothing needs a line too", quote(player));
    }

    /// A game may have been given up at any point, but forced passed numbers may also be what ended it.
    void leave_game() {
        if (!passed_.empty() && !has_choice(reply())) play_unrecorded();
        begin_game();
    }

    void begin_game() {
        position_ = start_;
        passed_ = {};
        turns_ = 0;
        ++game_number_;
    }

    void begin_turn(const std::string& player) {
        if (game_over(position_)) begin_game();
        turns_++ == 0 ? void(roller_ = review_.seat_of(player, 0)) : require_seat(player, roller_ = 1 - roller_);
    }

    std::uint32_t turn() const { return turns_ - 1; }
    Play reply() const { return {rules_, position_[1 - roller_], position_[roller_], passed_, true}; }

    void play_roll(Roll roll, const std::string& moves) {
        const Side& mine = position_[roller_];
        const Side& theirs = position_[1 - roller_];
        const auto luck_of = [&](Roll some) {
            return static_cast<double>(evaluator_.luck(rules_, mine, theirs, some, turn()).win) / Chances::kCertain;
        };
        JudgedPlay judged{.seat = roller_, .roll = to_text(roll), .luck = luck_of(roll)};
        for (const Roll some : kRolls) {
            const double luck = luck_of(some);
            judged.variance_of_luck += luck * luck * ways_to_roll(some) / 36;
        }
        check_dice(roll);
        const bool climbs = rules_.ladder_applies(turn());
        passed_ = judge({rules_, mine, theirs, Numbers::of(roll, climbs), false}, moves, judged).handed_over(climbs);
    }

    void play_passed(const std::string& moves) {
        judge(reply(), moves, {.seat = 1 - roller_});
        passed_ = {};
    }

    /// Passed numbers need no line if there is only one way to play them.
    void play_unrecorded() {
        Play play = reply();
        while (!play.over()) play.make(play.legal().list()[0]);
        if (has_choice(reply()))
            throw InputError(
                "the numbers {} were passed, and their play is missing before this line; add it, as in passed: {}",
                to_text(passed_), to_text(play.steps()));
        play_passed(to_text(play.steps()));
    }

    Play judge(const Play& play, const std::string& moves, JudgedPlay judged) {
        const std::string from = to_text(Position{play.mine(), play.theirs()});
        const Play ending = [&] {
            try {
                return whole_play_as_written(play, moves);
            } catch (const InputError& error) {
                throw InputError("{}. The position is {}, with {} to play", error.what(), from,
                                 play.passed() ? "the passed " + to_text(passed_) : judged.roll);
            }
        }();
        const Judgement judgement = judge_play(evaluator_, play, ending, turn());
        judged.game_number = game_number_;
        judged.turn = first_turn_ + static_cast<int>(turn());
        judged.choice = to_text(ending.steps());
        judged.best = to_text(judgement.best);
        judged.loss = judgement.loss;
        judged.had_choice = judgement.had_choice;
        judged.situation.add("from", from).add("passed", play.passed() ? to_text(passed_) : "");
        if (!play.passed() || !play.over()) review_.plays.push_back(judged);
        position_[judged.seat] = ending.mine();
        return ending;
    }

    void check_dice(Roll roll) {
        constexpr std::array kOfFace{25.0 / 36, 10.0 / 36, 1.0 / 36};
        constexpr std::array kOfDouble{5.0 / 6, 1.0 / 6};
        for (int face = 1; face <= 6; ++face)
            review_.dice.add(fmt::format("{}s", face), kOfFace,
                             (roll.first == face ? 1 : 0) + (roll.second == face ? 1 : 0));
        for (const std::string& whose : {std::string("doubles"), fmt::format("doubles of player {}", roller_ + 1)})
            review_.dice.add(whose, kOfDouble, roll.is_double() ? 1 : 0);
    }

    const Rules& rules_;
    const Position& start_;
    int first_turn_;
    const Evaluator& evaluator_;
    RecordReview review_{"steps", "", {"", ""}};
    Position position_;
    int game_number_ = 1;
    std::uint32_t turns_ = 0;  // that have begun in this game
    int roller_ = 0;
    Numbers passed_;  // that wait to be played
};

}  // namespace

RecordReview review_record(const GameRecordFile& record, const Rules& rules, const Position& start, int first_turn,
                           const Evaluator& evaluator) {
    RecordJudge judge(rules, start, first_turn, evaluator);
    record.for_each([&](const RecordEntry& entry) { judge.read(entry); });
    RecordReview review = judge.take();
    if (!record.players.empty()) review.names = record.players;
    return review;
}

}  // namespace dicelab::gioul
