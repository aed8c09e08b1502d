// Change this while the engine runs: the ships carry on from where they are.
let speed = 2.0;

fn update(dt) {
    translate(speed * dt, 0, 0);
    rotate_y(dt);
}
