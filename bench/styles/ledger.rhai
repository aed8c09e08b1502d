// A map that `init` fills key by key, walked by its keys; and a loop with a step.
let stock = #{};

fn init() {
    for name in ["wood", "ore", "grain"] { stock[name] = entity_index() % 10 + name.len(); }
}

fn update(dt) {
    let worth = 0.0;
    for name in stock.keys() {
        stock[name] = (stock[name] * 5 + 1) % 32;
        worth += stock[name];
    }
    for rate in range(10, 0, -3) { worth += worth * rate * 0.001; }
    set_position(worth * 0.01, 0, 0);
}
