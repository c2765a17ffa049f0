#include "strategies/turn/lasting/expansion.h"

#include <algorithm>
#include <cstring>

#include "base/text.h"

namespace dicelab::turn {
namespace {

/// A stop that wins at once is preferred by this much, and then by its score.
constexpr int kWinningPreference = 2 * kHighestScore;

/// A number of a key takes one byte, or else this byte and four more.
constexpr unsigned char kLongNumber = 255;

void put_number(char*& next, int number) {
    if (static_cast<unsigned>(number) < kLongNumber) {
        *next++ = static_cast<char>(number);
        return;
    }
    *next++ = static_cast<char>(kLongNumber);
    std::memcpy(next, &number, sizeof number);
    next += sizeof number;
}

int take_number(const char*& next) {
    int number = static_cast<unsigned char>(*next++);
    if (number < kLongNumber) return number;
    std::memcpy(&number, next, sizeof number);
    next += sizeof number;
    return number;
}

std::uint32_t contenders_by_place(const Standing& standing, int first_seat) {
    const std::uint32_t twice = standing.contenders | standing.contenders << standing.players;
    return twice >> first_seat & ((1U << standing.players) - 1);
}

}  // namespace

Keying::Keying(const Rules& rules, int its_players) : players(its_players) {
    if (players > 1 || rules.has_target() || rules.first_bank > 0) keeps |= kReadsScore;
    if (rules.ending == Ending::round || (rules.ties == Ties::earlier && !rules.ends_at_once())) keeps |= kReadsSeat;
    if (!rules.is_race()) keeps |= kReadsRound;
}

Expansion::Expansion(const Rules& rules, const Stages& stages, const Keying& keying)
    : rules_(rules),
      layout_(rules.lasting->layout),
      stages_(stages),
      keying_(keying),
      referee_(rules.lasting->referee(keying.players)),
      limits_(rules, 0),
      standing_(keying.players),
      numbers_(layout_.size(keying.players)) {}

void Expansion::write_key(const Standing& standing, const Sheets& sheets, std::uint32_t node, int points,
                          std::string& key) const {
    const Node& turn = rules_.graph->nodes[node];
    const std::span<const int> numbers = sheets.numbers();
    const int players = keying_.players;
    key.resize((1 + sizeof(int)) * (numbers.size() + turn.memory.size() + 8));
    char* next = key.data();
    put_number(next, points);
    put_number(next, (keying_.keeps & kReadsRound) != 0  ? standing.clock
                     : (keying_.keeps & kReadsSeat) != 0 ? standing.clock % players
                                                         : 0);
    if (keying_.has_roles) put_number(next, standing.seat);
    put_number(next, standing.is_last_turn ? standing.to_follow + 1 : 0);
    if (standing.is_last_turn) put_number(next, static_cast<int>(contenders_by_place(standing, standing.seat)));
    const int size = layout_.sheet.size();
    for (int place = 0; place < players; ++place) {
        if ((keying_.keeps & kReadsScore) != 0) put_number(next, standing.score_at(place));
        for (const int number : numbers.subspan(place * size + Layout::kSeat + 1, size - Layout::kSeat - 1))
            put_number(next, number);
    }
    for (const int number : numbers.subspan(players * size + Layout::kRound + 1)) put_number(next, number);
    for (const int number : turn.memory) put_number(next, number);
    key.resize(next - key.data());
    for (const Face& face : turn.kept) key += to_text(face) + '\0';
}

std::string Expansion::key_of(const Standing& standing, const Sheets& sheets, std::uint32_t node, int points) const {
    std::string key;
    write_key(standing, sheets, node, points, key);
    return key;
}

void Expansion::go_to(std::string_view key, std::uint32_t node) {
    const int players = keying_.players;
    const char* next = key.data();
    points_ = take_number(next);
    standing_ = Standing(players);
    standing_.clock = take_number(next);
    if (keying_.has_roles) standing_.seat = take_number(next);
    if (const int to_come = take_number(next); to_come > 0) {
        standing_.is_last_turn = true;
        standing_.to_follow = to_come - 1;
        standing_.contenders = static_cast<std::uint32_t>(take_number(next));
        standing_.contenders = contenders_by_place(standing_, (players - standing_.seat) % players);
    }
    const int size = layout_.sheet.size();
    for (int place = 0; place < players; ++place) {
        if ((keying_.keeps & kReadsScore) != 0) standing_.scores[standing_.seat_at(place)] = take_number(next);
        for (int offset = Layout::kSeat + 1; offset < size; ++offset)
            numbers_[place * size + offset] = take_number(next);
    }
    for (int& number : std::span(numbers_).subspan(players * size + Layout::kRound + 1)) number = take_number(next);
    sheets_.assign(layout_, numbers_, standing_);
    const Stage*& known = known_stages_[node];
    if (known == nullptr) known = &stages_.from(node, (keying_.keeps & Keying::kTwinsApart) == 0);
    stage_ = known;
}

void Expansion::go_to(const Standing& standing, const Sheets& sheets, std::uint32_t node, int points) {
    go_to(key_of(standing, sheets, node, points), node);
}

void Expansion::require_kept(std::uint8_t reads) const {
    const auto lacking = static_cast<std::uint8_t>(reads & ~keying_.keeps & (kReadsScore | kReadsSeat | kReadsRound));
    if (lacking != 0) throw KeyingTooNarrow{lacking};
}

void Expansion::rethrow_at(const InputError& error, const std::string& roll, const Sheets& sheets) const {
    // The script may have failed only on a number that the key leaves out.
    require_kept(kReadsScore | kReadsSeat);
    throw InputError("{}\n  That was {}at the position {}", error.what(),
                     roll.empty() ? "" : fmt::format("after the roll {}, ", printable(roll)), sheets.text())
        .about("game");
}

bool Expansion::try_exit(const Stage::Exit& exit) {
    const Choice* choice = &exit.choice;
    std::span<const SlotValue> writes;
    statuses_[exit.cell] = Status::forbidden;
    if (exit.choice.is_move()) {
        if (referee_.is_refused(exit.choice.move, sheets_.numbers())) return false;
        try {
            const Answer& answer = referee_.move(exit.choice.move, sheets_.numbers());
            sheets_.reads |= answer.reads;
            sheets_.long_reads += answer.numbers_read;
            if (!answer.is_allowed) return false;
            if (exit.stands_for_twins && answer.choice.goes_on()) throw KeyingTooNarrow{Keying::kTwinsApart};
            choice = &answer.choice;
            writes = answer.writes;
        } catch (const InputError& error) {
            const MoveSource& source = rules_.graph->moves[exit.choice.move];
            rethrow_at(error, rules_.graph->pool_of(source.node).text(source.roll), sheets_);
        }
    }
    if (!exit.choice.is_otherwise && !Sheets::is_within(limits_, *choice, points_)) return false;
    const auto begin = static_cast<std::uint32_t>(writes_.size());
    for (const SlotValue write : writes) writes_.push_back(write);
    tried_[exit.cell] = {*choice, begin, static_cast<std::uint32_t>(writes_.size())};
    tried_[exit.cell].choice.move = exit.choice.move;
    const int winning = rules_.ends_at_once() ? sheets_.winning_score(rules_, *choice, writes, points_) : 0;
    preferences_[exit.cell] = winning > 0         ? kWinningPreference + winning
                              : choice->goes_on() ? 0
                                                  : choice->result(points_);
    statuses_[exit.cell] = Status::allowed;
    return true;
}

/// An exit is followed only if some offer leaves it to the player, since another may lead out of the game's limits.
void Expansion::take_exits_of(const Stage::Step& offer) {
    const Stage& stage = *stage_;
    const auto take = [&](std::uint32_t begin, std::uint32_t end) {
        const std::span<const std::uint32_t> cells = std::span(stage.links).subspan(begin, end - begin);
        std::optional<std::uint32_t> best;
        for (const std::uint32_t cell : cells) {
            if (statuses_[cell] == Status::untried) try_exit(stage.exits[stage.place_of_cell[cell]]);
            if (statuses_[cell] != Status::forbidden && (!best || preferences_[cell] > preferences_[*best]))
                best = cell;
        }
        if (!best) return false;
        for (const std::uint32_t cell : cells) {
            if (statuses_[cell] == Status::allowed && (preferences_[*best] < kWinningPreference || cell == *best))
                statuses_[cell] = Status::taken;
        }
        return true;
    };
    if (!take(offer.begin, offer.otherwise) && !take(offer.otherwise, offer.end))
        statuses_[Stage::kBustCell] = Status::taken;
}

void Expansion::try_moves() {
    const Stage& stage = *stage_;
    statuses_.assign(stage.cells, Status::allowed);
    preferences_.assign(stage.cells, 0);
    if (tried_.size() < stage.cells) tried_.resize(stage.cells);
    writes_.clear();
    limits_ = {rules_, standing_.score()};
    bool has_win = false;
    for (const Stage::Exit& exit : stage.exits) {
        if (exit.choice.is_otherwise) {
            statuses_[exit.cell] = Status::untried;
        } else if (try_exit(exit)) {
            has_win |= preferences_[exit.cell] >= kWinningPreference;
        }
    }
    if (has_win) {
        for (const Stage::Step& step : stage.steps) {
            if (step.offer != Stage::Step::kRoll) take_exits_of(step);
        }
    } else {
        const auto is_open = [&](std::uint32_t cell) { return statuses_[cell] != Status::forbidden; };
        for (const std::uint32_t cell : stage.doubtful_offers) {
            const Stage::Step& offer = stage.step_at(cell);
            if (std::none_of(stage.links.begin() + offer.begin, stage.links.begin() + offer.otherwise, is_open))
                take_exits_of(offer);
        }
        for (const Stage::Exit& exit : std::span(stage.exits).subspan(stage.offers_bust ? 0 : 1)) {
            if (statuses_[exit.cell] == Status::allowed && !exit.choice.is_otherwise)
                statuses_[exit.cell] = Status::taken;
        }
    }
    require_kept(sheets_.reads);
}

void Expansion::arrive(std::uint32_t cell, Arrival& arrival) {
    const Choice& choice = tried_[cell].choice;
    Standing standing = standing_;
    later_.copy_numbers(sheets_);
    later_.change(writes_of(cell), standing);
    arrival.ends_turn = !choice.goes_on();
    arrival.node = choice.next;
    if (arrival.ends_turn) {
        // A score cannot fall below 0, so a penalty rests on it.
        if (choice.penalty > 0) require_kept(kReadsScore);
        later_.end_turn(rules_, standing, choice.result(points_), choice.finish);
    } else if (points_ + choice.gain > kHighestScore) {
        throw_score_past_limit();
    }
    for (int place = 0; place < keying_.players; ++place)
        arrival.gains[place] = standing.scores[standing_.seat_at(place)] - standing_.score_at(place);
    arrival.winners = standing.is_over ? contenders_by_place(standing, standing_.seat) : 0;
    if (standing.is_over) return;
    arrival.shift = standing.seat - standing_.seat + (standing.seat < standing_.seat ? keying_.players : 0);
    if (!writes_keys) return;
    if (arrival.ends_turn) {
        later_.reads = 0;
        try {
            arrival.node = later_.opening(referee_);
        } catch (const InputError& error) {
            rethrow_at(error, "", later_);
        }
        require_kept(later_.reads);
    }
    write_key(standing, later_, arrival.node, arrival.ends_turn ? 0 : points_ + choice.gain, arrival.key);
}

template <class Wanted>
void Expansion::follow(Wanted is_wanted) {
    ways_.clear();
    arrivals_used_ = 0;
    // Where the score is left out, stops that write the same lead to one position. This finds most of them.
    constexpr std::size_t kRecent = 127;
    std::array<std::uint32_t, kRecent> recent{};
    const bool shares = (keying_.keeps & kReadsScore) == 0;
    for (const Stage::Exit& exit : stage_->exits) {
        if (!is_wanted(exit.cell)) continue;
        if (const Choice& choice = tried_[exit.cell].choice; shares && choice.stops()) {
            std::size_t hash = 0;
            for (const auto [slot, value] : writes_of(exit.cell))
                hash = 31 * hash + 67 * static_cast<std::size_t>(slot) + value;
            std::uint32_t& earlier = recent[hash % kRecent];
            if (earlier > 0) {
                const Way alike = ways_[earlier - 1];
                const Choice& other = tried_[alike.cell].choice;
                if (other.finish == choice.finish && std::ranges::equal(writes_of(alike.cell), writes_of(exit.cell))) {
                    ways_.push_back({exit.cell, alike.arrival, choice.gain - other.gain});
                    continue;
                }
            }
            earlier = static_cast<std::uint32_t>(ways_.size() + 1);
        }
        if (arrivals_used_ == arrivals_.size()) arrivals_.emplace_back();
        arrive(exit.cell, arrivals_[arrivals_used_]);
        ways_.push_back({exit.cell, static_cast<std::uint32_t>(arrivals_used_++), 0});
    }
}

void Expansion::follow_all() {
    follow([&](std::uint32_t cell) { return statuses_[cell] == Status::taken; });
}

void Expansion::follow_likely(std::span<const double> chances_by_cell) {
    require_kept(sheets_.reads);
    follow([&](std::uint32_t cell) { return chances_by_cell[cell] > 0; });
}

}  // namespace dicelab::turn
