// Reads and writes its own component in every frame.
let rate = 1.0 + entity_index() % 5;

fn init() { add_component(entity(), "Health"); }

fn update(dt) {
    let health = get("Health.current") - rate * dt * 20.0;
    if health < 10.0 { health = get("Health.max"); }
    set("Health.current", health);
    set_scale_uniform(health / 100.0);
}
