-- Makes the world that a game file sees: no way out, no order or address that changes from run to run, and no library
-- call that can outlast the limits, which are checked only while Lua code runs.
local host = ...
local error, type, select, getmetatable, rawget = error, type, select, getmetatable, rawget
local raw_pcall, raw_setmetatable, raw_tostring = pcall, setmetatable, tostring
local concat, unpack, pack = table.concat, table.unpack, table.pack
local byte, format, rep = string.byte, string.format, string.rep

local LONGEST_LIST, LONGEST_TEXT, MOST_MATCHING = 10000000, 1000000, 1e9

local function need(kind, value, name)
  if type(value) ~= kind then error(format("%s needs a %s, not %s", name, kind, type(value))) end
end

local function text_of(value)
  local kind = type(value)
  local has_address = kind == "table" or kind == "function" or kind == "userdata"
  if has_address and not host.has_own_text(value) then return kind end
  return raw_tostring(value)
end

local function in_order(list)
  local meta = getmetatable(list)
  if type(meta) == "table" and meta.__pairs then return meta.__pairs(list) end
  need("table", list, "pairs")
  local keys, place = host.keys(list), 0
  return function()
    repeat place = place + 1 until keys[place] == nil or list[keys[place]] ~= nil
    if keys[place] ~= nil then return keys[place], list[keys[place]] end
  end, list, nil
end

local function passing_limits(succeeded, ...)
  if not succeeded and (host.is_spent() or ... == "not enough memory") then error(..., 0) end
  return succeeded, ...
end

local function handled(handler, succeeded, ...)
  if succeeded then return true, ... end
  return false, handler(...)
end

function table.insert(list, ...)
  need("table", list, "table.insert")
  local last, count = #list + 1, select("#", ...)
  if count == 1 then
    list[last] = ...
    return
  end
  local place, value = ...
  if count ~= 2 or place < 1 or place > last then error("table.insert takes a list, a place in it if wanted, and a value") end
  for i = last, place + 1, -1 do list[i] = list[i - 1] end
  list[place] = value
end

function table.remove(list, place)
  need("table", list, "table.remove")
  local last = #list
  place = place or last
  if place ~= last and (place < 1 or place > last + 1) then error("table.remove needs a place in the list") end
  local value = list[place]
  for i = place, last - 1 do list[i] = list[i + 1] end
  if place <= last then list[last] = nil end
  return value
end

function table.move(from, first, last, place, to)
  to = to or from
  if place > first then
    for i = last - first, 0, -1 do to[place + i] = from[first + i] end
  else
    for i = 0, last - first do to[place + i] = from[first + i] end
  end
  return to
end

function table.concat(list, separator, first, last)
  first, last = first or 1, last or #list
  if last + 0.0 - first > LONGEST_LIST then error("the list is too long to join") end
  if getmetatable(list) ~= nil then list = table.move(list, first, last, first, {}) end
  return concat(list, separator, first, last)
end

function table.unpack(list, first, last)
  first, last = first or 1, last or #list
  if getmetatable(list) ~= nil then list = table.move(list, first, last, first, {}) end
  return unpack(list, first, last)
end

-- A merge sort, which keeps equal items in their order.
function table.sort(list, is_before)
  need("table", list, "table.sort")
  is_before = is_before or function(a, b) return a < b end
  local size, width = #list, 1
  while width < size do
    for first = 1, size - width, 2 * width do
      local left, taken, right = table.move(list, first, first + width - 1, 1, {}), 1, first + width
      local last = math.min(first + 2 * width - 1, size)
      for place = first, last do
        if taken > width then break end
        if right <= last and is_before(list[right], left[taken]) then
          list[place], right = list[right], right + 1
        else
          list[place], taken = left[taken], taken + 1
        end
      end
    end
    width = 2 * width
  end
end

function string.rep(text, count, separator)
  if count > LONGEST_TEXT then error("string.rep may repeat a text a million times at most") end
  return rep(text, count, separator)
end

function string.format(form, ...)
  if host.asks_for_address(form) then error("string.format has no %p in a game file") end
  local values = pack(...)
  for i = 1, values.n do
    local kind = type(values[i])
    if kind == "table" or kind == "function" or kind == "userdata" then values[i] = text_of(values[i]) end
  end
  return format(form, unpack(values, 1, values.n))
end

-- Each repetition in a pattern multiplies the ways in which it can be tried.
local REPEATS = { [byte("*")] = true, [byte("+")] = true, [byte("-")] = true, [byte("?")] = true }
for _, name in ipairs{ "find", "match", "gmatch", "gsub" } do
  local search = string[name]
  string[name] = function(text, pattern, ...)
    local length, form = #raw_tostring(text), raw_tostring(pattern)
    local ways, repeats = (length + 1.0) * #form, 1
    for i = 1, #form do
      local balances = byte(form, i) == byte("b") and i > 1 and byte(form, i - 1) == byte("%")
      if REPEATS[byte(form, i)] or balances then
        repeats = repeats + 1
        ways = ways * (length + repeats) / repeats
      end
    end
    if name == "gsub" and type((...)) == "string" then ways = ways + (length + 1.0) * #(...) * 10 end
    if ways > MOST_MATCHING then error("this pattern could take too long on so long a text") end
    return search(text, pattern, ...)
  end
end

local function no_chance() error("a game file has no random numbers; dicelab asks it about every roll of its dice") end
math.random, math.randomseed, string.dump = no_chance, no_chance, nil

local world = {
  assert = assert, error = error, ipairs = ipairs, select = select, tonumber = tonumber, type = type,
  getmetatable = getmetatable, rawequal = rawequal, rawget = rawget, rawlen = rawlen, rawset = rawset,
  math = math, string = string, table = table, _VERSION = _VERSION,
  next = host.next, pairs = in_order, tostring = text_of,
}
world._G = world

function world.pcall(...) return passing_limits(raw_pcall(...)) end
function world.xpcall(action, handler, ...) return handled(handler, passing_limits(raw_pcall(action, ...))) end

function world.setmetatable(list, meta)
  if type(meta) == "table" and (rawget(meta, "__gc") ~= nil or rawget(meta, "__mode") ~= nil) then
    error("a game file cannot use __gc or __mode")
  end
  return raw_setmetatable(list, meta)
end

function world.print(...)
  local values = pack(...)
  for i = 1, values.n do values[i] = text_of(values[i]) end
  host.note(concat(values, " "))
end

return raw_setmetatable(world, { __index = host.unset, __metatable = false })
