fn tap(button) {
    press(button);
    wait_frames(1);
    release(button);
    wait_frames(1);
}

fn hold(key, down) { if down { press(key); } else { release(key); } }

// Keeps the bat under the ball for a frame, a little to one side or the other so that the angle varies.
fn follow_the_ball() {
    let gap = world_position("Ball").x + 0.7 * sin(elapsed) - world_position("Bat").x;
    hold("KeyA", gap < -0.2);
    hold("KeyD", gap > 0.2);
    wait_frames(1);
}

fn test_the_ball_rides_the_bat_until_it_is_served() {
    load_scene("scenes/main.ron");
    press("KeyD");
    wait(1.0);
    assert_near(world_position("Ball"), vec3(6.5, 0, 6.9));

    tap("Space");
    assert(world_position("Ball").z < 6.9);
}

fn test_a_cleared_wall_is_built_again() {
    load_scene("scenes/main.ron");
    tap("Space");
    while variable_of("Game", "score") < 400 { follow_the_ball(); }
    assert(!is_alive("Brick"));

    while !is_alive("Brick") { follow_the_ball(); }
    assert_eq(variable_of("Game", "balls"), 3);
}

fn test_three_misses_end_the_game_and_the_best_score_outlasts_it() {
    load_scene("scenes/main.ron");
    press("KeyA");
    while variable_of("Game", "balls") > 0 { tap("Space"); }
    let score = variable_of("Game", "score");
    assert(score > 0);
    assert("Game over" in drawn_text());
    assert_eq(load_data("best"), score);

    tap("KeyR");
    assert("Score 0" in drawn_text());
    assert("Balls 3" in drawn_text());
    assert(`Best ${score}` in drawn_text());
}
