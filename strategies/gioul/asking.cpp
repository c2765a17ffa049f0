#include "strategies/gioul/asking.h"

namespace dicelab::gioul {

void Asking::play(Play& play, Coin& coin) const {
    while (!play.over()) {
        const StepList steps = play.legal().list();
        play.make(steps[steps.size() == 1 ? 0 : choose(play, steps, coin)]);
    }
}

int Asking::choose(const Play& play, const StepList& steps, Coin& coin) const {
    std::array<int, kPoints + 1> mine;
    std::array<int, kPoints + 1> theirs;
    for (int p = 0; p <= kPoints; ++p) {
        mine[p] = play.mine()[p];
        theirs[p] = play.theirs()[p];
    }
    std::array<int, kLadderLength> numbers;
    for (int i = 0; i < play.numbers().size(); ++i) numbers[i] = play.numbers()[i];
    const int passed = play.passed() ? 1 : 0;
    const int turn = coin.turn_of_game();
    const MatchScore match = coin.match();
    const std::array fields{list_field("mine", mine),
                            list_field("theirs", theirs),
                            list_field("numbers", std::span(numbers).first(play.numbers().size())),
                            flag_field("passed", passed),
                            number_field("match_to", match.to),
                            list_field("match_score", match.points),
                            number_field("turn", turn),
                            dicelab_field{}};

    struct Described {
        int from;
        int number;
        std::array<dicelab_field, 3> fields;
    };
    std::array<Described, std::size_t{2} * kMostCheckers> described;
    std::array<dicelab_choice, std::size_t{2} * kMostCheckers> choices;
    for (int i = 0; i < steps.size(); ++i) {
        Described& step = described[i];
        step = {
            steps[i].from, steps[i].number, {number_field("from", step.from), number_field("number", step.number), {}}};
        choices[i] = {nullptr, step.fields.data()};
    }
    return outsider_->choose({fields.data(), choices.data(), steps.size(), coin.word(play)});
}

}  // namespace dicelab::gioul
