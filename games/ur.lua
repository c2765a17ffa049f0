summary = "race seven pieces along a shared track; a rosette is safe and gives another roll"

-- These are Finkel's rules. Squares 5 to 12 are shared, and a piece that reaches 15 is home and scores a point.
local rule = rules{ pieces = 7, ending = "finish" }
assert(rule.pieces >= 1 and rule.pieces <= 14, "ur takes 1 to 14 pieces")
players(2)
sheet{ waiting = rule.pieces, track = row(14) }

local ROSETTE = { [4] = true, [8] = true, [14] = true }
local HOME = 15

local function step(from, to)
  return move(from .. " to " .. to, function(me, others)
    if (from == 0 and me.waiting or me.track[from]) == 0 then return end
    if to < HOME and me.track[to] > 0 then return end
    local them = others[1]
    if to >= 5 and to <= 12 and them.track[to] > 0 then
      if ROSETTE[to] then return end
      them.track[to], them.waiting = 0, them.waiting + 1
    end
    if from == 0 then me.waiting = me.waiting - 1 else me.track[from] = 0 end
    if to == HOME then return me.score + 1 == rule.pieces and finish{ gain = 1 } or stop{ gain = 1 } end
    me.track[to] = 1
    return ROSETTE[to] and go_on{} or stop{}
  end)
end

function dice() return 4 * die{ 0, 1 } end

function choices(turn, roll)
  local list, steps = {}, roll:sum()
  if steps == 0 then return list end
  for from = 0, HOME - steps do table.insert(list, step(from, from + steps)) end
  return list
end

local function progress(player)
  local steps = HOME * player.score
  for square, piece in ipairs(player.track) do steps = steps + square * piece end
  return steps
end

feature("progress", function(me) return progress(me) end)
feature("their_progress", function(me, others) return progress(others[1]) end)

show(function(me, others)
  local them = others[1]
  local function square(place, first, second)
    if first.track[place] > 0 then return first == me and " X" or " O" end
    return second and second.track[place] > 0 and " O" or ROSETTE[place] and " *" or " ."
  end
  local function own_side(player)
    local line = ""
    for _, place in ipairs{ 4, 3, 2, 1, 0, 0, 14, 13 } do line = line .. (place > 0 and square(place, player) or "  ") end
    return string.format("%s   %s has %d waiting and %d home", line, player == me and "X" or "O", player.waiting, player.score)
  end
  local middle = ""
  for place = 5, 12 do middle = middle .. square(place, me, them) end
  return own_side(them) .. "\n" .. middle .. "\n" .. own_side(me)
end)
