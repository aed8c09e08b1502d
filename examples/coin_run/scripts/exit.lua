-- The sensor behind the castle's door.
function on_enter(other)
    if name_of(other) == "Fox" then emit("escaped") end
end

function on_event(name)
    if name == "won" then start_timer_repeat("confetti", 0.02) end
end

function on_timer()
    local spark = spawn_prefab("Spark", world_position() + vec3(random_range(-3, 3), random_range(0, 3), 3.5))
    set_on(spark, "MeshRenderer.color", { r = 1, g = random_range(0.2, 1), b = random(), a = 1 })
end
