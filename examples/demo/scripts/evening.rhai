// The haze over the sea, and the words over the picture.
fn init() {
    set_fog(true, 70.0, 420.0);
}

fn update() {
    let lit = shared_get("buoys lit") ?? 0;
    let goal = if lit < 3 { `Click the buoys to light them: ${lit} of 3` } else { "The harbour is lit." };
    draw_text("Harbour Light", 40, 30, 40);
    draw_text(goal, 40, 80, 22);
    draw_text("Drag to look around. Save a script to change it live.", 40, project_height - 48, 18);
}
