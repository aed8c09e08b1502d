// `spin`, with one chance in 100 in each frame of being replaced from a prefab.
let speed = 1.0 + (entity_index() % 7) * 0.25;

fn update(dt) {
    rotate_y(dt * speed);
    if random() < 0.01 {
        spawn_prefab("kind0", position());
        despawn_self();
    }
}
