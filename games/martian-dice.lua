summary = "abduct each kind of earthling once, and keep as many rays as there are tanks"
local rule = rules{ target = 25, ending = "round", dice = 13 }

local martian = die{ tank = 1, ray = 2, human = 1, cow = 1, chicken = 1 }
local EARTHLINGS = { "human", "cow", "chicken" }

-- `defence` is the rays less the tanks. An earthling is 1 once it has been taken.
opening = { dice = rule.dice, defence = 0, human = 0, cow = 0, chicken = 0 }

function dice(turn) return turn.dice * martian end

function choices(turn, roll)
  local tanks, list = roll:count("tank"), {}

  local function take(kind, gain, rays)
    local left, defence = turn.dice - tanks - roll:count(kind), turn.defence - tanks + rays
    local name = "take the " .. kind .. "s"
    if defence >= 0 then table.insert(list, stop{ gain = gain, name = name .. " and stop" }) end
    if left > 0 then
      local after = { gain = gain, dice = left, defence = defence, name = name .. " and roll" }
      if kind ~= "ray" then after[kind] = 1 end
      table.insert(list, go_on(after))
    elseif defence < 0 then
      table.insert(list, bust{ name = name .. " and lose to the tanks" })
    end
  end

  if roll:count("ray") > 0 then take("ray", 0, roll:count("ray")) end
  local bonus = turn.human + turn.cow + turn.chicken == 2 and 3 or 0
  for _, kind in ipairs(EARTHLINGS) do
    if turn[kind] == 0 and roll:count(kind) > 0 then take(kind, roll:count(kind) + bonus, 0) end
  end

  -- With nothing to take, the turn ends, and still counts if the rays hold.
  if #list == 0 and turn.defence >= tanks then return { stop{} } end
  return list
end
