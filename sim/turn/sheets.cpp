#include "sim/turn/sheets.h"

#include <algorithm>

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
inline void Sheets::add_choice(const Choice& item, const Choice& choice, std::span<const SlotValue> writes,
                               Offer& choices) {
    const std::size_t place = choices.size();
    const std::uint32_t begin = place == 0 ? 0 : listed_[place - 1].end;
    if (changes_.size() < begin + writes.size()) changes_.resize(2 * (begin + writes.size()));
    if (listed_.size() == place) listed_.resize(2 * place + 1);
    Listed own{begin, static_cast<std::uint32_t>(choice.next + choice.gain)};
    for (const SlotValue write : writes) {
        const std::uint32_t changes = numbers_[write.slot] != write.value ? 1 : 0;
        changes_[own.end] = write;
        own.end += changes;
        own.hash += changes * (2 * write.slot + 1) * (0x9E3779B9U + write.value);
    }
    listed_[place] = own;
    for (std::size_t earlier = 0; earlier < place; ++earlier) {
        if (listed_[earlier].hash != own.hash) continue;
        const Choice& other = choices[earlier];
        if (other.next == choice.next && other.gain == choice.gain && other.kind == choice.kind &&
            other.penalty == choice.penalty && other.finish == choice.finish &&
            std::ranges::equal(changes_of(earlier), changes_of(place)))
            return;
    }
    Choice& added = choices.emplace_back(choice);
    added.place = item.place;
    added.move = item.move;
}

void Sheets::find_choices(const Rules& rules, Referee& referee, std::uint32_t number, int points, Offer& choices) {
    const Offer& offer = rules.graph->offers[number];
    choices.clear();
    const Limits limits(rules, numbers_[Layout::kScore]);
    const auto add_move = [&](const Choice& item, const Answer& answer) {
        reads |= answer.reads;
        long_reads += answer.numbers_read;
        if (answer.is_allowed && (item.is_otherwise || is_within(limits, answer.choice, points)))
            add_choice(item, answer.choice, answer.writes, choices);
    };
    bool has_otherwise = false;
    referee.for_each_item(number, offer, numbers_, [&](const Choice& item, const Answer* answer) {
        if (answer != nullptr) {
            add_move(item, *answer);
        } else if (item.is_otherwise) {
            has_otherwise = true;
        } else if (is_within(limits, item, points)) {
            add_choice(item, item, {}, choices);
        }
    });
    if (has_otherwise && choices.empty()) {
        for (const Choice& item : offer) {
            if (item.is_otherwise) add_move(item, referee.move(item.move, numbers_));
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
    listed_[0].end = static_cast<std::uint32_t>(changes_.size());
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
