// A chain of four springs, kept in arrays and stepped in a loop.
let heights = [0.0, 0.0, 0.0, (entity_index() % 9) * 0.1];
let speeds = [0.0, 0.0, 0.0, 0.0];

fn update(dt) {
    for i in 0..heights.len() {
        let below = if i == 0 { 0.0 } else { heights[i - 1] };
        speeds[i] += (below - heights[i]) * 30.0 * dt;
        speeds[i] *= 0.99;
    }
    for (speed, i) in speeds {
        heights[i] += speed * dt;
    }
    set_position(heights[0], heights[1], heights[-1]);
}
