// Sweeps the beam round. Start `troupe run examples/demo`, change the period and save.
fn props() {
    #{
        period: #{ value: 8.0, hint: "Seconds for one sweep" },
        clockwise: true,
    }
}

let sweeps = 0.0;

fn update(dt) {
    let turn = dt / period;
    rotate_y(2.0 * PI() * if clockwise { -turn } else { turn });
    if (sweeps + turn).floor() > sweeps.floor() {
        print(`sweep ${(sweeps + turn).to_int()}`);
    }
    sweeps += turn;
}
