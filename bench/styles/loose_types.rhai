// Careless of types: integers stand for floats, and `()` for no target.
let wait_left = entity_index() % 3;
let speed = 0;
let target = ();

fn update(dt) {
    if target == () {
        wait_left -= dt;
        if wait_left > 0 { return; }
        target = vec3(random_range(-1, 1), 0, random_range(-1, 1));
        speed = 1;
    }
    let to = target - position();
    speed += dt * 2;
    if speed > 3 { speed = 3; }
    if to.length() < 0.2 {
        target = ();
        wait_left = 0.1;
        speed = 0;
        return;
    }
    translate(to.normalize() * speed * dt);
}
