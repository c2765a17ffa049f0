// This header is the library's public interface: any command is one call. docs/library.md describes it.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <span>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <variant>
#include <vector>

struct dicelab_decision;

namespace dicelab::api {

/// An option's value is a flag, a number, text as it would be typed, or a list of texts for an option that may repeat.
class Value {
  public:
    Value(bool is_set) : is_set_(is_set) {}
    template <std::integral Whole>
    Value(Whole number) : texts_{std::to_string(number)} {}
    Value(double number);
    Value(const char* text) : texts_{text} {}
    Value(std::string text) : texts_{std::move(text)} {}
    Value(std::initializer_list<std::string> texts) : Value(std::vector(texts)) {}
    Value(std::vector<std::string> texts) : texts_(std::move(texts)), is_set_(!texts_.empty()) {}

    /// A value that is not set is the same as leaving the option out.
    bool is_set() const { return is_set_; }
    /// Returns the texts of the value. A flag has none.
    const std::vector<std::string>& texts() const { return texts_; }

  private:
    std::vector<std::string> texts_;
    bool is_set_ = true;
};

/// A decision is what a strategy is asked. It has the keys of the bot protocol, in the form that a plugin gets, and
/// lasts for one call.
class Decision {
  public:
    explicit Decision(const dicelab_decision& asked) : asked_(asked) {}

    /// These return the value of a key, such as `points` or `scores`. They throw std::out_of_range if there is none.
    int number(std::string_view key) const;
    std::span<const std::int32_t> list(std::string_view key) const;

    /// Returns how many choices there are, which is two or more.
    int choices() const;
    /// Returns `stop` or `roll` in a built-in race. In other games it is empty, and a choice has keys instead.
    std::string_view word_of_choice(int choice) const;
    /// Returns the value of a choice's key, such as `gain` or `from`.
    int number_of_choice(int choice, std::string_view key) const;

    /// Returns a number that is fixed for this decision, for random choices that repeat.
    std::uint32_t seed() const;

  private:
    const dicelab_decision& asked_;
};

/// A strategy holds a function that returns the index of a choice, from 0. Several threads call it at once.
class Strategy {
  public:
    /// A function that returns `bool` is not taken, since `true` would not say which choice it means.
    template <class Function>
    requires std::integral<std::invoke_result_t<Function, const Decision&>> &&
        (!std::same_as<std::invoke_result_t<Function, const Decision&>, bool>)Strategy(Function function)
        : function_(std::move(function)) {}

    std::int64_t operator()(const Decision& decision) const { return function_(decision); }

  private:
    std::function<std::int64_t(const Decision&)> function_;
};

/// A request holds what a command line says. Whatever it leaves out has the command's default.
struct Request {
    std::string command;
    std::string game{};
    std::vector<std::string> strategies{};
    /// The keys are the options' names, without the dashes. An option for a table, such as `distribution`, takes a
    /// file's name or `true`.
    std::map<std::string, Value> options{};
    /// Some commands take these in place of a game: `experiment` a file, `merge` parts, and `list` games.
    std::vector<std::string> inputs{};
    /// Each of these is a strategy in any game, under its name.
    std::map<std::string, Strategy> functions{};
};

struct Column {
    enum class Type : std::uint8_t { text, flag, integer, seed, real };
    /// A cell holds `monostate` if no value applies, or else the column's type. The other alternatives follow the order
    /// of `Type`.
    using Cell = std::variant<std::monostate, std::string, bool, std::int64_t, std::uint64_t, double>;

    std::string name;
    Type type = Type::text;
    std::vector<Cell> cells{};

    /// Returns a cell as a number, or NaN if no value applies. Throws std::invalid_argument in a column of text.
    double number(std::size_t row) const;
    /// Returns a cell's text, which is empty if no value applies. Throws std::invalid_argument in other columns.
    std::string text(std::size_t row) const;
};

/// A table has the same columns and numbers as the CSV.
struct Table {
    std::vector<Column> columns;

    std::size_t rows() const { return columns.empty() ? 0 : columns.front().cells.size(); }
    /// Returns the column of that name. Throws std::out_of_range if there is none.
    const Column& operator[](std::string_view name) const;
};

/// A table goes to the file that its option names, or else to the context's sink, or else here.
struct Result {
    /// This says how the test of `compare` came out.
    enum class Expectation : std::uint8_t { none, holds, fails, undecided };

    Table table;                          ///< This is the main table, whose option is `output`.
    std::map<std::string, Table> others;  ///< The keys are the options of the other tables.
    std::string text;     ///< A replay in words, a shard's part and `list` give this in place of a table.
    std::string verdict;  ///< `compare` gives its verdict here, as in its column.
    std::vector<std::string> warnings;
    std::string summary;
    Expectation expectation = Expectation::none;
};

struct Frontend;

/// A context holds all that belongs to one call and cannot change its result. The functions are called one at a time,
/// but from any of the call's threads. Whatever they throw ends the call and leaves `execute` as it is.
struct Context {
    int threads = 0;                 ///< With 0, the call uses all the cores that the process may use.
    std::stop_token stop{};          ///< Without one, only the program's own signal handling stops the call.
    std::filesystem::path folder{};  ///< Relative paths start here, or in the current folder if this is empty.

    /// This is called up to ten times a second with the share of a phase that is done, and with an empty phase when
    /// that ends.
    std::function<void(const std::string& phase, double done, const std::string& note)> on_progress{};
    /// These get what the result will hold, as soon as it is known.
    std::function<void(const std::vector<std::string>& warnings)> on_warnings{};
    std::function<void(const std::string& part)> on_summary{};
    /// The sink gets each table in pieces as they are made, so that it need not fit in memory.
    std::function<void(const std::string& option, const Table& piece)> sink{};

    const Frontend* frontend = nullptr;  ///< This is for the project's own programs alone.
};

class Error : public std::runtime_error {
  public:
    enum class Kind : std::uint8_t {
        input,    ///< The request is wrong.
        failure,  ///< The request was right, but the work failed.
        stopped,
    };

    Error(Kind kind, const std::string& message, std::string field = {})
        : std::runtime_error(message), kind_(kind), field_(std::move(field)) {}

    Kind kind() const { return kind_; }
    /// Returns the option that is wrong, or `command`, `game`, `strategies` or `inputs`. It is empty if no one field is
    /// at fault.
    const std::string& field() const { return field_; }

  private:
    Kind kind_;
    std::string field_;
};

/// Does what the program does for that command line. Several calls may run at once.
Result execute(const Request& request, const Context& context = {});

struct ExpertOptions {
    std::string game = "gioul";        ///< The game may also be `gul-bara`.
    std::vector<std::string> rules{};  ///< Each rule is written NAME=VALUE.
    int turn = 0;                      ///< This works as `--turn` does, and 0 leaves it out.
    bool is_passed = false;            ///< If set, the roll is numbers that the opponent passed, such as `5 6 6 6 6`.
    std::string settings{};            ///< These are the settings of `expert:`, such as `level=2.5`.
    std::uint64_t seed = 1;            ///< The seed decides the slips of a level below 5.
    std::string network{};             ///< The network in this file plays, in place of that of `expert`.
    int match_to = 0;                  ///< The game belongs to a match to so many points, unless this is 0.
    std::array<int, 2> match_score{};  ///< The player's own points come first.
};

/// The play is written as the command `moves` writes it.
struct ExpertPlay {
    std::string steps;
    std::string position;
    std::string unused;
    double win_chance = 0;  ///< The network gives the player this chance after the play.
};

/// Returns what `expert` plays in Gioul, as in `expert_play("24:15/24:15", "6-1")`. Throws an Error for wrong input.
ExpertPlay expert_play(const std::string& position, const std::string& roll, const ExpertOptions& options = {});

}  // namespace dicelab::api
