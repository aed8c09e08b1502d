import "scripts/<i>50% é&#?.rhai" as odd;

let steps = load_data("steps") ?? 0;
let clicks = 0;

fn on_interact(other) { clicks += 1; }

fn update() {
    if is_key_just_pressed("KeyD") {
        translate(odd::stride(), 0, 0);
        steps += 1;
        save_data("steps", steps);
    }
    if is_key_just_pressed("KeyM") { play_sound_looping("sounds/miss.wav", 1.0); }
    if gamepad_button_just_pressed(1, "south") { shared_set("pad", true); }
    if is_key_just_pressed("KeyN") { load_scene("scenes/second.ron"); }
    if is_key_just_pressed("KeyQ") { quit(); }
    draw_text(`${steps} steps, ${clicks} clicks`, 20, 20, 48);
}
