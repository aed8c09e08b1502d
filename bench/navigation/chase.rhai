fn update() {
    nav_set_destination(elapsed * 6 - 30, 0, 40);
}
