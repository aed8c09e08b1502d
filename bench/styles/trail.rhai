// Arrays that grow and shrink, and a long one used as a ring.
let trail = [];
let samples = [];
let turn = entity_index() % 32;

fn init() { samples.pad(32, 0.0); }

fn update(dt) {
    turn += 1;
    let oldest = samples[turn % 32];
    samples[turn % 32] = sin(elapsed + turn);
    trail.push(position());
    if trail.len() > 3 + turn % 3 { trail.remove(0); }
    set_position(trail[0] + vec3(dt, oldest * dt, 0.0));
}
