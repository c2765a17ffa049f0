"""A game file is input: its mistakes, its limits, and what it cannot reach."""
from pathlib import Path

import pytest
from program import ROOT, game_file, refused, rows, run


def game(body, top="", dice="d(6)"):
    """`top` is line 2, the dice line 3 and `body` line 5."""
    Path("game.lua").write_text(f"opening = {{ left = 2 }}\n{top}\nfunction dice(turn) return {dice} end\n"
                                f"function choices(turn, roll)\n  {body}\nend\n")
    return "game.lua random random --games 10"


@pytest.mark.parametrize("body, line, cause", [
    ("return { stop{ gian = 1 } }", 5, "Did you mean 'gain'?"),
    ("return { go_on{ lfet = 1 }, stop{} }", 5, "Did you mean 'left'?"),
    ("return { stop{ gain = bonus } }", 5, "'bonus' was never set"),
    ("return { stop{ gain = roll[1] / 2 } }", 5, "not 0.5"),
    ("return { stop{ gain = -1 } }", 5, "not -1"),
    ("return { stop{ gain = turn.points } }", 5, "remember its own total"),
    ("return { stop{ gain = turn.score } }", 5, "turn.score"),
    ("return { stop{ gain = roll:count('brain') + 1 } }", 5, "'brain' is on no die"),
    ("return { stop{ gain = roll.count(1) } }", 5, "colon"),
    ("return { bust{ penalty = 'half' } }", 5, "'half'"),
    ("return { stop{ gain = 1 + {} } }", 5, "arithmetic"),
    ("return stop{ gain = 1 }", 4, "must return a list"),
    ("return { stop{} }, { go_on{} }", 4, "two values"),
    ("local two = d(2, 6)", 5, "2 * d(6)"),
    ("local forgot", 4, "must return a list"),
    ("return { stop }", 4, "a function"),
    ("asked = (rawget(_G, 'asked') or 0) + 1 return { stop{ gain = asked % 2 } }", 4, "asked twice"),
    ("return { stop{ gain = math.random(6) } }", 5, "no random numbers"),
])
def test_a_mistake_names_its_line_and_question(body, line, cause):
    refused(game(body), f"game.lua, line {line}:", cause, "the turn left=2 and the roll 1")


@pytest.mark.parametrize("top, cause", [
    ("opening = { points = 0 }", "cannot be called points"), ("opening = { a = 0.5 }", "whole number"),
    ("rules{ ending = 'sudden' }", "line 2"), ("rules{ wild = 'yes' }", "list of words"),
    ("if x = 1 then end", "line 2"),
    ("summary = “curly”", "line 2"), ("local a = draw(3, { red = 2 })", "holds 2"), ("local a = 2 * d(6) + 1", "sum"),
    ("local a = rules{}.taget", "Did you mean 'target'?"), ("local a = die({ 1, 2 }, { 1 })", "weights")])
def test_a_mistake_outside_the_functions(top, cause):
    refused(game("return {}", top), "game.lua", cause)


def test_a_likely_slip_gets_a_warning():
    line = game("return roll[1] == 'skul' and {} or { stop{ gain = 9 } }", "target = 30", "die{ 'gold', 'skull' }")
    warnings = run(line).stderr
    assert "Did you mean 'skull'?" in warnings and "rules{ target" in warnings


def test_a_turn_that_can_never_end():
    refused(game("return { turn.left == 2 and stop{ gain = 1 }, go_on{ left = 1 } }"), "never end", "left=1")


def test_a_mean_without_a_bound_is_refused():
    game("return { stop{ gain = 1 }, go_on{ gain = 1 } }")
    refused("solve game.lua --players 1 --rule rounds=1", "no bound")
    refused("game.lua optimal:goal=points random", "no bound")
    assert rows("solve game.lua --first listed")[0]["win_rate"] == "1.000000000000"


@pytest.mark.parametrize("body, rules, column, value", [
    ("return { stop{ gain = roll[1] }, go_on{}, bust{} }", "rounds=2 winner=lowest", "mean_points", 0),
    ("return turn.left == 2 and { go_on{ left = 1 }, go_on{} } or { go_on{ left = 2 }, stop{ gain = 1 } }",
     "target=4", "mean_turns", 4),
    ("return turn.left == 2 and { go_on{}, go_on{ left = 1 } } or { go_on{ left = 2 }, stop{ gain = 1 } }",
     "target=4", "mean_turns", 4),
    ("return turn.left == 1 and { stop{} } or { stop{ gain = 1 }, stop{ gain = 3 }, go_on{ gain = 2, left = 1 } }",
     "target=2 overshoot=bust", "mean_turns", 1)])
def test_best_play_finds_the_way_out(body, rules, column, value):
    game(body)
    assert float(rows(f"solve game.lua --players 1 --rule '{rules}'")[0][column]) == pytest.approx(value)


def test_a_loop_that_is_hardly_ever_left_has_its_bust_chance():
    game("return { roll[1] == 1 and go_on{} or roll[1] == 2 and bust{} or stop{ gain = 1 } }",
         dice="die({ 1, 2, 3 }, { 1e12, 1, 3 })")
    assert "bust_chance: 0.250000" in run("list game.lua").stdout


@pytest.mark.parametrize("name", ["os", "io", "require", "load", "dofile", "loadfile", "debug", "package", "coroutine",
                                  "collectgarbage"])
def test_the_way_out_is_shut(name):
    refused(game("return {}", f"local out = {name}"), f"has no {name}")


@pytest.mark.parametrize("top, cause", [
    ("while true do end", "steps"),
    ("while true do pcall(function() while true do end end) end", "steps"),
    ("xpcall(function() while true do end end, function() while true do end end)", "steps"),
    ("local t <close> = setmetatable({}, { __close = function() while true do end end }) while true do end", "steps"),
    ("setmetatable({}, { __gc = function() while true do end end })", "__gc"),
    ("local t = {} while true do t[#t + 1] = { t } end", "memory"),
    ("local s = 'x' while true do s = s .. s end", "memory"),
    ("local s = string.rep('', 1 << 60)", "million"),
    ("string.find(string.rep('a', 5000), '.-.-.-.-.-b')", "pattern"),
    ("string.gsub(('a'):rep(9000), '', ('%0'):rep(400000))", "limit"),
    ("getmetatable('').__lt = function() return false end string.rep('', '1000000000000000')", "million"),
    ("getmetatable('').__tostring = function() return '' end; ('a'):rep(5000):find('.-.-.-.-b')", "pattern"),
    ("table.concat({}, '', 1, setmetatable({}, { __add = function() return 0 end }))", "whole number"),
    ("table.move({}, 1, 1 << 60, 2)", "steps"),
    ("local function f() return 1 + f() end f()", "stack overflow"),
    ("string.format('%p', {})", "%p"),
    ("local a = 101 * d(6)", "100")])
def test_a_file_meets_its_limits(top, cause):
    refused(game("return {}", top), "game.lua", cause)


def test_a_graph_meets_its_limits():
    refused(game("return { stop{}, go_on{ left = turn.left + 1 } }"), "100,000 kinds")
    refused(game("return {}", dice="30 * d(20)"), "line 3", "distinct rolls")
    Path("game.lua").write_bytes(b"\x1bLuaT\x00\x19\x93\r\n\x1a\n")
    refused("game.lua random random", "game.lua")


def printed(body, dice="d(1)"):
    stderr = run(game(body + " return { stop{ gain = 1 } }", dice=dice)).stderr
    return stderr.split("prints: ")[1].splitlines()[0]


@pytest.mark.parametrize("body, text", [
    ("local s = '' for k in pairs{ b = 1, a = 1, [2] = 1, c = 1, [-1] = 1 } do s = s .. k end print(s)", "-12abc"),
    ("print(next({ z = 1, y = 2 }), next({ z = 1, y = 2 }, 'y'))", "y z 1"),
    ("print({}, print, ('%s'):format({}))", "table function table"),
    ("print(setmetatable({}, { __metatable = { __tostring = true } }))", "table"),
    ("local t = { 'bb', 'a', 'ab', 'c', 'aa' } table.sort(t, function(a, b) return #a < #b end) "
     "print(table.concat(t, ' '))", "a c bb ab aa"),
    ("local t = { 1, 3 } table.insert(t, 2, 2) table.insert(t, 4) print(table.remove(t, 1), table.unpack(t))",
     "1 2 3 4")])
def test_lua_is_the_same_in_every_run(body, text):
    assert printed(body) == text


def test_a_roll_and_its_subsets_are_in_order():
    dice = "die{ 'b' } + die{ 7 } + 2 * die{ 3 } + draw(0, { a = 0 })"
    assert printed("print(roll, #roll, roll:most(), roll:count(3), roll:count('a'))", dice) == "3-3-7-b 4 2 2 0"
    assert printed("print(table.unpack(roll:subsets(), 1, 6))", dice) == "b 7 7-b 3 3-b 3-7"


@pytest.mark.parametrize("dice, face, chance", [
    ("die({ 1, 2, 3 }, { 1, 1, 8 })", "3", 0.8), ("die{ tank = 0.5, ray = 1 }", "'ray'", 2 / 3),
    ("die{ 1, 1, 'x' } + d(2)", "1", 5 / 6), ("draw(2, { green = 6, red = 3 })", "'red'", 7 / 12), ("nil", "1", 0)])
def test_dice_have_their_chances(dice, face, chance):
    game(f"return {{ stop{{ gain = math.min(1, roll:count({face})) * 6 / 2 }} }}", dice=dice)
    assert float(rows("solve game.lua random --players 1 --rule rounds=1")[0]["mean_points"]) == \
        pytest.approx(3 * chance)


def test_rules_reach_the_file():
    line = game("return { stop{ gain = rule.wild and rule.base_points + #rule.side + rule.target or 0 } }",
                "local rule = rules{ wild = false, base_points = 1, side = { 'left', 'right' }, target = 7 }")
    row = rows(f"{line} --first listed --rule wild=true --rule base-points=10 --rule side=right --rule target=3")[0]
    assert float(row["mean_points"]) == 18
    assert row["rules"].endswith("base-points=10 side=right wild=true")


@pytest.mark.parametrize("encoding, line_end", [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")])
def test_a_file_is_read_as_editors_save_it(encoding, line_end):
    clean = (ROOT / "docs" / "examples" / "under-ten.lua").read_text()
    Path("game.lua").write_text(clean)
    expected = run("solve game.lua").stdout
    Path("game.lua").write_bytes(("-- dé\n" + clean).replace("\n", line_end).encode(encoding))
    assert run("solve game.lua").stdout == expected
    Path("game.lua").write_text(clean.replace("  ", "\u00a0\u00a0"), encoding=encoding)
    assert run("solve game.lua").stdout == expected


def test_a_files_text_stays_text():
    line = game("return { stop{ gain = 50, name = '=1+1\\27[2J' } }", dice="die{ '+', '=x' }")
    Path("game.lua").rename("=a.lua")
    assert rows("run " + line.replace("game.lua", "=a.lua"))[0]["game"] == "'=a.lua"
    turn = rows("replay =a.lua random random --format csv")[0]
    assert turn["roll"] in ("'+", "'=x") and turn["choices"].startswith("'=1+1") and "\x1b" not in turn["choices"]


@pytest.mark.parametrize("rules", ["--rule rounds=2", "--rule ending=round"])
def test_a_tie_that_is_never_broken_is_named_as_the_cause(rules):
    line = f"{game('return { stop{ gain = 1000 } }')} {rules}"
    assert "ties=share" in run(line, code=1).stderr
    assert float(rows(line + " --rule ties=share")[0]["tie_rate"]) == 1
    assert "fewer rounds" in run(game("return { stop{ gain = 1000 } }") + " --rule rounds=9000", code=1).stderr


def test_an_ordinary_pattern_is_allowed():
    assert rows(f"{game_file('plain-pattern.lua')} threshold:3 random --games 10")[0]["games"] == "10"
    many = "('word-'):rep(30):match(('(%a+)%-'):rep(30))"
    assert "prints: word" in run(game("return { stop{ gain = 1 } }", f"print(({many}))")).stderr


def test_a_list_with_gaps_has_the_same_length_in_every_process():
    line = f"{game_file('holes.lua')} threshold:10 threshold:20 --games 1k"
    results = {run(line).stdout for _ in range(12)}
    Path("holes.lua").write_text(Path("holes.lua").read_text().replace("#t", "4"))
    assert results == {run(line).stdout}


@pytest.mark.parametrize("test, warns", [
    ("roll == 1", True), ("1 ~= roll", True), ("roll == 'skull'", True), ("roll == { 1 }", True), ("turn == 1", True),
    ("roll == BAD", True), ("roll == LIST", False),
    ("roll[1] == 1", False), ("1 == roll[1]", False), ("#roll == 2", False), ("('roll == 1') == ''", False)])
def test_a_whole_roll_that_is_compared_with_a_face_gets_a_warning(test, warns):
    body = (f"if {test} then return {{ stop{{ gain = 2 }} }} end "
            "local roll = 1 return { roll == 1 and stop{ gain = 1 } }")
    body = "local BAD = 1 local LIST = roll " + body
    assert ("on line 5, and they are never equal" in run(game(body)).stderr) == warns
