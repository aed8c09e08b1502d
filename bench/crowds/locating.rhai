let height = 0.0;

fn update(dt) {
    rotate_z(dt);
    height = world_position().y;
}
