// `spin`, with one chance in 100 in each frame of being replaced by an entity that it puts together.
let speed = 1.0 + (entity_index() % 7) * 0.25;

fn update(dt) {
    rotate_y(dt * speed);
    if random() < 0.01 {
        set_component(spawn_entity("heir"), "Script", `(source: "kind0.rhai")`);
        despawn_self();
    }
}
