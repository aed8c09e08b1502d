function props()
    local all = {}
    for _, name in ipairs({"speed", "height"}) do all[name] = 1.0 end
    return all
end

function shared_by_states() return 1 end
function on_times() return 1 end
_G["made_" .. "late"] = function() end
load("function loaded() end")()
local getters = setmetatable({}, {__index = function(_, name) return function() return name end end})

function update()
    made_late()
    loaded()
    print(speed * height, getters.anything(), _G["on_" .. "times"](), require("states." .. "idle").run())
    print(pcall(require, "absent"))
end
