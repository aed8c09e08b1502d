-- What Troupe promises where Lua promises nothing, or something else.
local function refused(words, ...)
    local ok, problem = pcall(...)
    assert(not ok and problem:find(words, 1, true), problem)
end
local function keys_by(...)
    local keys = {}
    for key in ... do keys[#keys + 1] = tostring(key) end
    return table.concat(keys, " ")
end

assert(not (io or os or package or dofile or loadfile or string.dump) and type(debug) == "function")
assert(load("\27Lua") == nil and load("return 1", "name", "b") == nil)
load("from_load = 5")()
assert(from_load == 5 and _G.from_load == 5 and _G == _ENV)
refused("__gc", setmetatable, {}, { __gc = print })
assert(collectgarbage() == 0 and collectgarbage("count") == 0 and collectgarbage("stop") == 0)

for _, shared in ipairs { math, string, table, utf8, coroutine, getmetatable(""), getmetatable("").__index,
                          getmetatable(vec3()), getmetatable(vec3()).__index } do
    refused("read-only", function() shared.extra = 1 end)
    refused("read-only", rawset, shared, "extra", 1)
    refused("read-only", table.insert, shared, 1)
    refused("protected", setmetatable, shared, nil)
    assert(next(shared) and select(2, pairs(shared)) == shared)
end
refused("protected", setmetatable, _G, {})

local mixed = { [true] = 1, [false] = 1, b = 1, a = 1, ab = 1, [entity()] = 1, 1, 1, [-3] = 1, [1.5] = 1, [2 ^ 63] = 1,
                [math.maxinteger] = 1 }
local order = "-3 1 1.5 2 9223372036854775807 9.2233720368548e+18 a ab b false true " .. entity()
assert(keys_by(pairs(mixed)) == order and keys_by(next, mixed) == order, keys_by(pairs(mixed)))
assert(next(mixed, "a") == "ab" and next(mixed, "aa") == "ab" and next({}) == nil)
mixed.abc = 1
assert(next(mixed) == -3 and next(mixed, "ab") == "abc")
local visited = {}
for key in pairs(mixed) do
    visited[#visited + 1] = key
    mixed[key], mixed.b = nil, nil
end
assert(#visited == 12 and next(mixed) == nil)

-- Within the budget only if a walk is not quadratic, even one that looks ahead.
local large, count = {}, 0
for index = 1, 20000 do large["key" .. index] = index end
for _ in pairs(large) do count = count + 1 end
for key in next, large do count = count + (next(large, key) and 1 or 0) end
assert(count == 39999)

local ties = {}
for index = 1, 200 do ties[index] = { rank = index % 3, index = index } end
table.sort(ties, function(a, b) return a.rank < b.rank end)
for index = 2, 200 do assert(ties[index - 1].rank < ties[index].rank or ties[index - 1].index < ties[index].index) end
table.sort(ties, function() return true end)

local first, second = {}, {}
assert(tostring(first) == "table: #1" and ("%s"):format(second) == "table: #2" and tostring(first) == "table: #1")
assert(tostring(print) == "function: #3")
refused("%p", string.format, "%p", first)

math.randomseed(7)
local drawn = { math.random(), math.random(6), math.random(-2, 2), math.random(0) }
math.randomseed(7)
assert(drawn[1] == random() and drawn[2] == math.random(6) and drawn[3] == math.random(-2, 2))
local seen = {}
for _ = 1, 200 do seen[math.random(3)] = true end
assert(keys_by(pairs(seen)) == "1 2 3" and math.random(4, 4) == 4)
refused("empty", math.random, 2, 1)
assert(math.atan2(1, 0) == math.pi / 2 and math.pow(2, 3) == 8)

local v = vec3(1, 2, 2)
assert(v:length() == 3 and v:dot(v) == 9 and v:distance(vec3()) == 3 and vec3():normalize() == vec3())
assert(vec3(1, 0, 0):cross { x = 0, y = 1, z = 0 } == vec3(0, 0, 1))
assert(v + 1 == vec3(2, 3, 3) and 2 * v == v + v and v * v == vec3(1, 4, 4) and v / 2 - v == -v * 0.5)
assert(tostring(vec3(100000, 0.0001, 0/0)) == "(100000.0, 0.0001, nan)")
assert(tostring(vec3(0.1, -1, 0)) == "(0.1, -1.0, 0.0)" and "at " .. v == "at " .. v:to_string())
assert(vec3(0.1, 0, 0).x ~= 0.1 and setmetatable({ x = 3, y = 4, z = 0 }, getmetatable(v)):length() == 5)
refused("v:length()", v.length)
assert(entity() == entity() and ({ [entity()] = true })[entity()])
print("done")
