#include "sim/turn/sheets.h"

#include <algorithm>
#include <bit>

namespace dicelab::turn {

Sheets::Sheets(const Layout& layout, std::vector<int> numbers, const Standing& standing)
    : layout_(&layout), players_(standing.players), numbers_(std::move(numbers)) {
    follow(standing);
}

void Sheets::follow(const Standing& standing) {
    const int size = layout_->sheet.size();
    const int round = standing.clock / players_;
    for (int place = 0, seat = standing.clock - round * players_; place < players_; ++place) {
        numbers_[place * size + Layout::kScore] = standing.score_at(place);
        numbers_[place * size + Layout::kSeat] = ++seat;
        if (seat == players_) seat = 0;
    }
    numbers_[players_ * size + Layout::kRound] = round + 1;
}

std::vector<int> Sheets::seen_from(int place) const {
    std::vector<int> seen = numbers_;
    std::rotate(seen.begin(), seen.begin() + place * layout_->sheet.size(), seen.begin() + layout_->board_at(players_));
    return seen;
}

std::uint32_t Sheets::opening(Referee& referee) {
    if (!layout_->has_opening_function) return Graph::kOpening;
    const Answer& answer = referee.opening(numbers_);
    reads |= answer.reads;
    return answer.choice.next;
}

/// Of choices that do the same and leave the same numbers, the first stands for all.
void Sheets::add_choice(Choice choice, std::span<const SlotValue> writes, Offer& choices) {
    const std::size_t begin = changes_.size();
    for (const SlotValue write : writes) {
        if (numbers_[write.slot] != write.value) changes_.push_back(write);
    }
    const std::span<const SlotValue> own = std::span(changes_).subspan(begin);
    for (std::size_t place = 0; place < choices.size(); ++place) {
        const Choice& other = choices[place];
        if (other.next == choice.next && other.gain == choice.gain && other.kind == choice.kind &&
            other.penalty == choice.penalty && other.finish == choice.finish &&
            std::ranges::equal(changes_of(place), own))
            return changes_.resize(begin);
    }
    choices.push_back(choice);
    ends_.push_back(static_cast<std::uint32_t>(changes_.size()));
}

void Sheets::find_choices(const Rules& rules, Referee& referee, const Offer& offer, int points, Offer& choices) {
    choices.clear();
    changes_.clear();
    ends_.clear();
    const Limits limits(rules, numbers_[Layout::kScore]);
    const auto try_move = [&](const Choice& item) {
        const Answer& answer = referee.move(item.move, numbers_);
        reads |= answer.reads;
        if (!answer.is_allowed || (!item.is_otherwise && !is_within(limits, answer.choice, points))) return;
        Choice choice = answer.choice;
        choice.place = item.place;
        choice.move = item.move;
        add_choice(choice, answer.writes, choices);
    };
    bool has_otherwise = false;
    constexpr std::size_t kAtOnce = 64;
    for (std::size_t first = 0; first < offer.size(); first += kAtOnce) {
        std::uint64_t open = 0;
        for (std::size_t place = std::min(offer.size(), first + kAtOnce); place-- > first;) {
            const Choice& item = offer[place];
            open = 2 * open + static_cast<int>(!item.is_move() || !referee.is_refused(item.move, numbers_));
        }
        for (; open != 0; open &= open - 1) {
            const Choice& item = offer[first + std::countr_zero(open)];
            if (item.is_otherwise) {
                has_otherwise = true;
            } else if (item.is_move()) {
                try_move(item);
            } else if (is_within(limits, item, points)) {
                add_choice(item, {}, choices);
            }
        }
    }
    if (has_otherwise && choices.empty()) {
        for (const Choice& item : offer) {
            if (item.is_otherwise) try_move(item);
        }
    }
    if (choices.size() > 1 && rules.ends_at_once()) take_only_winning_stop(rules, points, choices);
}

int Sheets::winning_score(const Rules& rules, const Choice& choice, std::span<const SlotValue> writes,
                          int points) const {
    if (!choice.stops() || !rules.ends_at_once()) return 0;
    const int size = layout_->sheet.size();
    int score = numbers_[Layout::kScore];
    for (const auto [slot, value] : writes) {
        if (slot == Layout::kScore) {
            score = value;
        } else if (slot < players_ * size && slot % size == Layout::kScore && value != numbers_[slot]) {
            return 0;
        }
    }
    score += points + choice.gain;
    // An earlier move of the turn may have given another player more.
    for (int place = 1; place < players_; ++place) {
        if (numbers_[place * size + Layout::kScore] > score) return 0;
    }
    return score >= rules.target ? score : 0;
}

void Sheets::take_only_winning_stop(const Rules& rules, int points, Offer& choices) {
    std::size_t best = 0;
    int most = 0;
    for (std::size_t place = 0; place < choices.size(); ++place) {
        if (const int score = winning_score(rules, choices[place], changes_of(place), points); score > most) {
            most = score;
            best = place;
        }
    }
    if (most == 0) return;
    changes_ = std::vector(changes_of(best).begin(), changes_of(best).end());
    ends_ = {static_cast<std::uint32_t>(changes_.size())};
    choices = {choices[best]};
}

void Sheets::change(std::span<const SlotValue> writes, Standing& standing) {
    for (const auto [slot, value] : writes) numbers_[slot] = value;
    for (int place = 0; place < players_; ++place)
        standing.scores[standing.seat_at(place)] = numbers_[place * layout_->sheet.size() + Layout::kScore];
}

void Sheets::end_turn(const Rules& rules, Standing& standing, TurnResult result, int finish) {
    int& score = standing.scores[standing.seat];
    if (score + result > kHighestScore) throw_score_past_limit();
    score = std::max(0, score + result);
    const int seat = standing.seat;
    if (finish == Choice::kNoFinish) {
        pass_turn_after_moves(rules, standing);
    } else {
        finish_game(rules, standing, finish);
    }
    const int size = layout_->sheet.size();
    const int seats_on = standing.seat - seat + (standing.seat < seat ? players_ : 0);
    if (2 * seats_on == players_) {
        std::swap_ranges(numbers_.begin(), numbers_.begin() + seats_on * size, numbers_.begin() + seats_on * size);
    } else {
        std::rotate(numbers_.begin(), numbers_.begin() + seats_on * size, numbers_.begin() + players_ * size);
    }
    follow(standing);
}

}  // namespace dicelab::turn
