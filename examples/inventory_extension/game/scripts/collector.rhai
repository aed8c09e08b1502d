fn init() { inventory_add("map"); }

fn update() {
    if inventory_has("map") && inventory_items.len() == 1 { inventory_add("treasure"); }
}

// troupe: extern inventory_add, inventory_has, inventory_items
