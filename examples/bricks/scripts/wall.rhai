// Builds a wall of bricks, and another when that one is gone and the ball is clear of the place.
const COLORS = [[1, 0.33, 0.42], [1, 0.58, 0.25], [1, 0.85, 0.3], [0.35, 0.85, 0.55], [0.3, 0.7, 1]];

fn update() {
    if is_alive("Brick") || world_position("Ball").z < 0.0 { return; }
    for (color, row) in COLORS {
        for column in 0..8 {
            let brick = spawn_prefab("Brick", 1.95 * (column - 3.5), 0, 1.05 * row - 6.5);
            set_on(brick, "MeshRenderer.color", #{ r: color[0], g: color[1], b: color[2], a: 1 });
        }
    }
}
