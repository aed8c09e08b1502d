// The score, the balls that are left, and the words beside the court.
let score = 0;
let balls = 3;
let best = load_data("best") ?? 0;

fn on_event(name, args) {
    if name == "scored" {
        score += args.message;
        if score > best {
            best = score;
            save_data("best", best);
        }
    } else if name == "missed" {
        balls -= 1;
        play_sound("sounds/miss.wav");
        screen_shake(0.25, 0.3);
        if balls == 0 {
            set_on("Ball", "Script.enabled", false);
            set_on("Ball", "Node.visible", false);
        }
    }
}

fn update() {
    if input_button_just_pressed("restart") { load_scene("scenes/main.ron"); }

    draw_text("Bricks", 50, 50, 64);
    draw_text(`Score ${score}`, 50, 150, 36);
    draw_text(`Best ${best}`, 50, 200, 24);
    draw_text(`Balls ${balls}`, 50, 235, 24);
    if balls == 0 { draw_text("Game over", 50, 330, 48); }
    for (hint, line) in ["A and D move", "Space serves", "R starts again"] { draw_text(hint, 50, 580 + 30 * line, 20); }
}
