summary = "roll one die from 0 to exactly 100, up the ladders and down the chutes"

-- A player's score is the square on which they stand.
local rule = rules{ target = 100 }

local JUMPS = {
  [1] = 38, [4] = 14, [9] = 31, [21] = 42, [28] = 84, [36] = 44, [51] = 67, [71] = 91, [80] = 100,
  [16] = 6, [47] = 26, [49] = 11, [56] = 53, [62] = 19, [64] = 60, [87] = 24, [93] = 73, [95] = 75, [98] = 78,
}

function dice() return d(6) end

function choices(turn, roll)
  local steps = roll:sum()
  return { move("move " .. steps, function(me)
    local square = me.score + steps
    if square > rule.target then return end
    me.score = JUMPS[square] or square
    return stop{}
  end) }
end

-- This counts the rolls of the next turn that end on a chute.
feature("chutes_ahead", function(me)
  local chutes = 0
  for square = me.score + 1, me.score + 6 do
    if (JUMPS[square] or square) < square then chutes = chutes + 1 end
  end
  return chutes
end)

show(function(me, others)
  local lines = {}
  for _, player in ipairs{ me, table.unpack(others) } do
    local done = math.min(50, 50 * player.score // rule.target)
    table.insert(lines, string.format("%s%s %d", ("="):rep(done), ("."):rep(50 - done), player.score))
  end
  return table.concat(lines, "\n")
end)
