// Go to and fro at a speed of one's own, as shuttle.graph does.
let speed = 1.0 + 2.0 * random();
let x = 0.0;

fn update(dt) {
    x += speed * dt;
    set_position(vec3(1.0, 0.0, 0.0) * x);
    if x * speed > 2.0 {
        speed = -speed;
    }
}
