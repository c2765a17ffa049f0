summary = "six dice build a run from 1 upwards; stop and bank it, or roll on"
local rule = rules{ dice = 6, sides = 6, points_a_die = 5, bonus = 0, retry = { "always", "once", "never" } }

local FULL = math.min(rule.dice, rule.sides)

-- `retried` is 1 while a roll is being repeated for the only time.
opening = { run = 0, retried = 0 }

function dice(turn) return (rule.dice - turn.run) * d(rule.sides) end

function choices(turn, roll)
  local run = turn.run
  while roll:count(run + 1) > 0 do run = run + 1 end

  -- An opening roll with no 1 but three of a kind is rolled again.
  if run == 0 and roll:most() >= 3 and rule.retry ~= "never" and turn.retried == 0 then
    return { go_on{ retried = rule.retry == "once" and 1 or 0, name = "roll again" } }
  end
  if run == turn.run then return {} end

  local gain = (run - turn.run) * rule.points_a_die
  if run == FULL then return { stop{ gain = gain + rule.bonus, name = "stop" } } end
  return { stop{ gain = gain, name = "stop" }, go_on{ gain = gain, run = run, retried = 0, name = "roll" } }
end
