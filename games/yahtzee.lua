summary = "roll five dice up to three times, then fill one of thirteen boxes"

local rule = rules{ rounds = 13, ties = "share", upper_bonus = 35, extra = 100, joker = { "forced", "free", "none" } }

-- A box is 0 while it is open, and then 1. The box for five alike is 2 if it holds 50.
-- `upper` adds up the first six boxes, but only as far as the bonus needs.
sheet{ boxes = row(13), upper = 0 }
opening = { rolls = 1 }

local NAMES = { "ones", "twos", "threes", "fours", "fives", "sixes", "three alike", "four alike", "full house",
                "small straight", "large straight", "five alike", "chance" }
local FIVE_ALIKE, BONUS_AT = 12, 63
local AS_JOKER = { [9] = 25, [10] = 30, [11] = 40 }

-- This lists what a roll scores in each box.
local function scores_of(roll)
  local scores, most, faces, run, longest = {}, 0, 0, 0, 0
  for face = 1, 6 do
    local count = roll:count(face)
    scores[face], most, faces = face * count, math.max(most, count), faces + math.min(count, 1)
    run = count > 0 and run + 1 or 0
    longest = math.max(longest, run)
  end
  local sum = roll:sum()
  scores[7], scores[8], scores[9] = most >= 3 and sum or 0, most >= 4 and sum or 0, most == 3 and faces == 2 and 25 or 0
  scores[10], scores[11], scores[12], scores[13] = longest >= 4 and 30 or 0, longest == 5 and 40 or 0, most == 5 and 50 or 0, sum
  return scores
end

-- A further five alike must go into the box of its face, else into a lower box, and only then into another upper one.
local function is_forced_elsewhere(me, box, face)
  if me.boxes[face] == 0 then return box ~= face end
  for lower = 7, box <= 6 and 13 or 0 do
    if me.boxes[lower] == 0 then return true end
  end
end

-- `face` is given only with five alike.
local function fill(box, points, face)
  return move(NAMES[box], function(me)
    if me.boxes[box] > 0 then return end
    local gain, bonus = points, 0
    if face and me.boxes[FIVE_ALIKE] > 0 then
      if rule.joker == "forced" and is_forced_elsewhere(me, box, face) then return end
      if rule.joker ~= "none" and me.boxes[face] > 0 then gain = AS_JOKER[box] or gain end
      if me.boxes[FIVE_ALIKE] == 2 then bonus = rule.extra end
    end
    me.boxes[box] = box == FIVE_ALIKE and gain > 0 and rule.extra > 0 and 2 or 1
    if box <= 6 and rule.upper_bonus > 0 and me.upper < BONUS_AT then
      me.upper = math.min(BONUS_AT, me.upper + gain)
      if me.upper == BONUS_AT then bonus = bonus + rule.upper_bonus end
    end
    return stop{ gain = gain + bonus }
  end)
end

function dice() return 5 * d(6) end

function choices(turn, roll)
  local list = {}
  for box, points in ipairs(scores_of(roll)) do list[box] = fill(box, points, roll[1] == roll[5] and roll[1] or nil) end
  if turn.rolls == 3 then return list end
  table.insert(list, go_on{ rolls = turn.rolls + 1, name = "roll all" })
  for _, kept in ipairs(roll:subsets()) do
    if #kept < 5 then table.insert(list, go_on{ rolls = turn.rolls + 1, keep = kept, name = "keep " .. tostring(kept) }) end
  end
  return list
end

-- This is how far the upper boxes are ahead of three of each face, which just earns the bonus.
feature("ahead_of_par", function(me)
  local par = 0
  for face = 1, 6 do par = par + 3 * face * me.boxes[face] end
  return me.upper - par
end)

show(function(me)
  local open = {}
  for box, name in ipairs(NAMES) do
    if me.boxes[box] == 0 then table.insert(open, name) end
  end
  return string.format("Open: %s\nThe upper boxes have %d of %d.", #open > 0 and table.concat(open, ", ") or "none", me.upper, BONUS_AT)
end)
