const SPEED = 15.0;
const REACH = 6.5;

fn update(dt) {
    let x = position().x + input_axis_1d("move") * SPEED * dt;
    set_position(clamp(x, -REACH, REACH), 0, position().z);
}
