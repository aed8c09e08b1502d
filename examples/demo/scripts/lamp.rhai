// Sweeps the beam round. Start `troupe run examples/demo`, change the period and save.
let period = 2.0;
let turns = 0.0;

fn update(dt) {
    rotate_y(2.0 * PI() * dt / period);
    let before = turns.floor();
    turns += dt / period;
    if turns.floor() > before {
        print(`sweep ${turns.to_int()}`);
    }
}
