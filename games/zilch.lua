summary = "set aside scoring dice, then bank or roll the rest; the third bust in a row is fined"

local rule = rules{ target = 10000, least_bank = 300, fine = 500 }
sheet{ busts = 0 }
opening = { dice = 6 }

-- This returns what some dice are worth, or nil if one of them does not score.
local function worth(kept)
  local points, pairs_of_dice, faces = 0, 0, 0
  for face = 1, 6 do
    local count = kept:count(face)
    pairs_of_dice, faces = pairs_of_dice + (count < 6 and count // 2 or 0), faces + math.min(count, 1)
    if points and count >= 3 then
      points = points + ((face == 1 and 1000 or 100 * face) << (count - 3))
    elseif points and count > 0 then
      points = face == 1 and points + 100 * count or face == 5 and points + 50 * count or nil
    end
  end
  if faces == 6 or pairs_of_dice == 3 then return math.max(points or 0, 1500) end
  return points
end

local function bank(name, gain)
  return move(name .. " and stop", function(me)
    me.busts = 0
    return stop{ gain = gain }
  end)
end

local zilch = otherwise("zilch", function(me)
  me.busts = (me.busts + 1) % 3
  return bust{ penalty = me.busts == 0 and rule.fine or 0 }
end)

function dice(turn) return turn.dice * d(6) end

function choices(turn, roll)
  local list = {}
  local function offer(kept, gain)
    local name, left = "keep " .. tostring(kept), turn.dice - #kept
    table.insert(list, bank(name, gain))
    -- With every die set aside, all six are rolled again.
    table.insert(list, go_on{ gain = gain, dice = left > 0 and left or 6, name = name .. " and roll" })
  end
  -- Of the ways to keep so many dice, only the one that is worth most is offered.
  local best = {}
  for _, kept in ipairs(roll:subsets()) do
    local gain = worth(kept)
    if gain and gain > (best[#kept] and worth(best[#kept]) or 0) then best[#kept] = kept end
  end
  for _, kept in pairs(best) do offer(kept, worth(kept)) end
  if #list == 0 and #roll == 6 then offer(roll, 500) end
  table.insert(list, zilch)
  return list
end

feature("fine_at_stake", function(me) return me.busts == 2 and math.min(me.score, rule.fine) or 0 end)

show(function(me, others)
  local lines = {}
  for _, player in ipairs{ me, table.unpack(others) } do
    table.insert(lines, string.format("%6d%s", player.score, (" zilch"):rep(player.busts)))
  end
  return table.concat(lines, "\n")
end)
