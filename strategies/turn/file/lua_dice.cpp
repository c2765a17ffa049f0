#include "strategies/turn/file/lua_dice.h"

#include <cmath>
#include <map>

#include "base/text.h"

namespace dicelab::turn {
namespace {

constexpr const char* kDiceType = "dice";
constexpr int kMostFaces = 1000;

/// This has no destructor, so that Lua can own it.
struct DiceValue {
    std::array<Handful, 16> handfuls;
    std::size_t size;
};

const DiceValue* dice_at(lua_State* state, int index) {
    return static_cast<const DiceValue*>(luaL_testudata(state, index, kDiceType));
}

int push_value(lua_State* state, const DiceValue& value) {
    int dice = 0;
    for (std::size_t i = 0; i < value.size; ++i) dice += value.handfuls[i].count;
    if (dice > kMostDice) throw Mistake("these are {} dice, and the limit is {}", dice, kMostDice);
    new (lua_newuserdatauv(state, sizeof(DiceValue), 0)) DiceValue(value);
    luaL_setmetatable(state, kDiceType);
    return 1;
}

/// Two draws from a bag are two bags.
void add_handful(DiceValue& value, Handful more) {
    if (more.count == 0) return;
    for (std::size_t i = 0; i < value.size && !more.die->is_bag; ++i) {
        if (value.handfuls[i].die != more.die) continue;
        value.handfuls[i].count += more.count;
        return;
    }
    if (value.size == value.handfuls.size()) throw Mistake("a roll may have {} kinds of dice at most", value.size);
    value.handfuls[value.size++] = more;
}

int add_dice(lua_State* state) {
    DiceValue sum{};
    for (const int index : {1, 2}) {
        const DiceValue* part = dice_at(state, index);
        if (part == nullptr)
            throw Mistake("only dice can be added to dice, not {}; add a number to roll:sum() instead",
                          describe(state, index));
        for (std::size_t i = 0; i < part->size; ++i) add_handful(sum, part->handfuls[i]);
    }
    return push_value(state, sum);
}

int multiply_dice(lua_State* state) {
    const int dice_index = dice_at(state, 1) != nullptr ? 1 : 2;
    const int times = require_whole(state, 3 - dice_index, "the number of dice", 0, kMostDice);
    const DiceValue* once = dice_at(state, dice_index);
    if (once == nullptr) throw Mistake("only dice can be multiplied in this way");
    DiceValue product{};
    for (int time = 0; time < times; ++time) {
        for (std::size_t i = 0; i < once->size; ++i) add_handful(product, once->handfuls[i]);
    }
    return push_value(state, product);
}

double weight_at(lua_State* state, int index) {
    const double weight = lua_type(state, index) == LUA_TNUMBER ? lua_tonumber(state, index) : -1;
    if (!(weight >= 0 && weight <= 1e15))
        throw Mistake("a weight is a number from 0 to 1e15, not {}", describe(state, index));
    return weight;
}

using Weights = std::map<Face, double>;

/// Reads faces like `{ tank = 1, ray = 2 }`.
Weights read_named_faces(lua_State* state, int table) {
    Weights weights;
    for (const Key& key : sorted_keys(state, table)) {
        key.push(state);
        const Face face = face_at(state, -1);
        lua_rawget(state, table);
        weights[face] = weight_at(state, -1);
        lua_pop(state, 1);
    }
    return weights;
}

/// Reads faces like `{ 1, 2, 2 }`, with a list of weights at `weights_at` if there is one.
Weights read_listed_faces(lua_State* state, int table, int weights_at) {
    const bool is_weighted = !lua_isnoneornil(state, weights_at);
    const auto count = static_cast<lua_Integer>(sorted_keys(state, table).size());
    if (count != Sandbox::length_of(state, table))
        throw Mistake("give the faces as a list, or as words with weights, but not both");
    if (is_weighted && (!lua_istable(state, weights_at) || count != Sandbox::length_of(state, weights_at))) {
        throw Mistake("a die with {} faces needs a list of as many weights", count);
    }
    Weights weights;
    for (lua_Integer i = 1; i <= count; ++i) {
        lua_rawgeti(state, table, i);
        is_weighted ? void(lua_rawgeti(state, weights_at, i)) : lua_pushinteger(state, 1);
        weights[face_at(state, -2)] += weight_at(state, -1);
        lua_pop(state, 2);
    }
    return weights;
}

Die read_faces(lua_State* state, int table) {
    const bool is_list = lua_rawgeti(state, table, 1) != LUA_TNIL;
    lua_pop(state, 1);
    const Weights weights = is_list ? read_listed_faces(state, table, table + 1) : read_named_faces(state, table);
    if (weights.size() > kMostFaces) throw Mistake("a die may have {} faces at most", kMostFaces);
    return {{weights.begin(), weights.end()}};
}

double total_weight(const Die& die) {
    double total = 0;
    for (const auto& [face, weight] : die.weights) total += weight;
    return total;
}

}  // namespace

LuaDice::LuaDice(lua_State* state) {
    luaL_newmetatable(state, kDiceType);
    lua_pushcfunction(state, Sandbox::guarded<add_dice>);
    set_field(state, -2, "__add");
    lua_pushcfunction(state, Sandbox::guarded<multiply_dice>);
    set_field(state, -2, "__mul");
    lua_pushboolean(state, 0);
    set_field(state, -2, "__metatable");
    lua_pop(state, 1);
    for (const luaL_Reg function :
         {luaL_Reg{"d", Sandbox::guarded<plain_die>}, luaL_Reg{"die", Sandbox::guarded<any_die>},
          luaL_Reg{"draw", Sandbox::guarded<draw>}}) {
        push_function(state, function.func, this);
        set_field(state, Sandbox::kWorld, function.name);
    }
}

std::optional<std::vector<Handful>> LuaDice::at(lua_State* state, int index) {
    const DiceValue* value = dice_at(state, index);
    if (value == nullptr) return std::nullopt;
    return std::vector(value->handfuls.begin(), value->handfuls.begin() + static_cast<std::ptrdiff_t>(value->size));
}

int LuaDice::push_dice(lua_State* state, Die die, int count) {
    constexpr std::size_t kMostFacesInAll = 2'000'000;
    const auto [kept, is_new] = dice_made_.insert(std::move(die));
    for (std::size_t i = 0; is_new && i < kept->weights.size(); ++i) {
        if (const auto* word = std::get_if<std::string>(&kept->weights[i].first)) words_.insert(*word);
        if (++faces_ > kMostFacesInAll)
            throw Mistake("the dice of a file may have {} faces in all", with_commas(kMostFacesInAll));
    }
    DiceValue value{};
    add_handful(value, {&*kept, count});
    return push_value(state, value);
}

int LuaDice::plain_die(lua_State* state) {
    if (lua_gettop(state) > 1) throw Mistake("d takes only the number of sides; two dice are 2 * d(6)");
    Die die;
    for (int face = 1, sides = require_whole(state, 1, "the number of sides", 1, kMostFaces); face <= sides; ++face)
        die.weights.emplace_back(face, 1);
    return context_of<LuaDice>(state).push_dice(state, std::move(die), 1);
}

int LuaDice::any_die(lua_State* state) {
    if (!lua_istable(state, 1))
        throw Mistake("die needs its faces in braces, as in die{{ 0, 1, 2 }}, not {}", describe(state, 1));
    lua_settop(state, 2);
    Die die = read_faces(state, 1);
    if (total_weight(die) == 0) throw Mistake("a die needs a face with a weight above 0");
    return context_of<LuaDice>(state).push_dice(state, std::move(die), 1);
}

int LuaDice::draw(lua_State* state) {
    const int count = require_whole(state, 1, "the number to draw", 0, kMostDice);
    if (!lua_istable(state, 2))
        throw Mistake("draw needs a bag, as in draw(3, {{ green = 6, red = 3 }}), not {}", describe(state, 2));
    lua_settop(state, 3);
    Die bag = read_faces(state, 2);
    bag.is_bag = true;
    for (const auto& [face, held] : bag.weights) {
        if (held != std::floor(held) || held > 1000)
            throw Mistake("a bag holds a whole number of {}, up to 1000, not {}", quote(to_text(face)), held);
    }
    if (total_weight(bag) < count)
        throw Mistake("{} cannot be drawn from a bag that holds {}", count, total_weight(bag));
    return context_of<LuaDice>(state).push_dice(state, std::move(bag), count);
}

}  // namespace dicelab::turn
