-- Makes the world that a game file sees: no way out, no order or address that changes from run to run, and no library
-- call that can outlast the limits, which are checked only while Lua code runs.
local host = ...
local error, type, select, getmetatable, rawget = error, type, select, getmetatable, rawget
local raw_pcall, raw_setmetatable, raw_tostring = pcall, setmetatable, tostring
local concat, unpack, pack = table.concat, table.unpack, table.pack
local format, rep, sub = string.format, string.rep, string.sub
local tointeger, tonumber = math.tointeger, tonumber
local append, find_pattern, find_piece = host.append, host.find_pattern, host.find_piece

local LONGEST_LIST, LONGEST_TEXT = 1000000, 1000000

local function need(kind, value, name)
  if type(value) ~= kind then error(format("%s needs a %s, not %s", name, kind, type(value))) end
end

-- A file can change how texts and tables compare and add up, so a guard first makes sure that it has a plain value.
local function whole(value, name)
  return tointeger(tonumber(value) or 0.5) or error(format("%s needs a whole number, not a %s", name, type(value)))
end

local function plain_text(value, name)
  if type(value) == "number" then return value .. "" end
  need("string", value, name)
  return value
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
  if append(list, ...) then return end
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
  first, last = whole(first or 1, "table.concat"), whole(last or #list, "table.concat")
  host.look_at_clock()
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
  count = whole(count, "string.rep")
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

-- The four functions with patterns rest on a matcher that counts its steps.
local function search_terms(name, text, pattern, first)
  text, first = plain_text(text, name), whole(first or 1, name)
  if first < 0 then first = #text + first + 1 end
  return text, plain_text(pattern, name), first > 0 and first or 1
end

local function without_anchor(pattern)
  if sub(pattern, 1, 1) == "^" then return sub(pattern, 2), true end
  return pattern, false
end

local function search(text, pattern, first)
  local rest, is_anchored = without_anchor(pattern)
  return find_pattern(text, rest, first, is_anchored)
end

local function captures_or_whole(text, first, last, ...)
  if not first then return nil end
  if select("#", ...) == 0 then return sub(text, first, last) end
  return ...
end

function string.find(text, pattern, first, is_plain)
  text, pattern, first = search_terms("string.find", text, pattern, first)
  if is_plain or not find_pattern(pattern, "[%^$*+?.([%%-]", 1) then return find_piece(text, pattern, first) end
  return search(text, pattern, first)
end

function string.match(text, pattern, first)
  text, pattern, first = search_terms("string.match", text, pattern, first)
  return captures_or_whole(text, search(text, pattern, first))
end

function string.gmatch(text, pattern, first)
  text, pattern, first = search_terms("string.gmatch", text, pattern, first)
  local last_end
  local function advance(found, last, ...)
    if not found then return end
    first, last_end = last + 1, last
    return captures_or_whole(text, found, last, ...)
  end
  return function() return advance(find_pattern(text, pattern, first, false, last_end)) end
end

local function filled_in(template, match, ...)
  local captures, pieces, count, from = { ... }, {}, 0, 1
  for mark, letter in function() return select(3, find_pattern(template, "()%%(.?)", from)) end do
    local number = tonumber(letter)
    local piece = letter == "%" and "%" or number == 0 and match or number and captures[number]
    if not piece then error("a % in the replacement of string.gsub needs another % or the number of a capture") end
    pieces[count + 1], pieces[count + 2], count, from = sub(template, from, mark - 1), piece, count + 2, mark + 2
  end
  return concat(pieces, "", 1, count) .. sub(template, from)
end

local function replaced(replacement, match, ...)
  if type(replacement) == "table" then return replacement[(...)] or match end
  if type(replacement) == "function" then return replacement(...) or match end
  return filled_in(replacement, match, ...)
end

function string.gsub(text, pattern, replacement, most)
  text, pattern = search_terms("string.gsub", text, pattern)
  if type(replacement) ~= "table" and type(replacement) ~= "function" then
    replacement = plain_text(replacement, "string.gsub")
  end
  most = whole(most or #text + 1, "string.gsub")
  local rest, is_anchored = without_anchor(pattern)
  local pieces, count, last_end = {}, 0, nil
  local function replace(first, last, ...)
    if not first then return false end
    local piece = replaced(replacement, sub(text, first, last), captures_or_whole(text, first, last, ...))
    pieces[count + 1] = sub(text, (last_end or 0) + 1, first - 1) .. plain_text(piece, "the replacement of string.gsub")
    count, last_end = count + 1, last
    return not is_anchored
  end
  while count < most and replace(find_pattern(text, rest, (last_end or 0) + 1, is_anchored, last_end)) do end
  return concat(pieces, "", 1, count) .. sub(text, (last_end or 0) + 1), count
end

local function no_chance() error("a game file has no random numbers; dicelab asks it about every roll of its dice") end
math.random, math.randomseed, string.dump = no_chance, no_chance, nil

local world = {
  assert = assert, error = error, ipairs = ipairs, select = select, tonumber = tonumber, type = type,
  getmetatable = getmetatable, rawequal = rawequal, rawget = rawget, rawlen = host.rawlen, rawset = rawset,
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
