local util = require "lib.util"
local settings = {height = 2}
local floor = math.floor
local Counter = {}
Counter.__index = Counter
function Counter:add(amount) self.count = self.count + amount end

function props() return {speed = 1.0} end
local function helper(a, b) return a + b end
local function hop(height) translate(0, height, 0) end
function updat(dt) end -- error: did you mean `update`
local function on_timer() end -- warning: leave out `local`

function init()
    rotat_y(1) -- error: did you mean `rotate_y`
    frobnicate() -- error: no function named `frobnicate`
    helpr(1, 2) -- error: did you mean `helper`
    helper(1) -- error: `helper` takes 2 arguments, not 1
    helper(1, 2, 3) -- warning: the rest are ignored
    hop() -- error: `hop` takes 1 argument, not 0
    translate(1, 2) -- error: `translate` takes 1 or 3 arguments, not 2
    translate(speed, random()) -- error: `translate` takes 1 or 3 arguments, not 2
    translate("1", 2, 3) -- error: needs a number as its parameter `x`
    rotate_y() -- error: `rotate_y` takes 1 argument, not 0
    rotate_y(1, 2) -- warning: the rest are ignored
    rotate_y(sped) -- error: did you mean `speed`
    rotate_y(dt * 2) -- error: did you mean `dt()`
    print(elapsed()) -- error: is a variable, not a function
    print(nowhere_defined + 1) -- error: no variable named `nowhere_defined`
    print(never_set) -- warning: no variable named `never_set`
    if is_coliding then end -- warning: did you mean `is_colliding`
    print(math.flor(1)) -- error: did you mean `floor`
    print(math.PI * 2) -- error: did you mean `pi`
    floor() -- error: `math.floor` takes 1 argument, not 0
    table.insert({}) -- error: takes at least 2 arguments, not 1
    print(os.time()) -- error: `os` is not offered
    position():lenght() -- error: did you mean `length`
    util.twise(1) -- error: did you mean `twice`
    util.twice() -- error: `twice` takes 1 argument, not 0
    print(settings.hieght + 1) -- error: did you mean `height`
    local counter = setmetatable({count = 0}, Counter)
    Counter.reset() -- error: no function named `reset`
    counter:ad(1) -- error: did you mean `add`
    counter.add(1) -- error: call it with `:`
    require "lib.utl" -- error: did you mean `scripts/lib/util.lua`
    pcall(function() rotat_x(1) end) -- warning: did you mean `rotate_x`
    press("KeyW") -- error: no function named `press`
end
