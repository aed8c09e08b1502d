// Loops whose length differs between entities.
let start = 3 + entity_index() % 29;

fn steps_from(n) {
    let steps = 0;
    while n != 1 && steps < 12 {
        if n % 2 == 0 { n /= 2; } else { n = 3 * n + 1; }
        steps += 1;
    }
    steps
}

fn update(dt) {
    start = start % 31 + 1;
    let height = 0.0;
    for octave in 1..=1 + start % 4 {
        if octave == 3 { continue; }
        height += 1.0 / octave;
    }
    set_position(steps_from(start), height, 0);
}
