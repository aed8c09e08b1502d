// The ball does its own bouncing: a court of boxes needs no physics.
const RADIUS = 0.3;
const SIDE = 7.7;
const END = 8.7;

let speed = 10.0;
let heading = vec3(); // Zero while the ball rests on the bat.

// Fixed steps are short whatever the frame rate, so the ball cannot skip over a brick.
fn fixed_update(dt) {
    if heading == vec3() {
        set_position(world_position("Bat") - vec3(0, 0, 2.0 * RADIUS));
        if input_button_just_pressed("serve") { heading = normalize(vec3(0.4, 0, -1)); }
        return;
    }

    translate(heading * speed * dt);
    let at = position();
    if at.x.abs() > SIDE && at.x * heading.x > 0.0 { heading.x = -heading.x; }
    if at.z < -END { heading.z = heading.z.abs(); }
    if at.z > END {
        heading = vec3();
        emit("missed");
    }
    for other in entities_near(at, 2.0) {
        switch name_of(other) {
            "Bat" => meet_bat(other),
            "Brick" => meet_brick(other),
        }
    }
}

// How deep the ball is in a box, along each axis. They touch if both x and z are above zero.
fn overlap(box) {
    let offset = position() - world_position(box);
    let half = get_on(box, "Transform.scale") / 2.0;
    vec3(half.x + RADIUS - offset.x.abs(), 0, half.z + RADIUS - offset.z.abs())
}

fn meet_bat(bat) {
    let depth = overlap(bat);
    if depth.x < 0.0 || depth.z < 0.0 || heading.z < 0.0 { return; }
    // The nearer the bat's end, the wider the angle: that is how the player aims.
    heading = normalize(vec3(0.8 * (position().x - world_position(bat).x), 0, -1));
    speed = min(speed + 0.25, 20.0);
    play_sound("sounds/bounce.wav");
}

fn meet_brick(brick) {
    let depth = overlap(brick);
    if depth.x < 0.0 || depth.z < 0.0 { return; }
    let away = position() - world_position(brick);
    if depth.x < depth.z {
        heading.x = heading.x.abs() * away.x.sign();
    } else {
        heading.z = heading.z.abs() * if away.z < 0.0 { -1.0 } else { 1.0 };
    }
    interact(brick);
}
