#include "analysis/turn/record_review.h"

#include <algorithm>

#include "analysis/turn/situation.h"
#include "base/text.h"
#include "sim/turn/open_turn.h"

namespace dicelab::turn {
namespace {

/// The faces of dice may be words, and a game's dice have few kinds of pool.
class FaceChances {
  public:
    /// By face of the pool, and then by how many dice show it.
    const std::vector<std::vector<double>>& of(const Pool& pool) {
        std::vector<std::vector<double>>& chances = known_[&pool];
        if (!chances.empty()) return chances;
        chances.assign(pool.faces().size(), std::vector<double>(pool.shown(0).size() + 1));
        for (std::size_t roll = 0; roll < pool.rolls(); ++roll) {
            for (std::uint32_t face = 0; face < chances.size(); ++face)
                chances[face][times(pool, roll, face)] += pool.chance(roll);
        }
        return chances;
    }

    static int times(const Pool& pool, std::size_t roll, std::uint32_t face) {
        return static_cast<int>(std::count(pool.shown(roll).begin(), pool.shown(roll).end(), face));
    }

  private:
    std::map<const Pool*, std::vector<std::vector<double>>> known_;
};

class RecordJudge {
  public:
    RecordJudge(const Standing& start, const Solution& solution)
        : rules_(solution.rules()),
          start_(start),
          solution_(solution),
          standing_(start),
          review_{"choice",
                  start.players > 1  ? ""
                  : rules_.is_race() ? "turns"
                                     : "points",
                  std::vector<std::string>(start.players)} {}

    void read(const RecordEntry& entry) { entry.typed ? read_line(*entry.typed) : read_row(entry); }
    RecordReview take() { return std::move(review_); }

  private:
    void begin_if_due(const std::string& player) {
        const bool is_first = turns_ == 0 || (standing_.is_over && !turn_);
        if (is_first) {
            game_number_ += turns_ > 0 ? 1 : 0;
            turns_ = 0;
            standing_ = start_;
            standing_.seat = review_.seat_of(player, 0);
        } else if (review_.seat_of(player, standing_.seat) != standing_.seat) {
            throw InputError("it is the turn of player {}, not of {}", standing_.seat + 1, quote(player));
        }
        if (turn_) return;
        turn_.emplace(rules_, standing_);
        ++turns_;
    }

    OpenTurn& turn() { return turn_.value(); }
    bool needs_dice() { return !turn().pool().shown(0).empty(); }

    std::optional<std::size_t> find_roll(std::string_view text) {
        const auto [known, is_new] = rolls_.try_emplace({&turn().pool(), std::string(trim(text))});
        if (is_new) known->second = turn().pool().find(trim(text));
        return known->second;
    }

    [[noreturn]] void refuse_roll(std::string_view text) {
        const Pool& pool = turn().pool();
        throw InputError("{} is no roll of the {} that player {} has here, such as {}", quote(text),
                         pool.shown(0).size() == 1 ? "die" : fmt::format("{} dice", pool.shown(0).size()),
                         standing_.seat + 1, printable(pool.text(pool.rolls() / 2)));
    }

    /// `Anna: 1-2-3-5-5-6 roll`. The player may be left out, and so may a choice that is forced.
    void read_line(std::string_view line) {
        std::string player;
        if (const std::size_t colon = line.find(':');
            colon != std::string_view::npos && is_player(line.substr(0, colon), line.substr(colon + 1))) {
            player = line.substr(0, colon);
            line = trim(line.substr(colon + 1));
        }
        begin_if_due(player);
        while (!needs_dice() && turn().choices(0).size() < 2) {
            play(0, "");
            begin_if_due(player);
        }
        if (!needs_dice()) return play(0, line);
        constexpr std::string_view kGaps = " \t:,;";
        constexpr std::size_t kLongestRoll = 2000;
        for (std::size_t end = line.find_first_of(kGaps);; end = line.find_first_of(kGaps, end + 1)) {
            if (const auto roll = find_roll(line.substr(0, end)))
                return play(*roll, line.substr(std::min(line.size(), line.find_first_not_of(kGaps, end))));
            if (end > kLongestRoll) refuse_roll(line);
        }
    }

    /// A number may be the roll of one die too. It is the player's if a roll follows.
    bool is_player(std::string_view before_colon, std::string_view rest) const {
        const auto number = to_whole(trim(before_colon));
        if (!number) return is_name(before_colon);
        const auto shows_it = [&](const Pool& pool) { return pool.find(trim(before_colon)).has_value(); };
        const bool roll_follows = !trim(rest).empty() && !is_name(rest);
        return *number <= kMostPlayers && (roll_follows || std::ranges::none_of(rules_.graph->pools, shows_it));
    }

    /// As against a roll, which may be of words too.
    bool is_name(std::string_view text) const {
        const auto pieces = words(text, " \t-,:");
        const auto has_face = [&](const Pool& pool) {
            return std::any_of(pool.faces().begin(), pool.faces().end(), [&](const Face& face) {
                return canonical_name(to_text(face)).starts_with(canonical_name(pieces[0])) &&
                       (to_text(face).size() == pieces[0].size() || pieces.size() > 1);
            });
        };
        return !pieces.empty() && !to_whole(pieces[0]) &&
               std::none_of(rules_.graph->pools.begin(), rules_.graph->pools.end(), has_face);
    }

    /// A whole turn, or one roll with its choice.
    void read_row(const RecordEntry& entry) {
        begin_if_due(entry.player.value_or(""));
        if (entry.strategy && review_.names[standing_.seat].empty()) review_.names[standing_.seat] = *entry.strategy;
        const std::string& cell = entry.roll.value();
        const std::vector<std::string_view> rolls =
            needs_dice() && find_roll(cell) ? std::vector<std::string_view>{cell} : words(cell);
        std::string_view choices = entry.choices ? trim(*entry.choices) : "";
        std::size_t used = 0;
        while (turn_ && (needs_dice() ? used < rolls.size() : !choices.empty())) {
            const auto roll = needs_dice() ? find_roll(rolls[used++]) : 0;
            if (!roll) refuse_roll(rolls[used - 1]);
            play(*roll, entry.choices
                            ? take_name(choices, *roll)
                            : implied_name(*roll, used == rolls.size() && !entry.banked.value_or("").empty()));
        }
        if (used < rolls.size()) throw InputError("the turn is over before the roll {}", quote(rolls[used]));
        if (!turn_ && entry.position && digits_of(*entry.position) != digits_of(to_text(standing_)) &&
            !entry.position->empty()) {
            throw InputError(
                "the scores come to {}, but the record has {}; give the --rule and --from that the game was played "
                "with",
                to_text(standing_), quote(*entry.position));
        }
    }

    /// A spreadsheet may take `35,60` for a number, and drop its commas or zeros.
    static std::string digits_of(std::string scores) {
        std::erase_if(scores, [](char c) { return c < '1' || c > '9'; });
        return scores;
    }

    /// From the front of a list. A name may hold a semicolon too.
    std::string take_name(std::string_view& list, std::size_t roll) {
        std::size_t length = list.find(';');
        for (const Choice& choice : turn().choices(roll)) {
            const std::string name = turn().name_of(roll, choice);
            if (name.size() > length && (list == name || list.starts_with(name + ";"))) length = name.size();
        }
        std::string name(trim(list.substr(0, length)));
        list = length < list.size() ? trim(list.substr(length + 1)) : "";
        return name;
    }

    /// The replay of a built-in race names no choices: each roll but a turn's last was rolled on from.
    std::string implied_name(std::size_t roll, bool ends_turn) {
        const Offer choices = turn().choices(roll);
        const PlainChoices plain(choices);
        return choices.size() == 2 && plain.stop != nullptr && plain.way_on != nullptr
                   ? turn().name_of(roll, ends_turn ? *plain.stop : *plain.way_on)
                   : "";
    }

    void play(std::size_t roll, std::string_view name) {
        const Offer choices = turn().choices(roll);
        const bool is_plain_bust = choices.empty() && (name.empty() || canonical_name(name) == "bust");
        const std::optional<Choice> chosen =
            is_plain_bust ? std::nullopt : std::optional(turn().find_choice(roll, name));
        judge(roll, choices, chosen);
        turn().take(roll, chosen);
        if (!turn().is_over()) return;
        end_turn(rules_, standing_, result_of(turn().steps()));
        turn_.reset();
    }

    void judge(std::size_t roll, const Offer& choices, const std::optional<Choice>& chosen) {
        const Graph& graph = *rules_.graph;
        const Pool& pool = turn().pool();
        const int points = turn().points();
        const auto values = solution_.values_of(solution_.nearest(standing_));
        const auto worth_of = [&](std::span<const Choice> allowed) {
            return values->counted(allowed.empty() ? Choice{} : allowed[values->best(allowed, points)], points);
        };
        double mean = 0;
        double squares = 0;
        Offer scratch;
        for (const Branch& branch : graph.nodes[turn().node()].branches) {
            const double worth =
                worth_of(Limits(rules_, standing_.score()).allowed(graph.offers[branch.offer], points, scratch));
            mean += branch.chance * worth;
            squares += branch.chance * worth * worth;
        }
        const double at_best = worth_of(choices);
        JudgedPlay judged{game_number_,
                          start_.clock + turns_,
                          standing_.seat,
                          pool.text(roll),
                          "bust",
                          "bust",
                          0,
                          at_best - mean,
                          std::max(0.0, squares - mean * mean),
                          choices.size() > 1};
        if (chosen) {
            judged.choice = turn().name_of(roll, *chosen);
            judged.loss = std::max(0.0, at_best - values->counted(*chosen, points));
            judged.best = judged.loss < kLeastAdvantage ? judged.choice
                                                        : turn().name_of(roll, choices[values->best(choices, points)]);
        }
        judged.situation.add("from", from_text(standing_))
            .count("points", points)
            .add("memory", memory_text(graph.memory_names, graph.nodes[turn().node()].memory));
        review_.plays.push_back(std::move(judged));
        for (std::uint32_t face = 0; needs_dice() && face < pool.faces().size(); ++face)
            review_.dice.add(to_text(pool.faces()[face]) + "s", faces_.of(pool)[face],
                             FaceChances::times(pool, roll, face));
    }

    const Rules& rules_;
    const Standing& start_;
    const Solution& solution_;
    Standing standing_;
    std::optional<OpenTurn> turn_;
    RecordReview review_;
    int game_number_ = 1;
    int turns_ = 0;  // that have begun in this game
    std::map<std::pair<const Pool*, std::string>, std::optional<std::size_t>> rolls_;
    FaceChances faces_;
};

}  // namespace

int players_in(const GameRecordFile& record) {
    std::uint64_t players = 0;
    for (const RecordEntry& entry : record.entries) {
        players = std::max(players, to_whole(entry.player.value_or("")).value_or(0));
        if (entry.position) players = std::max<std::uint64_t>(players, split(*entry.position, ",").size());
    }
    const bool is_known = players > 1 || (players == 1 && record.entries[0].position);
    return is_known ? static_cast<int>(std::min<std::uint64_t>(players, kMostPlayers)) : 2;
}

RecordReview review_record(const GameRecordFile& record, const Standing& start, const Solution& solution) {
    RecordJudge judge(start, solution);
    record.for_each([&](const RecordEntry& entry) { judge.read(entry); });
    return judge.take();
}

}  // namespace dicelab::turn
