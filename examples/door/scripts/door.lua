local open = false

function on_interact(other)
    if open then return end
    open = true
    set_position(0, 3, 0)
    wait(2)
    set_position(0, 1, 0)
    open = false
end
