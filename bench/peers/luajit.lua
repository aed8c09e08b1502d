-- The workloads for LuaJIT with FFI: transforms and state in C arrays, a vec3 metatype, one update function a script.
-- usage: luajit luajit.lua WORKLOAD --count N --frames N

local ffi = require("ffi")
local sqrt, sin, cos, floor = math.sqrt, math.sin, math.cos, math.floor

ffi.cdef([[
    typedef struct { float x, y, z; } vec3;
    typedef struct { float x, y, z, w; } quat;
    typedef struct { vec3 position; quat rotation; vec3 scale; } transform;
]])

local vec3

local function length(v)
    return sqrt(v.x * v.x + v.y * v.y + v.z * v.z)
end

local function normalize(v)
    local size = length(v)
    return v * (size > 0 and 1 / size or 0)
end

vec3 = ffi.metatype("vec3", {
    __add = function(a, b) return vec3(a.x + b.x, a.y + b.y, a.z + b.z) end,
    __sub = function(a, b) return vec3(a.x - b.x, a.y - b.y, a.z - b.z) end,
    __mul = function(a, k) return vec3(a.x * k, a.y * k, a.z * k) end,
})

-- Assigning a whole struct copies through memory, and then the JIT cannot remove the temporary's allocation.
local function assign(target, v)
    target.x, target.y, target.z = v.x, v.y, v.z
end

local function translate(transform, offset)
    assign(transform.position, transform.position + offset)
end

local function rotate_y(transform, angle)
    local s, c = sin(angle * 0.5), cos(angle * 0.5)
    local q = transform.rotation
    q.x, q.y, q.z, q.w = c * q.x + s * q.z, c * q.y + s * q.w, c * q.z - s * q.x, c * q.w - s * q.y
end

local function scatter(index)
    return (index * index * 31 + index * 7919 + 12345) % 1000003
end

local spin = { state = "struct { float speed; }" }

function spin.init(self, index)
    self.speed = 1 + (index % 7) * 0.25
end

function spin.update(self, transform, dt)
    rotate_y(transform, dt * self.speed)
end

local bounce = { state = "struct { vec3 velocity; }" }
local GRAVITY, RESTITUTION = 9.81, 0.8

function bounce.init(self, index, transform)
    self.velocity = vec3((index % 5) * 0.2 - 0.4, 0, (index % 3) * 0.3 - 0.3)
    transform.position = vec3((index % 100) * 0.1, 0.5 + (scatter(index) % 97) * 0.04, 0)
end

function bounce.update(self, transform, dt)
    self.velocity.y = self.velocity.y - GRAVITY * dt
    translate(transform, self.velocity * dt)
    if transform.position.y < 0 then
        transform.position.y = -transform.position.y
        self.velocity.y = -self.velocity.y * RESTITUTION
    end
end

local seek = { state = "struct { float time, max_speed; vec3 velocity; }" }

function seek.init(self, index)
    self.time = (index % 360) * 0.0175
    self.max_speed = 3 + (index % 4) * 0.5
end

function seek.update(self, transform, dt)
    local time = self.time + dt
    self.time = time
    local target = vec3(cos(time) * 10, 2, sin(time) * 10)
    local steering = normalize(target - transform.position) * 5 - self.velocity
    local velocity = self.velocity + steering * (dt * 4)
    -- A minimum, not a branch, keeps the whole function in one trace.
    velocity = velocity * math.min(1, self.max_speed / length(velocity))
    assign(self.velocity, velocity)
    translate(transform, velocity * dt)
end

local patrol = { state = "struct { vec3 waypoints[4]; float speed, timer; uint8_t goal, state; }" }
local IDLE, WALK, FLEE = 0, 1, 2

function patrol.init(self, index)
    local hash = scatter(index)
    local size = 1 + (hash % 11) * 0.13
    local points = self.waypoints
    points[0], points[1], points[2], points[3] = vec3(size, 0, 0), vec3(size, 0, size), vec3(0, 0, size), vec3(-size, 0, 0)
    self.speed = 2 + (hash % 5) * 0.3
    self.timer = 0.005 + (hash % 7) * 0.1
    self.goal = hash % 4
    self.state = hash % 3
end

function patrol.update(self, transform, dt)
    local timer = self.timer - dt
    self.timer = timer
    if self.state == IDLE then
        rotate_y(transform, dt * 2)
        if timer <= 0 then self.state, self.timer = WALK, 0.705 end
    elseif self.state == WALK then
        local to_goal = self.waypoints[self.goal] - transform.position
        if length(to_goal) < 0.237 then
            self.goal = (self.goal + 1) % 4
            self.state, self.timer = IDLE, 0.305
        elseif timer <= 0 then
            self.state, self.timer = FLEE, 0.205
        else
            translate(transform, normalize(to_goal) * (self.speed * dt))
        end
    else
        translate(transform, normalize(transform.position - vec3(0.5, 0, -3)) * (self.speed * dt))
        if timer <= 0 then self.state, self.timer = IDLE, 0.305 end
    end
end

-- Its state is lists and strings, so each entity has a table.
local inventory = {}

function inventory.init(self, index)
    self.items = {
        { name = "potion", count = index % 5, weight = 0.5 },
        { name = "arrow", count = 7, weight = 0.125 },
        { name = "ore", count = 1, weight = 2.0 },
    }
    self.stats = { gold = 0, pickups = 0 }
    self.recent = {}
    self.label = ""
    self.tick = index % 31
end

function inventory.update(self, transform)
    local items, stats, recent = self.items, self.stats, self.recent
    local tick = self.tick + 1
    self.tick = tick
    local slot = tick % #items
    local picked = items[slot + 1]
    picked.count = (picked.count + 1) % 12
    stats.pickups = stats.pickups + 1
    recent[#recent + 1] = { slot = slot, value = tick % 7 + 1 }
    if #recent > 4 then
        local old = table.remove(recent, 1)
        stats.gold = stats.gold + old.value + old.slot
    end
    local load = 0
    for position = 1, #items do
        load = load + items[position].weight * items[position].count
    end
    if tick % 16 == 0 then
        self.label = picked.name .. " x" .. picked.count .. " (" .. stats.gold .. " gold)"
    end
    assign(transform.position, vec3(load, stats.gold * 0.01, #self.label + stats.pickups * 0.01))
end

local function print_report(transforms, frame_ms)
    local entities = {}
    for _, index in ipairs({ 0, 1, 999 }) do
        local p, q, s = transforms[index].position, transforms[index].rotation, transforms[index].scale
        entities[#entities + 1] = string.format(
            '{"name": "%d", "position": [%f, %f, %f], "rotation": [%f, %f, %f, %f], "scale": [%f, %f, %f]}',
            index, p.x, p.y, p.z, q.x, q.y, q.z, q.w, s.x, s.y, s.z)
    end
    table.sort(frame_ms)
    print(string.format('{"entities": [%s], "stats": {"frame_ms_median": %f, "frame_ms_p99": %f}}',
        table.concat(entities, ", "), frame_ms[floor(#frame_ms / 2) + 1], frame_ms[floor(#frame_ms * 0.99) + 1]))
end

local function simulate(script, count, frames)
    local transforms = ffi.new("transform[?]", count)
    local states = script.state and ffi.new(script.state .. "[?]", count) or {}
    for index = 0, count - 1 do
        transforms[index].rotation.w = 1
        assign(transforms[index].scale, vec3(1, 1, 1))
        if not script.state then states[index] = {} end
        script.init(states[index], index, transforms[index])
    end

    local update, frame_ms = script.update, {}
    for frame = 1, frames do
        local start = os.clock()
        for index = 0, count - 1 do
            update(states[index], transforms[index], 1 / 60)
        end
        frame_ms[frame] = (os.clock() - start) * 1000
    end
    print_report(transforms, frame_ms)
end

local script = ({ spin = spin, bounce = bounce, seek = seek, patrol = patrol, inventory = inventory })[arg[1]]
local count, frames = tonumber(arg[3] or 0), tonumber(arg[5] or 0)
assert(script and count >= 1000 and frames >= 1, "usage: WORKLOAD --count N --frames N, with at least 1000 entities")
simulate(script, count, frames)
