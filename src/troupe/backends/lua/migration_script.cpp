#include "troupe/backends/lua/migration.hpp"

namespace troupe::lua {

std::string_view migration_script() {
    return R"lua(
-- There are three of each value: the `live` one, and what the `old` and the `new` top level start it at. Where those two
-- are alike the live one stays, with new functions put in. All access is raw, so none of a script's code runs here.
--
-- `keys_of` lists a table's keys in order. `definition_of` is the same for all closures of one piece of a script's
-- source, and nil for any other value. `functions_in` lists those that a coroutine is in, or is to start with.
local _ENV, debug, math, keys_of, definition_of, functions_in, belongings, environment_metatable, vec3_metatable = ...
local getmetatable, getupvalue = debug.getmetatable, debug.getupvalue

local deepest_pairing = 200

-- A `__gc` that a script added after its own `setmetatable` must stay without effect.
local function setmetatable(table, metatable)
    if not (metatable and rawget(metatable, "__gc") ~= nil) then debug.setmetatable(table, metatable) end
end

-- A slot is a `key` of a table, or an upvalue of a closure.
local function read(slot)
    if not slot then return nil end
    if type(slot.holder) == "table" then return rawget(slot.holder, slot.key) end
    return (select(2, getupvalue(slot.holder, slot.key)))
end

local function write(slot, value)
    local set = type(slot.holder) == "table" and rawset or debug.setupvalue
    set(slot.holder, slot.key, value)
end

local function is_upvalue(slot) return type(slot.holder) == "function" end
local function cell_of(slot) return debug.upvalueid(slot.holder, slot.key) end

local function upvalues_of(closure)
    local slots = {}
    while closure do
        local name = getupvalue(closure, #slots + 1)
        if not name then break end
        slots[#slots + 1] = { name = name, holder = closure, key = #slots + 1 }
    end
    return slots
end

local function owned(environment, name)
    belongings[environment] = belongings[environment] or {}
    local own = belongings[environment]
    own[name] = own[name] or {}
    return own[name]
end

-- The slots of an instance's modules, locals and globals: a list, with the same under `named`.
local function variables_of(environment, locals)
    local slots = { named = {} }
    local function add(name, holder, key)
        slots[#slots + 1] = { name = name, holder = holder, key = key }
        slots.named[name] = slots[#slots]
    end
    local modules = belongings[environment] and belongings[environment].modules or {}
    for _, path in ipairs(keys_of(modules)) do add("module " .. path, modules, path) end
    for _, slot in ipairs(upvalues_of(locals)) do add(slot.name, locals, slot.key) end
    for _, name in ipairs(keys_of(environment)) do
        if type(name) == "string" then add(slots.named[name] and "_G." .. name or name, environment, name) end
    end
    return slots
end

local is_object = { table = true, ["function"] = true, thread = true }
-- What the first upvalue is of an iterator from `coroutine.wrap`, `gmatch` or `pairs`.
local is_iterator_state = { thread = true, string = true, table = true }

local function are_alike_leaves(a, b)
    if type(a) == "number" then return math.type(a) == math.type(b) and (a == b or (a ~= a and b ~= b)) end
    if rawequal(a, b) or type(a) == "thread" then return true end
    if type(a) ~= "function" then return false end
    if definition_of(a) or definition_of(b) then return (definition_of(a) and definition_of(b)) ~= nil end
    local state = type(read { holder = a, key = 1 })
    return is_iterator_state[state] and state == type(read { holder = b, key = 1 })
end

-- Whether two starting values have the same data. Their functions do not count.
local function are_alike(a, b)
    local pending, count, met = { a, b }, 2, {}
    while count > 0 do
        a, b, count = pending[count - 1], pending[count], count - 2
        if type(a) ~= type(b) then return false end
        if type(a) ~= "table" then
            if not are_alike_leaves(a, b) then return false end
        elseif not (rawequal(a, b) or rawequal(getmetatable(a), environment_metatable) or (met[a] and met[a][b])) then
            met[a] = met[a] or {}
            met[a][b] = true
            if (getmetatable(a) == nil) ~= (getmetatable(b) == nil) then return false end
            for key, value in next, a do
                if not is_object[type(key)] and not definition_of(value) then
                    pending[count + 1], pending[count + 2], count = value, rawget(b, key), count + 2
                end
            end
            for key, value in next, b do
                local before = rawget(a, key)
                local is_data = not is_object[type(key)] and not definition_of(value)
                if is_data and (before == nil or definition_of(before)) then return false end
            end
        end
    end
    return true
end

local function has_functions(table)
    for _, value in next, table do
        if definition_of(value) then return true end
    end
    return false
end

-- False if the script has since put some other table of functions where `old` was.
local function descends_from(live, old)
    for key, value in next, old do
        local definition = definition_of(value)
        if definition and definition == definition_of(rawget(live, key)) then return true end
    end
    return not has_functions(old)
end

-- A `plan` says what takes the place of each table and function (`successors`), which live upvalue each new one is to
-- become (`cells`), and what has been `paired`.
local pair

local function carry(plan, live, old, new, is_kept, depth)
    local is_renewed = pair(plan, live, old, new, is_kept, depth)
    if is_kept and not is_renewed then return live end
    return new
end

-- A closure's own upvalues, such as a module's locals, are kept as variables are.
local function pair_functions(plan, live, old, new, depth)
    plan.successors[live] = plan.successors[live] or new
    local before = {}
    for _, slot in ipairs(upvalues_of(old)) do before[slot.name] = slot end
    for _, slot in ipairs(upvalues_of(new)) do
        if before[slot.name] and slot.name ~= "_ENV" and plan.cells[cell_of(slot)] == nil then
            local home, old_value = { holder = live, key = before[slot.name].key }, read(before[slot.name])
            plan.cells[cell_of(slot)] = home
            write(home, carry(plan, read(home), old_value, read(slot), are_alike(old_value, read(slot)), depth))
        end
    end
end

-- A table of functions stays the same table even where it starts afresh, since objects have it as their class.
local function pair_tables(plan, live, old, new, is_kept, depth)
    local is_refilled = not is_kept and has_functions(new)
    if is_kept or is_refilled then plan.successors[new] = live end
    for _, key in ipairs(keys_of(new)) do
        local before, value = rawget(old, key), rawget(new, key)
        local is_renewed = pair(plan, rawget(live, key), before, value, is_kept, depth)
        if is_kept and definition_of(value) and (is_renewed or before == nil) then rawset(live, key, value) end
    end
    local old_metatable, new_metatable = getmetatable(old), getmetatable(new)
    if new_metatable and not plan.paired[new_metatable] then
        pair(plan, getmetatable(live), old_metatable, new_metatable, are_alike(old_metatable, new_metatable), depth)
    end
    if is_refilled then
        for key in next, live do rawset(live, key, nil) end
        for key, value in next, new do rawset(live, key, value) end
        setmetatable(live, new_metatable)
    elseif is_kept then
        for key, value in next, old do
            if definition_of(value) and rawget(new, key) == nil then rawset(live, key, nil) end
        end
    end
end

-- Returns whether `live` is a function that `new` replaces.
function pair(plan, live, old, new, is_kept, depth)
    if not is_object[type(new)] or rawequal(live, new) or depth > deepest_pairing then return false end
    if definition_of(new) and definition_of(old) and definition_of(live) == definition_of(old) then
        pair_functions(plan, live, old, new, depth + 1)
        return true
    end
    local are_tables = type(live) == "table" and type(old) == "table" and type(new) == "table"
    if are_tables and not plan.paired[new] and not plan.paired[live] and descends_from(live, old) then
        plan.paired[new], plan.paired[live] = true, true
        pair_tables(plan, live, old, new, is_kept, depth + 1)
    end
    return false
end

-- Carries out the plan in all that the instance can reach.
local function redirect(plan, pending)
    local visited = { [environment_metatable] = true, [vec3_metatable] = true }
    local function visit(value)
        if not visited[value] then visited[value], pending[#pending + 1] = true, value end
        return value
    end
    local function follow(value)
        if is_object[type(value)] then return visit(plan.successors[value] or value) end
        return value
    end
    while #pending > 0 do
        local value = pending[#pending]
        pending[#pending] = nil
        if type(value) == "table" then
            local moved = {}
            for key, item in next, value do
                rawset(value, key, follow(item))
                if not rawequal(follow(key), key) then moved[key] = follow(item) end
            end
            for key in next, moved do rawset(value, key, nil) end
            for key, item in next, moved do rawset(value, follow(key), item) end
            setmetatable(value, follow(getmetatable(value)))
        elseif type(value) == "function" then
            for _, slot in ipairs(upvalues_of(value)) do
                local home = definition_of(value) and plan.cells[cell_of(slot)]
                if home then debug.upvaluejoin(value, slot.key, home.holder, home.key) end
                write(slot, follow(read(slot)))
            end
        else
            -- A coroutine goes on in the functions that it is in, but on the instance's variables.
            for _, held in ipairs(functions_in(value)) do visit(held) end
        end
    end
end

-- Where the variable of the new `slot` lives now, and whether it keeps its value.
local function weigh(slot, live, version, dormant, starts_of)
    local home, starts = live.named[slot.name], starts_of(version)
    if dormant[slot.name] and not (starts and starts.named[slot.name]) then
        home, starts = dormant[slot.name], starts_of(dormant[slot.name].version)
    end
    local variable = { slot = slot, home = home, live = read(home), new = read(slot) }
    if starts then
        variable.old = read(starts.named[slot.name])
        variable.is_kept = starts.named[slot.name] ~= nil and are_alike(variable.old, variable.new)
    else
        -- The old top level no longer runs, so only the types can be compared.
        variable.old, variable.is_kept = variable.live, type(variable.live) == type(variable.new)
    end
    return variable
end

local function put_to_sleep(slot, environment, version)
    if not is_upvalue(slot) then
        local value = read(slot)
        write(slot, nil)
        slot.holder = slot.holder == environment and owned(environment, "vanished") or {}
        write(slot, value)
    end
    slot.version = version
    owned(environment, "dormant")[slot.name] = slot
end

-- Returns the closure over the new locals. `rehearse` gives a version's environment and such a closure, or nothing.
return function(environment, locals, version, newest, rehearse)
    local own = belongings[environment] or {}
    local late_modules, dormant = keys_of(own.late_modules or {}), own.dormant or {}
    local new_environment, new_locals = rehearse(newest, late_modules)
    if not new_environment then return locals end

    local starts = {}
    local function starts_of(number)
        if starts[number] == nil then
            local old_environment, old_locals = rehearse(number, late_modules)
            starts[number] = old_environment ~= nil and variables_of(old_environment, old_locals)
        end
        return starts[number]
    end
    local live, new = variables_of(environment, locals), variables_of(new_environment, new_locals)
    local plan = { successors = { [new_environment] = environment }, cells = {}, paired = { [new_environment] = true } }

    local variables = {}
    for index, slot in ipairs(new) do variables[index] = weigh(slot, live, version, dormant, starts_of) end
    for _, slot in ipairs(live) do
        local old = starts_of(version)
        local was_declared = is_upvalue(slot) or (old and old.named[slot.name]) or (not old and definition_of(read(slot)))
        if was_declared and not new.named[slot.name] then put_to_sleep(slot, environment, version) end
    end
    for _, variable in ipairs(variables) do
        local slot, home = variable.slot, variable.home
        dormant[slot.name] = nil
        if home and not is_upvalue(home) then write(home, nil) end
        if is_upvalue(slot) then
            -- A suspended call holds the live upvalue, so the new functions must share that one.
            local is_joined = home ~= nil and is_upvalue(home)
            plan.cells[cell_of(slot)] = is_joined and home
            variable.target = is_joined and home or slot
        else
            local holder = slot.holder == new_environment and environment or owned(environment, "modules")
            variable.target = { holder = holder, key = slot.key }
        end
    end
    -- Those that are kept go first, so that a table which is also part of a changed one counts as kept.
    for _, is_kept in ipairs { true, false } do
        for _, variable in ipairs(variables) do
            if variable.is_kept == is_kept then
                write(variable.target, carry(plan, variable.live, variable.old, variable.new, is_kept, 0))
            end
        end
    end
    redirect(plan, { environment, new_locals or {}, belongings[environment] or {} })
    return new_locals
end
)lua";
}

} // namespace troupe::lua
