// The height of the sea at a place and a time: two swells that cross.
fn height(at, time) {
    0.3 * sin(0.4 * at.x + 1.3 * time) + 0.15 * sin(0.7 * at.z + 2.1 * time)
}
