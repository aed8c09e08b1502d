function init() inventory_add("map") end

function update()
    if inventory_has("map") and #inventory_items == 1 then inventory_add("treasure") end
end

-- troupe: extern inventory_add, inventory_has, inventory_items
