#include "strategies/turn/file/rulebook.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "sim/turn/rules.h"
#include "strategies/turn/file/lua_tokens.h"
#include "strategies/turn/terms.h"

namespace dicelab::turn {
namespace {

/// Lua keeps no line for a value, so this returns the first line that looks like its assignment.
int line_that_sets(std::string_view text, std::string_view name) {
    const auto lines = split(text, "\n");
    const auto found = std::find_if(lines.begin(), lines.end(), [&](auto line) { return line.starts_with(name); });
    return found == lines.end() ? 0 : static_cast<int>(found - lines.begin()) + 1;
}

void drop_second_answer(lua_State* state, const char* complaint) {
    if (!lua_isnil(state, -1)) throw Mistake("{}", complaint);
    lua_pop(state, 1);
}

/// Returns the names that are given a number or a word wherever the file sets them.
std::set<std::string_view> names_of_constants(std::span<const Token> tokens) {
    std::set<std::string_view> constants;
    std::set<std::string_view> others;
    for (std::size_t place = 0; place + 2 < tokens.size(); ++place) {
        if (tokens[place].kind != Token::Kind::name || tokens[place + 1].text != "=") continue;
        (tokens[place + 2].kind == Token::Kind::literal ? constants : others).insert(tokens[place].text);
    }
    std::erase_if(constants, [&](std::string_view name) { return others.contains(name); });
    return constants;
}

/// Returns the line at which the table `name` is compared with a number, a word or a new list, which is never equal to
/// it; or 0 if there is none. The search ends where the name is given another value.
int line_of_vain_comparison(std::span<const Token> tokens, std::string_view name,
                            const std::set<std::string_view>& constants) {
    const auto text_of = [&](std::size_t place) { return place < tokens.size() ? tokens[place].text : ""; };
    const auto is_literal = [&](std::size_t place) {
        return place < tokens.size() &&
               (tokens[place].kind == Token::Kind::literal || constants.contains(text_of(place)));
    };
    const auto compares = [&](std::size_t place) { return text_of(place) == "==" || text_of(place) == "~="; };
    for (std::size_t place = 1; place < tokens.size(); ++place) {
        const std::string_view before = text_of(place - 1);
        const std::string_view after = text_of(place + 1);
        if (text_of(place) != name || before == "." || before == "#") continue;
        if (after == "=" || after == "in" || before == "local") return 0;
        const bool goes_on = after == "[" || after == ":" || after == ".";
        if ((compares(place + 1) && (is_literal(place + 2) || text_of(place + 2) == "{")) ||
            (compares(place - 1) && is_literal(place - 2) && !goes_on))
            return tokens[place].line;
    }
    return 0;
}

}  // namespace

Rulebook::Rulebook(std::string_view text, const RuleValues* chosen) : rules_(state_, chosen) {
    sandbox_.run_file(text);
    rules_.close();
    declared_.close();
    at_line(line_that_sets(text, "summary"), [&] { read_summary(); });
    at_line(line_that_sets(text, "rules"), [&] {
        if (push_field(state_, Sandbox::kWorld, "rules") == LUA_TTABLE && lua_getmetatable(state_, -1) == 0)
            throw Mistake("write rules{{ ... }} without =");
    });
    dice_ = find_function("dice", "function dice(turn) return d(6) end");
    choices_ = find_function("choices", "function choices(turn, roll) return { stop{ gain = roll:sum() } } end");
    lua_settop(state_, Sandbox::kWorld);
    lua_newtable(state_);
    push_function(state_, Sandbox::guarded<refuse_unknown_memory>, this);
    set_field(state_, kTurnMetatable, "__index");
    lua_pushboolean(state_, 0);
    set_field(state_, kTurnMetatable, "__metatable");
    at_line(line_that_sets(text, "opening"), [&] { read_opening(); });
    for (const std::string& feature : declared_.layout.features) {
        if (find_name(feature, memory_names_))
            throw Mistake("a feature cannot be called {}, since the turn remembers that name", feature);
    }
}

void Rulebook::read_summary() {
    constexpr std::size_t kLongestSummary = 300;
    if (push_field(state_, Sandbox::kWorld, "summary") == LUA_TNIL) return;
    const auto text = text_at(state_, -1);
    if (!text) throw Mistake("summary is a line of text in quotes, not {}", describe(state_, -1));
    summary_ = printable(trim(text->substr(0, kLongestSummary)));
}

void Rulebook::read_opening() {
    const int type = push_field(state_, Sandbox::kWorld, "opening");
    if (type == LUA_TNIL) return;
    if (type != LUA_TFUNCTION) {
        std::tie(memory_names_, opening_) = read_memory();
        return;
    }
    opening_function_ = luaL_ref(state_, LUA_REGISTRYINDEX);
    declared_.is_declared = declared_.layout.has_opening_function = true;
    // Its names are learnt from the start of a game.
    const int players = std::clamp(2, declared_.least_players, declared_.most_players);
    views_.emplace_back(state_, declared_.layout, players);
    std::vector<SlotValue> reads;
    Answer unused;
    at_line(line_of(opening_function_), [&] {
        call_on_views(opening_function_, declared_.layout.first_numbers(players), false, reads);
        views_.back().end(unused);
        std::tie(memory_names_, opening_) = read_memory();
    });
}

/// Reads the names and numbers of the table on top of the stack.
std::pair<std::vector<std::string>, Memory> Rulebook::read_memory() {
    if (!lua_istable(state_, -1) || Sandbox::length_of(state_, -1) > 0)
        throw Mistake("opening has names with whole numbers, as in opening = {{ dice = 6 }}");
    const std::vector<std::string> names = text_keys(state_, -1);
    if (names.size() > kMostRemembered) throw Mistake("a turn may remember {} numbers at most", kMostRemembered);
    Memory memory;
    for (const std::string& name : names) {
        if (!is_plain_name(name))
            throw Mistake("a name in opening is a letter, then letters, digits or _, not {}", quote(name));
        if (is_reserved_name(name))
            throw Mistake(
                "a turn's memory cannot be called {}, which choices or expressions use; choose another name{}", name,
                name == "points" ? ". dicelab adds up the turn's points itself" : "");
        if (find_name(name, std::span(names).first(memory.size())))
            throw Mistake("opening has {} twice, but for its letter case", name);
        push_field(state_, -1, name);
        memory.push_back(require_whole(state_, -1, name + " in opening", -kLargestRemembered, kLargestRemembered));
        lua_pop(state_, 1);
    }
    return {names, memory};
}

Rulebook::Function Rulebook::find_function(const char* name, const char* example) {
    if (push_field(state_, Sandbox::kWorld, name) != LUA_TFUNCTION) {
        throw Mistake("the file defines no function {}.{} It must not be local, and looks like: {}", name,
                      lua_isnil(state_, -1) ? "" : fmt::format(" That name holds {}.", describe(state_, -1)), example);
    }
    lua_Debug facts;
    lua_pushvalue(state_, -1);
    lua_getinfo(state_, ">S", &facts);
    std::vector<std::string> parameters;
    while (const char* parameter = lua_getlocal(state_, nullptr, static_cast<int>(parameters.size()) + 1))
        parameters.emplace_back(parameter);
    return {luaL_ref(state_, LUA_REGISTRYINDEX), std::max(0, facts.linedefined), facts.lastlinedefined, parameters};
}

int Rulebook::refuse_unknown_memory(lua_State* state) {
    const std::vector<std::string>& names = context_of<Rulebook>(state).memory_names_;
    const std::string name(text_at(state, 2).value_or("?"));
    if (name == "points" || name == "score") {
        throw Mistake(
            "a file cannot read turn.{}: it sees neither the scores nor the turn's points. A rule that needs the "
            "points can remember its own total, as with opening = {{ total = 0 }}",
            name);
    }
    throw Mistake("the turn remembers no {}.{} {}", quote(name), suggestion(name, names),
                  names.empty() ? "The file sets no opening" : "opening has " + join(names, ", "));
}

/// Pushes a new table for each call, so that the file may change it.
void Rulebook::push_turn(const Memory& memory) {
    lua_createtable(state_, 0, static_cast<int>(memory.size()));
    for (std::size_t i = 0; i < memory.size(); ++i) {
        lua_pushinteger(state_, memory[i]);
        lua_setfield(state_, -2, memory_names_[i].c_str());
    }
    lua_pushvalue(state_, kTurnMetatable);
    lua_setmetatable(state_, -2);
}

std::vector<Handful> Rulebook::dice(const Memory& memory) {
    return at_line(dice_.line, [&] {
        sandbox_.check_time();
        lua_settop(state_, kTurnMetatable);
        lua_rawgeti(state_, LUA_REGISTRYINDEX, dice_.reference);
        push_turn(memory);
        sandbox_.call(1, 2);
        drop_second_answer(state_, "dice returned two values; add dice up, as in d(6) + d(8)");
        if (lua_isnil(state_, -1)) return std::vector<Handful>();
        if (auto handfuls = LuaDice::at(state_, -1)) return std::move(*handfuls);
        throw Mistake("dice must return dice, such as 2 * d(6), or nil for none; it returned {}", describe(state_, -1));
    });
}

std::vector<Offered> Rulebook::choices(const Memory& memory, const Pool& pool, std::size_t roll, std::size_t question) {
    return at_line(choices_.line, [&] {
        sandbox_.check_time();
        rolls_.question = question;
        lua_settop(state_, kTurnMetatable);
        lua_rawgeti(state_, LUA_REGISTRYINDEX, choices_.reference);
        push_turn(memory);
        rolls_.push(state_, pool, roll);
        sandbox_.call(2, 2);
        drop_second_answer(state_, "choices returned two values; put all choices into one list");
        return offered_.read_list(state_, memory, memory_names_);
    });
}

std::vector<std::string> Rulebook::doubts(std::string_view text) const {
    std::vector<std::string> all;
    for (const std::string& name : text_keys(state_, Sandbox::kWorld)) {
        const auto is_it = [&](const RuleSpec& spec) { return spec.name == canonical_name(name); };
        if (std::any_of(common_rule_specs().begin(), common_rule_specs().end(), is_it))
            all.push_back(fmt::format("sets {0}, which changes no rule; write rules{{ {0} = ... }}", name));
    }
    const std::vector<Token> tokens = tokens_of(text);
    const std::set<std::string_view> constants = names_of_constants(tokens);
    const auto doubt_comparison = [&](const Function& function, std::size_t parameter, std::string_view remedy) {
        if (parameter >= function.parameters.size()) return;
        const std::string& name = function.parameters[parameter];
        std::vector<Token> body;
        std::copy_if(tokens.begin(), tokens.end(), std::back_inserter(body), [&](const Token& token) {
            return token.line >= function.line && token.line <= function.last_line;
        });
        if (const int line = line_of_vain_comparison(body, name, constants); line > 0) {
            all.push_back(fmt::format("compares {} itself with a value on line {}, and they are never equal. {}", name,
                                      line, fmt::format(fmt::runtime(remedy), name)));
        }
    };
    doubt_comparison(choices_, 1, "A roll is a list of dice: write {0}[1], {0}:sum() or {0}:count(face)");
    for (const Function* function : {&dice_, &choices_})
        doubt_comparison(*function, 0, "A turn holds the names of opening: write {0}.NAME");
    // Lua cannot tell when a face is compared with a misspelt word, but such a word stands only once in the file.
    const std::vector<std::string> words(dice_made_.words().begin(), dice_made_.words().end());
    for (std::size_t at = text.find('='); at != std::string_view::npos && at + 1 < text.size();
         at = text.find('=', at + 1)) {
        const std::string_view rest = trim(text.substr(at + 1, 60));
        const std::size_t end =
            rest.starts_with('"') || rest.starts_with('\'') ? rest.find(rest[0], 1) : std::string_view::npos;
        if (at == 0 || (text[at - 1] != '=' && text[at - 1] != '~') || end == std::string_view::npos || all.size() > 10)
            continue;
        const std::string_view word = rest.substr(1, end - 1);
        const std::string hint = dice_made_.words().contains(word) ? "" : suggestion(word, words);
        if (!hint.empty() && text.find(rest.substr(0, end + 1)) == text.rfind(rest.substr(0, end + 1)))
            all.push_back(fmt::format("compares with the word {}, which is on no die.{}", quote(word), hint));
    }
    return all;
}

std::optional<std::pair<Mistake, std::size_t>> Rulebook::stray_word() const {
    for (const auto& [word, asked] : rolls_.asked_words()) {
        if (dice_made_.words().contains(word)) continue;
        const std::vector<std::string> words(dice_made_.words().begin(), dice_made_.words().end());
        const Mistake mistake("the word {} is on no die and in no bag of the file.{}", quote(word),
                              suggestion(word, words));
        return std::pair(mistake.at(asked.line), asked.question);
    }
    return std::nullopt;
}

}  // namespace dicelab::turn
