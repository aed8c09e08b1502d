// Wanders through the galaxy until the player takes over.
const SPEED = 24.0;
const RANGE = 55.0;

let steered = false;
let velocity = vec3();

fn update(dt) {
    let stick = input_axis_2d("move");
    let heading = vec3(stick[0], 0, -stick[1]);
    if length(heading) > 0.0 { steered = true; }
    if !steered { heading = normalize(vec3(-32.0 * cos(0.5 * elapsed), 0, 20.0 * sin(elapsed)) - position()); }
    if length(position()) > RANGE { heading = -normalize(position()); }

    velocity += (heading * SPEED - velocity) * (4.0 * dt);
    translate(velocity * dt);

    // Every star reads these two, so they are worked out once, here.
    shared_set("comet", position());
    shared_set("force", if input_button_pressed("pull") { -2500.0 } else { 450.0 });
}
