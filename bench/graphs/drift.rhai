// Move in a straight line, as drift.graph does.
fn update(dt) {
    set_position(position() + vec3(1.0, 0.0, 0.5) * dt);
}
