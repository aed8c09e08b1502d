// Chases its own place in a ring that wheels round the lighthouse.
let angle = entity_index() * 2.39996;
let radius = 6.0 + (entity_index() % 97) * 0.15;
let velocity = vec3(0.0, 4.0, 0.0);

fn init() {
    set_position(0.0, 11.0, 0.0);
    set_scale(0.25, 0.06, 0.25);
}

fn update(dt) {
    angle += dt * 6.0 / radius;
    let place = vec3(cos(angle) * radius, 11.0 + 2.0 * sin(3.0 * angle), sin(angle) * radius);
    velocity += ((place - position()) * 2.0 - velocity) * (3.0 * dt);
    translate(velocity * dt);
}
