// Integer and bit arithmetic: a generator of its own, flags, and a walk on a grid.
const MOVING = 1;
const HURT = 1 << 3;
const STEPS = [[1, 0], [0, 1], [-1, 0], [0, -1]];

let seed = entity_index() * 2654435761 % 4294967296 + 1;
let flags = MOVING;
let cell_x = 0;
let cell_z = 0;

fn next() {
    seed ^= (seed << 13) & 0xFFFFFFFF;
    seed ^= seed >> 17;
    seed ^= (seed << 5) & 0xFFFFFFFF;
    seed
}

fn update(dt) {
    let roll = next();
    switch roll % 100 {
        5 | 6 => flags ^= MOVING,
        0..5 => flags ^= HURT,
        _ => (),
    }
    if (flags & MOVING) == 0 { return; }
    let step = STEPS[(roll >> 8) & 3];
    cell_x = (cell_x + step[0] + 64) % 64;
    cell_z = min(abs(cell_z + step[1]), 63);
    set_position(cell_x.to_float(), if (flags & HURT) != 0 { 0.5 } else { 0.0 }, cell_z.to_float());
}
