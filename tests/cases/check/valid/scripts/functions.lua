local steps = require "lib.steps"
local unpack = table.unpack or unpack
local target = nil
local later

function props() return {scale = 1.0, size = {value = 2}} end
function on_step() return 2 end
function updater() return 1 end
function unit(v) return v end

local function three() return 1, 2, 3 end
local function sum(...) return select("#", ...) end
local function greet(name, greeting) return (greeting or "hello") .. name end
local function scaled(x, factor)
    if x == 0 then return 0 end
    return x * factor
end
local function pick(first, second)
    if first then print(first) elseif second > 1 then print(second) end
end
local function beep(volume) play_sound("sounds/creak.wav", volume) end
local function risky() return not_there() end
function later(x) return x end

local Animal = {}
Animal.__index = Animal
function Animal.new() return setmetatable({}, Animal) end
function Animal:speak(times) return times or 1 end
local Dog = setmetatable({}, {__index = Animal})
local copy = {}
for name, value in pairs(Animal) do copy[name] = value end
local cache = {}
local function fill(into) into.filled = 1 end

function init()
    made_in_init = 1
    fill(cache)
end

function update()
    translate(three())
    translate(unpack({1, 2, 3}))
    translate(0, input_axis_2d("move"))
    translate(1e-3, -2, 0x10)
    translate {x = 1, y = 2, z = 3}
    rotate_y(input_axis_2d("move"))
    start_timer("t", 1, nil)
    set_visibility(nil)
    beep()
    pick(1)
    print(scale * size, made_in_init, from_module, updater(), later(), steps.run(), cache.filled + 1)
    print(sum(), sum(1, 2), greet("a"), scaled(0), Dog.new():speak(), copy.speak(copy), ("a"):upper())
    print(pcall(risky), pcall(function() translate() end), DEBUG_MODE and 1, type(io), steps.optional)
    if optional then optional() end
    if steps.on_done then steps.on_done() end
    if target then look_at(target) end
    if elapsed < 0 then host_function() end
    local translate, math = function() end, {mine = function() end}
    translate()
    math.mine()
    for _, position in ipairs({{x = 1}}) do print(position.x) end
end
