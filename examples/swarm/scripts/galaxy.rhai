// Makes the stars, and the words over them.
fn props() {
    #{ stars: #{ value: 100_000, hint: "How many entities to spawn" } }
}

fn init() {
    for i in 0..stars { spawn_prefab("Star"); }
}

fn update() {
    draw_text(`${with_commas(stars)} stars`, 40, 30, 40);
    draw_text("Each is an entity that runs scripts/star.rhai", 40, 80, 20);
    draw_text("WASD or the arrows steer the comet. Hold Space to pull the stars in.", 40, project_height - 52, 20);
}

fn with_commas(number) {
    let digits = `${number}`;
    if number < 1000 { digits } else { `${with_commas(number / 1000)},${digits.sub_string(-3)}` }
}
