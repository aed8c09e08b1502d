// Rides the swell, and leaps and lights up when it is clicked. Saving the module reloads this script too.
import "lib/waves" as waves;

fn props() {
    #{ leap: #{ value: 6.0, hint: "How fast a click throws it up, in metres a second" } }
}

let lit = false;
let speed = 0.0;

fn on_interact(other) {
    speed = leap;
    if lit { return; }
    lit = true;
    let lantern = children_of(entity())[-1];
    set_on(lantern, "PointLight.intensity", 1500.0);
    set_on(lantern, "MeshRenderer.color", [1.0, 0.9, 0.5, 1.0]);
    shared_add("buoys lit", 1);
}

fn update(dt) {
    let at = position();
    speed += (20.0 * (waves::height(at, elapsed) - at.y) - 2.0 * speed) * dt;
    translate(0.0, speed * dt, 0.0);
    set_rotation(7.0 * sin(1.3 * elapsed + at.x), 0.0, 7.0 * sin(1.7 * elapsed + at.z));
}
