summary = "shut numbers that add up to the roll; shutting all nine is a point"
local rule = rules{ rounds = 1, one_die = { "when-low", "never" } }

-- Number n is open while bit n - 1 of `open` is set.
opening = { open = 511 }

local function numbers_in(bits)
  local numbers, sum = {}, 0
  for number = 1, 9 do
    if bits & (1 << number - 1) ~= 0 then
      numbers[#numbers + 1] = number
      sum = sum + number
    end
  end
  return numbers, sum
end

-- For each sum, the sets of numbers that make it.
local ways = {}
for sum = 1, 45 do ways[sum] = {} end
for bits = 1, 511 do
  local numbers, sum = numbers_in(bits)
  table.insert(ways[sum], { bits = bits, name = "shut " .. table.concat(numbers, " ") })
end

function dice(turn)
  local _, sum = numbers_in(turn.open)
  return (sum <= 6 and rule.one_die == "when-low" and 1 or 2) * d(6)
end

function choices(turn, roll)
  local list = {}
  for _, way in ipairs(ways[roll:sum()]) do
    if way.bits == turn.open then return { stop{ gain = 1, name = way.name } } end
    if way.bits & turn.open == way.bits then
      table.insert(list, go_on{ open = turn.open - way.bits, name = way.name })
    end
  end
  return list
end
