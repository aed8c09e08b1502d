import "lib/player" as player;

fn run() { variable_of("Game", "run") }

fn start() {
    load_scene("scenes/main.ron");
    wait_frames(1);
}

fn test_taking_every_coin_and_entering_the_castle_wins() {
    start();
    player::win();

    assert("You win!" in drawn_text(), run());
    assert_eq(run().coins, 20);
    assert(run().score > 2000, "time to spare earns a bonus");
    assert_eq(load_data("best"), run().score);
}

fn test_nothing_happens_until_the_player_moves() {
    start();
    let imp = world_position("Imp");
    wait(2.0);

    assert_eq(world_position("Imp"), imp);
    assert_eq(run().time, 60);
}

fn test_the_door_is_shut_while_coins_are_left() {
    start();
    despawn("Imp");
    player::run_along([[0, 3], [2.4, 0], [2.4, -1], [0, -8]]);
    press("KeyW");
    wait(1.5);

    assert_eq(run().state, "running");
    assert(world_position("Fox").z > world_position("Door").z);
}

fn test_the_imp_goes_round_the_fountain_to_catch_a_fox_that_stands_still() {
    start();
    player::tap("KeyS");
    while run().state != "lost" {
        assert(distance(world_position("Imp"), world_position("Fountain")) > 1.6);
        wait_frames(1);
    }
    assert("Caught!" in drawn_text());
}

fn test_running_off_the_edge_loses() {
    start();
    player::run_to(0, 30);
    assert("You fell!" in drawn_text());
}

fn test_the_clock_runs_out() {
    start();
    despawn("Imp");
    player::tap("KeyS");
    wait(60.0);
    assert("Time is up!" in drawn_text());
}

fn test_a_restart_resets_all_but_the_best_score_which_a_worse_run_leaves_alone() {
    start();
    player::run_to(0, 4);
    player::run_to(0, 30);
    assert("A new best!" in drawn_text());

    player::tap("KeyR");
    assert_eq(run().state, "waiting");
    assert_eq(shared_get("coins left"), 20);
    assert("Best 100" in drawn_text());

    player::run_to(0, 30);
    assert("Score 0" in drawn_text());
    assert_eq(load_data("best"), 100);
}
