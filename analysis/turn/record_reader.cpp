#include "analysis/turn/record_reader.h"

#include <algorithm>

#include "base/text.h"
#include "sim/turn/state.h"

namespace dicelab::turn {
namespace {

/// The faces of dice may be words, and a game's dice have few kinds of pool.
class FaceChances {
  public:
    /// Returns the chances by face of the pool, and then by how many dice show it.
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

class RecordReader {
  public:
    explicit RecordReader(RecordJudge& judge) : judge_(judge), graph_(*state().rules().graph) {}

    void read(const RecordEntry& entry) { entry.typed ? read_line(*entry.typed) : read_row(entry); }

  private:
    const State& state() const { return static_cast<const State&>(judge_.state()); }
    const Turn& turn() const { return state().current_turn(); }

    void begin_if_due(const std::string& player) {
        if (!judge_.is_in_game()) return judge_.begin_game(player);
        if (judge_.review.seat_of(player, state().seat()) != state().seat())
            throw InputError("it is the turn of player {}, not of {}", state().seat() + 1, quote(player));
    }

    std::optional<std::size_t> find_roll(std::string_view text) {
        const auto [known, is_new] = rolls_.try_emplace({&turn().pool(), std::string(trim(text))});
        if (is_new) known->second = turn().pool().find(trim(text));
        return known->second;
    }

    [[noreturn]] void refuse_roll(std::string_view text) {
        const Pool& pool = turn().pool();
        throw InputError("{} is no roll of the {} that player {} has here, such as {}", quote(text),
                         pool.shown(0).size() == 1 ? "die" : fmt::format("{} dice", pool.shown(0).size()),
                         state().seat() + 1, printable(pool.text(pool.rolls() / 2)));
    }

    /// Reads a line such as `Anna: 1-2-3-5-5-6 roll`. The player may be left out, and so may a choice that is forced.
    void read_line(std::string_view line) {
        std::string player;
        if (const std::size_t colon = line.find(':');
            colon != std::string_view::npos && is_player(line.substr(0, colon), line.substr(colon + 1))) {
            player = line.substr(0, colon);
            line = trim(line.substr(colon + 1));
        }
        begin_if_due(player);
        while (!turn().has_dice() && !state().after({0})->has_choice()) {
            play(0, "");
            begin_if_due(player);
        }
        if (!turn().has_dice()) return play(0, line);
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
        return *number <= kMostPlayers && (roll_follows || std::ranges::none_of(graph_.pools, shows_it));
    }

    /// Returns whether the text is a name and not a roll, which may be of words too.
    bool is_name(std::string_view text) const {
        const auto pieces = words(text, " \t-,:");
        const auto has_face = [&](const Pool& pool) {
            return std::any_of(pool.faces().begin(), pool.faces().end(), [&](const Face& face) {
                return canonical_name(to_text(face)).starts_with(canonical_name(pieces[0])) &&
                       (to_text(face).size() == pieces[0].size() || pieces.size() > 1);
            });
        };
        return !pieces.empty() && !to_whole(pieces[0]) &&
               std::none_of(graph_.pools.begin(), graph_.pools.end(), has_face);
    }

    /// Reads a whole turn, or one roll with its choice.
    void read_row(const RecordEntry& entry) {
        begin_if_due(entry.player.value_or(""));
        if (std::string& name = judge_.review.names[state().seat()]; name.empty()) name = entry.strategy.value_or("");
        const std::string& cell = entry.roll.value();
        const std::vector<std::string_view> rolls =
            turn().has_dice() && find_roll(cell) ? std::vector<std::string_view>{cell} : words(cell);
        std::string_view choices = entry.choices ? trim(*entry.choices) : "";
        const int number = state().turn();
        std::size_t used = 0;
        while (state().turn() == number && (turn().has_dice() ? used < rolls.size() : !choices.empty())) {
            const auto roll = turn().has_dice() ? find_roll(rolls[used++]) : 0;
            if (!roll) refuse_roll(rolls[used - 1]);
            make_roll(*roll);
            const bool ends_turn = used == rolls.size() && !entry.banked.value_or("").empty();
            judge_.play({state().find_choice(entry.choices ? take_name(choices) : implied_name(ends_turn))});
        }
        if (used < rolls.size()) throw InputError("the turn is over before the roll {}", quote(rolls[used]));
        if (state().turn() > number && entry.position && digits_of(*entry.position) != digits_of(state().text()) &&
            !entry.position->empty()) {
            throw InputError(
                "the scores come to {}, but the record has {}; give the --rule and --from that the game was played "
                "with",
                state().text(), quote(*entry.position));
        }
    }

    /// A spreadsheet may take `35,60` for a number, and drop its commas or zeros.
    static std::string digits_of(std::string scores) {
        std::erase_if(scores, [](char c) { return c < '1' || c > '9'; });
        return scores;
    }

    /// Takes the name of a choice from the front of a list. A name may hold a semicolon too.
    std::string take_name(std::string_view& list) const {
        std::size_t length = list.find(';');
        for (std::size_t place = 0; place < state().move_count(); ++place) {
            const std::string name = state().move(place).text;
            if (name.size() > length && (list == name || list.starts_with(name + ";"))) length = name.size();
        }
        std::string name(trim(list.substr(0, length)));
        list = length < list.size() ? trim(list.substr(length + 1)) : "";
        return name;
    }

    /// The replay of a built-in race names no choices: each roll but a turn's last was rolled on from.
    std::string implied_name(bool ends_turn) const {
        const std::span<const Choice> choices = turn().choices();
        const PlainChoices plain(choices);
        if (choices.size() != 2 || plain.stop == nullptr || plain.way_on == nullptr) return "";
        return state().move((ends_turn ? plain.stop : plain.way_on) - choices.data()).text;
    }

    void make_roll(std::size_t roll) {
        const Pool& pool = turn().pool();
        for (std::uint32_t face = 0; turn().has_dice() && face < pool.faces().size(); ++face)
            judge_.review.dice.add(to_text(pool.faces()[face]) + "s", faces_.of(pool)[face],
                                   FaceChances::times(pool, roll, face));
        judge_.roll(roll);
    }

    void play(std::size_t roll, std::string_view name) {
        make_roll(roll);
        judge_.play({state().find_choice(name)});
    }

    RecordJudge& judge_;
    const Graph& graph_;
    std::map<std::pair<const Pool*, std::string>, std::optional<std::size_t>> rolls_;
    FaceChances faces_;
};

}  // namespace

int players_in(const GameRecordFile& record) {
    std::uint64_t players = 0;
    for (const RecordEntry& entry : record.entries) {
        players = std::max(players, to_whole(entry.player.value_or("")).value_or(0));
        if (entry.position) players = std::max<std::uint64_t>(players, players_in_position(*entry.position));
    }
    const bool is_known = players > 1 || (players == 1 && record.entries[0].position);
    return is_known ? static_cast<int>(std::min<std::uint64_t>(players, kMostPlayers)) : 2;
}

void read_record(const GameRecordFile& record, RecordJudge& judge) {
    RecordReader reader(judge);
    record.for_each([&](const RecordEntry& entry) { reader.read(entry); });
}

}  // namespace dicelab::turn
