// Wheels round the lighthouse on a ring of its own.
let angle = random_range(0.0, 2.0 * PI());
let radius = random_range(5.0, 14.0);
let height = random_range(9.5, 13.5);

fn update(dt) {
    angle += dt * 3.5 / radius;
    set_position(cos(angle) * radius, height + sin(3.0 * angle), -sin(angle) * radius);
    set_rotation(0.0, angle * 180.0 / PI(), 15.0);
    // The wings are a V, so to squash it is to flap.
    set_scale(1.0, 0.8 + 0.6 * sin(2.0 * angle * radius), 1.0);
}
