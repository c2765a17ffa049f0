// The sandbox replaces parts of Lua. These tests hold them to Lua's own.
#include "strategies/turn/file/sandbox.h"

#include <gtest/gtest.h>

#include "base/text.h"
#include "strategies/turn/file/lua_values.h"

namespace dicelab::turn {
namespace {

/// Each returns the text that the script leaves in `answer`.
std::string answer_of_sandbox(const std::string& script) {
    Sandbox sandbox;
    sandbox.run_file(script);
    push_field(sandbox.state(), Sandbox::kWorld, "answer");
    return std::string(text_at(sandbox.state(), -1).value());
}

std::string answer_of_lua(const std::string& script) {
    const std::unique_ptr<lua_State, decltype(&lua_close)> state(luaL_newstate(), lua_close);
    luaL_openlibs(state.get());
    EXPECT_EQ(luaL_dostring(state.get(), script.c_str()), 0) << lua_tostring(state.get(), -1);
    lua_getglobal(state.get(), "answer");
    return std::string(text_at(state.get(), -1).value());
}

void expect_the_same_lines(const std::string& script) {
    const std::string ours = answer_of_sandbox(script);
    const std::string theirs = answer_of_lua(script);
    const auto our_lines = split(ours, "\n");
    const auto their_lines = split(theirs, "\n");
    ASSERT_EQ(our_lines.size(), their_lines.size());
    for (std::size_t line = 0; line < our_lines.size(); ++line) ASSERT_EQ(our_lines[line], their_lines[line]);
}

TEST(Sandbox, PatternsMatchAsInLua) {
    for (int seed = 1; seed <= 5; ++seed) {
        expect_the_same_lines(fmt::format("local seed = {}", seed) + R"lua(
            local function pick(list)
              seed = (seed * 1103515245 + 12345) % 2147483648
              return list[seed // 65536 % #list + 1]
            end
            local function some(pieces)
              local text = ""
              for _ = 1, pick{ 0, 1, 2, 3, 4, 5, 6 } do text = text .. pick(pieces) end
              return text
            end
            local function shown(succeeded, ...)
              local values = table.pack(...)
              for i = 1, values.n do values[i] = tostring(values[i]) end
              return succeeded and table.concat(values, ",") or "error"
            end
            local function all_matches(...)
              local found = ""
              for a, b in string.gmatch(...) do found = found .. a .. "/" .. tostring(b) .. ";" end
              return found
            end
            local lines = {}
            for i = 1, 4000 do
              local text = some{ "a", "ab", "b", "1", " ", "(", ")", "-", "A", "]", "^" }
              local pattern = some{ "a", "b", ".", "%a", "%d", "%S", "%w+", "*", "+", "-", "?", "(.)", "(a*)", "()", "(",
                                    ")", "[ab]", "[^a]", "[a-c]", "[%d-]", "[]]", "[", "^", "$", "%b()", "%f[%a]", "%1",
                                    "%", "%-" }
              local first = pick{ 1, 1, 1, 2, -2, 0, 9, -30 }
              local replacement = pick{ "x", "", "%0%%", "<%1>", "%2", "%", 5, { a = "A", b = false }, string.upper }
              -- Lua's gsub overlooks a capture that is never closed, unless the replacement uses it.
              if not pcall(string.gsub, text, pattern, function() end) then replacement = function() end end
              lines[i] = table.concat({ text, pattern, first, shown(pcall(string.find, text, pattern, first)),
                shown(pcall(string.find, text, pattern, first, true)), shown(pcall(string.match, text, pattern, first)),
                shown(pcall(all_matches, text, pattern, first)),
                shown(pcall(string.gsub, text, pattern, replacement, pick{ 99, 99, 1, 0 })) }, "|")
            end
            answer = table.concat(lines, "\n"))lua");
    }
}

TEST(Sandbox, TheLengthOperatorBindsAsInLua) {
    expect_the_same_lines(R"lua(
        local list, long, text = { 1, 2, 3 }, {}, "a#b" -- a # in a comment
        --[==[ ]] # ]==]
        for i = 1, 1000 do long[#long + 1] = i end
        local own = setmetatable({}, { __len = function() return 7 end })
        local function size() return#list end
        answer = table.concat({ #list + 1, -#list, 2 ^ #list, #list * #text, #text .. #list, #'\'#', #[[#]], text,
                                #{ list, list }, #long, #own, rawlen(own), size(), select("#", 1, 2) }, "\n"))lua");
}

TEST(Sandbox, AListWithGapsEndsAtItsLastPlace) {
    EXPECT_EQ(answer_of_sandbox(R"lua(
        local t = { 1, 1, word = 1 }
        t[4] = 1
        local length, raw, unpacked = #t, rawlen(t), select("#", table.unpack(t))
        table.insert(t, 9)
        answer = length .. raw .. unpacked .. t[5])lua"),
              "4449");
}

}  // namespace
}  // namespace dicelab::turn
