// Animates the fox from how fast it really moves, so it stops running when a hedge stops it.
let stride = 0.0;

fn update(dt) {
    let velocity = get_on(parent_of(entity()), "PhysicsReadState.velocity");
    let pace = min(hypot(velocity.x, velocity.z) / 7.0, 1.0);
    stride += 17.0 * pace * dt;
    let swing = pace * sin(stride);

    set_position(0, 0.12 * swing.abs(), 0);
    set_rotation(-12.0 * pace, 0, 5.0 * swing);
    set_child_position("Left foot", -0.18, -0.61, 0.25 * swing);
    set_child_position("Right foot", 0.18, -0.61, -0.25 * swing);
    set_child_rotation("Tail", 0, 25.0 * sin(4.0 * elapsed + stride), 0);
}
