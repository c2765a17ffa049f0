summary = "draw and roll three dice for brains, and stop before the third shotgun"
rules{ target = 13, ending = "round" }

local function zombie_die(colour, brains, feet, shotguns)
  return die{ [colour .. "_brain"] = brains, [colour .. "_feet"] = feet, shotgun = shotguns }
end
local green, yellow, red = zombie_die("green", 3, 2, 1), zombie_die("yellow", 2, 2, 2), zombie_die("red", 1, 2, 3)

-- A die is in the cup, in the hand, or set aside as a brain or a shotgun.
opening = {
  cup_green = 6, cup_yellow = 4, cup_red = 3,
  hand_green = 0, hand_yellow = 0, hand_red = 0,
  brains_green = 0, brains_yellow = 0, brains_red = 0,
  shotguns = 0,
}

local function missing(turn) return 3 - turn.hand_green - turn.hand_yellow - turn.hand_red end

-- A turn takes two kinds of step: filling the hand from the cup, and rolling a full hand.
function dice(turn)
  if missing(turn) == 0 then return turn.hand_green * green + turn.hand_yellow * yellow + turn.hand_red * red end
  return draw(missing(turn), { green = turn.cup_green, yellow = turn.cup_yellow, red = turn.cup_red })
end

local function take(turn, drawn)
  for _, colour in ipairs{ "green", "yellow", "red" } do
    turn["cup_" .. colour] = turn["cup_" .. colour] - drawn:count(colour)
    turn["hand_" .. colour] = turn["hand_" .. colour] + drawn:count(colour)
  end
  turn.name = "take them"
  return { go_on(turn) }
end

function choices(turn, roll)
  if missing(turn) > 0 then return take(turn, roll) end

  turn.shotguns = turn.shotguns + roll:count("shotgun")
  if turn.shotguns >= 3 then return {} end

  local greens, yellows, reds = roll:count("green_brain"), roll:count("yellow_brain"), roll:count("red_brain")
  turn.brains_green, turn.hand_green = turn.brains_green + greens, roll:count("green_feet")
  turn.brains_yellow, turn.hand_yellow = turn.brains_yellow + yellows, roll:count("yellow_feet")
  turn.brains_red, turn.hand_red = turn.brains_red + reds, roll:count("red_feet")

  -- If the cup holds too few, the brain dice go back into it. Their points stay.
  if turn.cup_green + turn.cup_yellow + turn.cup_red < missing(turn) then
    turn.cup_green, turn.brains_green = turn.cup_green + turn.brains_green, 0
    turn.cup_yellow, turn.brains_yellow = turn.cup_yellow + turn.brains_yellow, 0
    turn.cup_red, turn.brains_red = turn.cup_red + turn.brains_red, 0
  end

  turn.gain, turn.name = greens + yellows + reds, "roll"
  return { stop{ gain = turn.gain, name = "stop" }, go_on(turn) }
end
