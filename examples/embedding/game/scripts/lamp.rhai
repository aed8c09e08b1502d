fn init() { add_component(entity(), "Fuel"); }

fn update(dt) {
    hop(half(dt));
    if position().y > 0.2 { burn(1.5); }
}

// troupe: extern Fuel, burn, half, hop
