#include "analysis/gioul/record_reader.h"

#include "base/text.h"
#include "sim/gioul/notation.h"
#include "sim/gioul/state.h"
#include "sim/gioul/written_moves.h"
#include "sim/gioul/written_play.h"

namespace dicelab::gioul {
namespace {

/// A typed play reads like `Anna: 6-1 24/18 24/23`, `61: 24/17`, `passed 5 6 6: 13/8` or only `13/8`.
struct TypedPlay {
    std::string player;
    std::string roll;  // It is empty for passed numbers.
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
    // A player is named as in `Anna 6-1`, or else `Anna Maria: 6-1` or `1: 6-1`.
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

class RecordReader {
  public:
    explicit RecordReader(RecordJudge& judge) : judge_(judge) {}

    void read(const RecordEntry& entry) {
        const TypedPlay typed = entry.typed ? split_line(*entry.typed)
                                            : TypedPlay{entry.player.value_or(""), entry.roll.value_or(""),
                                                        entry.steps.value_or(entry.choices.value_or(""))};
        // A game may have been given up at any point, but forced passed numbers may also be what ended it.
        if (entry.begins_game && are_numbers_passed() && !state().has_choice()) play_unrecorded();
        if (typed.roll.empty() || canonical_name(typed.roll) == "passed") {
            if (entry.begins_game || !are_numbers_passed())
                throw InputError(
                    "no numbers were passed, so this line needs its roll first, as in 6-1: 24/18 24/23. A note begins "
                    "with #");
            require_turn_of(typed.player);
            return play(typed.moves);
        }
        const Roll roll = parse_roll(typed.roll);
        if (are_numbers_passed() && !entry.begins_game) play_unrecorded();
        if (judge_.is_in_game() && !entry.begins_game) {
            require_turn_of(typed.player);
        } else {
            judge_.begin_game(typed.player);
        }
        if (std::string& name = judge_.review.names[state().seat()]; name.empty()) name = entry.strategy.value_or("");
        check_dice(roll);
        judge_.roll(place_of(roll));
        play(typed.moves, to_text(roll));
        if (entry.received_steps && are_numbers_passed() && (!entry.received_steps->empty() || state().is_stuck())) {
            play(*entry.received_steps);
        } else if (!entry.received_steps.value_or("").empty()) {
            throw InputError("these rules pass no numbers here; give the --rule that the game was played with");
        }
    }

  private:
    const State& state() const { return static_cast<const State&>(judge_.state()); }

    /// Between two entries, a play can only be waiting if its numbers were passed.
    bool are_numbers_passed() const { return state().next() == State::Next::choice; }

    void require_turn_of(const std::string& player) {
        if (judge_.review.seat_of(player, state().seat()) != state().seat())
            throw InputError("it is not the turn of {}; a roll that moves nothing needs a line too", quote(player));
    }

    /// Passed numbers need no line if there is only one way to play them.
    void play_unrecorded() {
        const Moves first = state().first_play();
        if (state().has_choice())
            throw InputError(
                "the numbers {} were passed, and their play is missing before this line; add it, as in passed: {}",
                to_text(state().numbers_of_play()), state().write_play(first));
        judge_.play(first);
    }

    /// `roll` is as the record has it, and is empty for passed numbers.
    void play(const std::string& written, const std::string& roll = {}) {
        const Play& start = state().play();
        StepList steps;
        try {
            steps = whole_play_as_written(start, written).steps();
        } catch (const InputError& error) {
            throw InputError("{}. The position is {}, with {} to play", error.what(), state().position(),
                             start.passed() ? "the passed " + to_text(state().numbers_of_play()) : roll);
        }
        judge_.play(state().moves_to(steps));
        // The review shows the dice in the record's own order.
        if (!roll.empty()) judge_.review.plays.back().roll = roll;
    }

    void check_dice(Roll roll) {
        constexpr std::array kOfFace{25.0 / 36, 10.0 / 36, 1.0 / 36};
        constexpr std::array kOfDouble{5.0 / 6, 1.0 / 6};
        DiceCheck& dice = judge_.review.dice;
        for (int face = 1; face <= 6; ++face)
            dice.add(fmt::format("{}s", face), kOfFace, (roll.first == face ? 1 : 0) + (roll.second == face ? 1 : 0));
        for (const std::string& whose :
             {std::string("doubles"), fmt::format("doubles of player {}", state().seat() + 1)})
            dice.add(whose, kOfDouble, roll.is_double() ? 1 : 0);
    }

    RecordJudge& judge_;
};

}  // namespace

void read_record(const GameRecordFile& record, RecordJudge& judge) {
    RecordReader reader(judge);
    record.for_each([&](const RecordEntry& entry) { reader.read(entry); });
    judge.review.choice_column = "steps";
    if (!record.players.empty()) judge.review.names = record.players;
}

}  // namespace dicelab::gioul
