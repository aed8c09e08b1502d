// Timers: one is heard in `on_timer`, and one is looked for in `update`, which starts it again.
let lit = false;
let hops = 0;

fn init() {
    start_timer_repeat("blink", 0.5 + (entity_index() % 30) / 60.0);
    start_timer("hop", random_range(0.0, 2.0));
}

fn on_timer(name) {
    if name == "blink" { lit = !lit; }
}

fn update(dt) {
    if "hop" in timers_finished {
        hops += 1;
        start_timer("hop", random_range(1.0, 2.0));
    }
    set_scale_uniform(if lit { 1.5 } else { 1.0 });
    translate(0, hops * dt, 0);
}
