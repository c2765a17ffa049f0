summary = "two dice add to the turn; one 1 loses the turn, and two lose the whole score"

function dice() return 2 * d(6) end

function choices(_, roll)
  if roll:count(1) == 2 then return { bust{ penalty = "all" } } end
  if roll:count(1) == 1 then return {} end
  return { stop{ gain = roll:sum(), name = "stop" }, go_on{ gain = roll:sum(), name = "roll" } }
end
