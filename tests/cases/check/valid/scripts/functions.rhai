import "lib/steps" as steps;

const MUSIC = "";
const TARGET = ();
let door = #{angle: 0, open: || this.angle = 90};

fn bump() { local += 1; }
fn int.doubled() { this * 2 }
fn length(a, b, c) { a + b + c }
fn updater() { 1 }
fn unit(v) { v }
fn on_step() { 2 }

fn init() {
    let local = 1;
    bump!();
    eval("let made = 2");
    print(made + local.doubled() + length(1, 2, 3) + vec3(1, 2, 3).length() + updater());
}

fn update() {
    let translate = |x| x + 1;
    translate(translate.call(1), 0, 0);
    door.open();
    let table = #{};
    table.greet = |name| name;
    table["part"] = Fn("unit");
    print(table.greet("a") + table.part(1) + [1].map(unit)[0] + steps::run());
    if is_def_fn("optional", 0) { optional(); }
    try { not_there(); } catch {}
    if MUSIC != "" { play_music(MUSIC); }
    if TARGET != () { look_at(TARGET); }
    if elapsed < 0 { host_function(); own_extern(); } // troupe: extern own_extern
    get("transform.translation.x");
    get("Collider.shape.radius");
    get("AnimatorReadState.params.any.thing");
    get(`Transform.${"scale"}`);
    set("Transform.translation.0", 1);
    play_sound("./sounds/creak.wav");
    spawn_prefab("Coin");
    input_button_pressed("fire");
}
