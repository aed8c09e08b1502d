-- Chases the fox. The navmesh finds the way round the hedges.
function props()
    return {
        slowest = { value = 3.0, hint = "Metres a second at the start" },
        fastest = { value = 5.2, hint = "Metres a second once every coin is taken" },
    }
end

local chasing = false

function on_event(name, args)
    if name == "started" then
        chasing = true
    elseif name == "progress" then
        set("NavAgent.speed", lerp(slowest, fastest, args.part))
    elseif name == "lost" then
        chasing = false
        nav_stop()
    elseif name == "won" then
        despawn_self()
    end
end

function update()
    if chasing then nav_set_destination(world_position("Fox")) end
    -- The agent owns this entity's transform, so it is the child that hops.
    set_child_position("Body", 0, 0.3 * math.abs(math.sin((chasing and 8 or 3) * elapsed)), 0)
end

function on_enter(other)
    if name_of(other) == "Fox" then emit("caught") end
end
