// Rides the swell. Saving the module reloads this script too.
import "lib/waves" as waves;

let time = 0.0;

fn update(dt) {
    time += dt;
    let at = position();
    set_position(at.x, waves::height(at, time), at.z);
}
