#include "strategies/turn/file/lua_rules.h"

#include <algorithm>

#include "base/text.h"
#include "sim/turn/rules.h"

namespace dicelab::turn {
namespace {

bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool is_in_name(char c) { return is_letter(c) || (c >= '0' && c <= '9') || c == '_'; }

/// Reads the list on top of the stack.
std::vector<std::string> read_rule_words(lua_State* state, const std::string& key) {
    std::vector<std::string> list;
    for (lua_Integer i = 1; lua_rawgeti(state, -1, i) != LUA_TNIL; ++i) {
        const std::string_view word = text_at(state, -1).value_or("");
        const bool is_word = !word.empty() && word.size() <= 40 &&
                             std::all_of(word.begin(), word.end(), [](char c) { return is_in_name(c) || c == '-'; });
        if (!is_word)
            throw Mistake("the values of the rule {} must be words of letters, digits, - and _, not {}", key,
                          describe(state, -1));
        if (find_name(word, list) || list.size() == 100)
            throw Mistake("the rule {} may list 100 values, each once; {} is one too many", key, quote(word));
        list.emplace_back(word);
        lua_pop(state, 1);
    }
    lua_pop(state, 1);
    if (list.empty()) throw Mistake("the rule {} needs a list of words, the default first", key);
    return list;
}

std::string read_common_default(lua_State* state, const RuleSpec& spec, const std::string& key) {
    if (spec.choices.empty()) return std::to_string(require_whole(state, -1, "the rule " + key, spec.least, spec.most));
    const std::string word =
        lua_istable(state, -1) ? read_rule_words(state, key)[0] : std::string(text_at(state, -1).value_or(""));
    const auto place = find_name(word, spec.choices);
    if (!place)
        throw Mistake("the rule {} is one of {}, not {}", key, spec.accepted(),
                      word.empty() ? describe(state, -1) : quote(word));
    return spec.choices[*place];
}

RuleSpec read_own_rule(lua_State* state, const std::string& key) {
    RuleSpec spec{canonical_name(key), "", "this game's own; --source shows what it does"};
    if (lua_isboolean(state, -1)) {
        spec.choices = kFlagChoices;
        spec.default_value = spec.choices[lua_toboolean(state, -1)];
    } else if (lua_istable(state, -1)) {
        spec.choices = read_rule_words(state, key);
        spec.default_value = spec.choices[0];
    } else if (lua_type(state, -1) == LUA_TNUMBER) {
        spec.least = -kLargestAmount;
        spec.most = kLargestAmount;
        spec.default_value = std::to_string(require_whole(state, -1, "the rule " + key, spec.least, spec.most));
    } else {
        throw Mistake("the rule {} needs a whole number, true or false, or a list of words in braces, not {}", key,
                      describe(state, -1));
    }
    return spec;
}

}  // namespace

bool is_plain_name(std::string_view name) {
    return !name.empty() && name.size() <= 40 && is_letter(name[0]) &&
           std::all_of(name.begin(), name.end(), is_in_name);
}

LuaRules::LuaRules(lua_State* state, const RuleValues* chosen) : chosen_(chosen), specs_(common_rule_specs()) {
    for (const RuleSpec& spec : specs_) {
        keys_.push_back(spec.name);
        std::replace(keys_.back().begin(), keys_.back().end(), '-', '_');
    }
    push_function(state, Sandbox::guarded<declare>, this);
    set_field(state, Sandbox::kWorld, "rules");
}

void LuaRules::declare_one(lua_State* state, const std::string& key) {
    constexpr std::size_t kMostRules = 100;
    const auto known = find_name(key, keys_);
    if (known && *known < common_rule_specs().size()) {
        specs_[*known].default_value = read_common_default(state, specs_[*known], key);
        return;
    }
    if (!is_plain_name(key))
        throw Mistake("the name of a rule is a letter, then letters, digits or _, not {}", quote(key));
    if (known) throw Mistake("the rules {} and {} differ only in their letter case", keys_[*known], key);
    if (specs_.size() == kMostRules) throw Mistake("a game may have {} rules at most", kMostRules);
    specs_.push_back(read_own_rule(state, key));
    keys_.push_back(key);
}

int LuaRules::declare(lua_State* state) {
    auto& rules = context_of<LuaRules>(state);
    if (std::exchange(rules.is_closed_, true))
        throw Mistake("call rules{{}} once, outside any function, with all the rules");
    if (!lua_istable(state, 1) || Sandbox::length_of(state, 1) > 0)
        throw Mistake("rules takes names with their defaults, as in rules{{ target = 50 }}");
    for (const std::string& key : text_keys(state, 1)) {
        push_field(state, 1, key);
        rules.declare_one(state, key);
        lua_pop(state, 1);
    }
    lua_newtable(state);
    for (std::size_t rule = common_rule_specs().size(); rule < rules.specs_.size(); ++rule) {
        rules.push_value(state, rule);
        set_field(state, -2, rules.keys_[rule]);
    }
    lua_newtable(state);
    push_function(state, Sandbox::guarded<look_up>, &rules);
    set_field(state, -2, "__index");
    lua_setmetatable(state, -2);
    return 1;
}

void LuaRules::push_value(lua_State* state, std::size_t rule) {
    const RuleSpec& spec = specs_[rule];
    const int value = chosen_ != nullptr ? (*chosen_)[spec.name] : RuleValues({&spec, 1}, {})[spec.name];
    if (spec.choices.empty()) return lua_pushinteger(state, value);
    spec.choices == kFlagChoices ? lua_pushboolean(state, value) : push_text(state, spec.choices.at(value));
}

int LuaRules::look_up(lua_State* state) {
    auto& rules = context_of<LuaRules>(state);
    const std::string key(text_at(state, 2).value_or("?"));
    const auto rule = find_name(key, rules.keys_);
    if (!rule)
        throw Mistake("there is no rule {}.{} Declare it in rules{{}}", quote(key), suggestion(key, rules.keys_));
    rules.was_common_rule_read_ |= *rule < common_rule_specs().size();
    rules.push_value(state, *rule);
    return 1;
}

}  // namespace dicelab::turn
